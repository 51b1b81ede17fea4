"""Making the folder of a new or restored campaign, so that a kill part-way leaves it free to try again."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.base.refusal import Refusal
from saves.store.copies import read_copy, try_parse_manifest
from saves.store.disk import sync_folder
from saves.store.layout import JOURNAL, LOCK, MANIFEST, WRITING, names_in
from saves.store.permissions import close_to_others
from saves.store.storage import LockLost, Writer, unwritable, writing

# What file managers and file systems put in a folder that the user thinks of as empty.
_CLUTTER = r"(?i)\.DS_Store|\._.*|\.localized|Icon\r|\.directory|Thumbs\.db|desktop\.ini|lost\+found"


def _is_left_over(path: Path) -> bool:
    """Return whether a file or folder is part of an attempt that was killed before it saved a journal."""
    if path.name == MANIFEST:
        return try_parse_manifest(read_copy(path)) is not None
    if path.name == LOCK:
        return (path.parent / WRITING).is_dir()
    if path.name == WRITING:
        return path.is_dir() and all(re.fullmatch("[0-9a-f]{16}", each.name) for each in path.iterdir())
    return path.name == JOURNAL and path.is_dir() and not any(path.iterdir())


def _require_vacant(folder: Path) -> None:
    if not folder.exists():
        return
    if folder.is_dir():
        paths = [path for path in folder.iterdir() if not re.fullmatch(_CLUTTER, path.name)]
        begun = (folder / WRITING).is_dir() or not (folder / MANIFEST).exists()
        if begun and all(map(_is_left_over, paths)):
            return
    raise Refusal(f"{folder} already exists, and is never overwritten. Choose a new or empty folder.")


@contextmanager
def new_folder(folder: Path) -> Iterator[tuple[Path, Writer]]:
    """Yield a staging folder in which to write a manifest and a journal, then move them to `folder`.

    The folder is made private. One rename, that of the journal, makes it a campaign.
    """
    try:
        _require_vacant(folder)
        target = Path(os.path.realpath(folder))  # through a link, which stays
        existed = target.exists()
        target.mkdir(0o700, parents=True, exist_ok=True)
        close_to_others(target)
        try:
            with writing(target) as writer, writer.staged() as staged:
                writer.make_folder(staged)
                writer.make_folder(staged / JOURNAL)
                yield staged, writer
                _require_vacant(folder)  # another terminal may have made a campaign here meanwhile
                _publish(writer, staged, target)
        except (OSError, Refusal):
            _clean_up(target, existed)
            raise
    except LockLost:
        raise Refusal(f"Another terminal is making a campaign in {folder}. Choose another folder.") from None
    except OSError as error:
        raise unwritable(folder, error) from None


def _publish(writer: Writer, staged: Path, folder: Path) -> None:
    with suppress(FileNotFoundError):
        (folder / JOURNAL).rmdir()
    for name in (MANIFEST, JOURNAL, *names_in(staged, r".+\.cache")):
        writer.publish(staged / name, folder / name)
    sync_folder(folder)
    sync_folder(folder.parent)


def _clean_up(folder: Path, existed: bool) -> None:
    if (folder / JOURNAL).exists():  # another terminal's campaign
        return
    shutil.rmtree(folder / WRITING, ignore_errors=True)
    with suppress(OSError):
        for name in (MANIFEST, LOCK):
            (folder / name).unlink(missing_ok=True)
        if not existed:
            folder.rmdir()
