"""Writing a vault into a folder that the GM also writes in.

A list in the folder holds the hash of each file as it was exported. Only a file that still has that hash is
ever replaced or removed.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from rules.base.refusal import Refusal
from rules.players.projection import Projection, RecapRequest
from rules.records.world import Party
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.evenings import evening_spans
from saves.exports.vault import vault_notes
from saves.handouts.vault import players_notes
from saves.locations import path_from
from saves.sheets.exported_vault import LIST_NAME, VaultList, read_vault_list
from saves.store.disk import write_atomically
from saves.store.layout import campaign_around, is_campaign
from saves.store.permissions import PRIVATE, Access
from saves.store.storage import remedy

_OWN_PATH = re.compile(r"(Evenings|Topics|Creatures|Regions|Parties)/[^/\\:\x00]{1,200}\.md")

Progress = Callable[[int, int], None]
Notes = Sequence[tuple[str, Callable[[], str]]]


class VaultReport(NamedTuple):
    folder: Path
    written: list[str]
    kept: list[str]  # left alone, because the GM changed or made them
    unchanged: list[str]
    removed: list[str]  # as they were exported, and no longer wanted, such as a note under a former name


def _players_notes(world: World, past: Past, party: str) -> Notes:
    projection = Projection.named(world, past, party)
    stories = {span.evening.id: projection.recap_of(span).story for span in evening_spans(world)}
    evenings = {number: story for number, story in stories.items() if story.passages}
    return list(players_notes(projection.sheet(), projection.recap(RecapRequest(whole=True)).story, evenings))


def _last_export(folder: Path, wanted: VaultList) -> dict[str, str]:
    """Return the files of the last export. Without a readable list, every file counts as the GM's."""
    last = read_vault_list(folder)
    if last is None:
        return {}
    if last.campaign != wanted.campaign:
        raise Refusal(f"{folder} holds the vault of another campaign. Choose another folder.")
    if last.party != wanted.party:
        held = "a players' edition" if last.party else "your own edition, with its secrets"
        raise Refusal(f"{folder} holds {held}. Give each edition a folder of its own.")
    return {name: digest for name, digest in last.files.items() if _OWN_PATH.fullmatch(name)}


def _refuse_inside_players_edition(folder: Path) -> None:
    for outer in folder.resolve().parents:
        with suppress(OSError):  # it may belong to someone else
            if (listed := read_vault_list(outer)) and listed.party:
                raise Refusal(
                    f"{outer} holds a players' edition. Choose a folder outside it.", field="folder"
                )


def _hash_on_disk(path: Path) -> str | None:
    """Return a file's hash, "" for a link or anything else that is no plain file, or None if it is absent."""
    if path.is_symlink() or path.parent.is_symlink() or (path.exists() and not path.is_file()):
        return ""
    return sha256(path.read_bytes()).hexdigest() if path.exists() else None


def _write(path: Path, data: bytes, access: Access | None) -> None:
    if access:
        access.make_folder(path.parent)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data, access, durable=False)


def _update(folder: Path, notes: Notes, listed: VaultList, progress: Progress | None) -> VaultReport:
    report, access = VaultReport(folder, [], [], [], []), None if listed.party else PRIVATE
    files = listed.files
    try:
        # Old files go first, since a name that differs only in letter case may be the same file.
        for name in sorted(files.keys() - dict(notes).keys()):
            found = _hash_on_disk(folder / name)
            if found == files[name]:
                (folder / name).unlink()
                report.removed.append(name)
            elif found:
                report.kept.append(name)
                continue
            del files[name]
        for done, (name, text) in enumerate(notes):
            if progress:
                progress(done, len(notes))
            data = text().encode()
            new, old = sha256(data).hexdigest(), _hash_on_disk(folder / name)
            if old == new:
                report.unchanged.append(name)
            elif old is None or old == files.get(name):
                _write(folder / name, data, access)
                report.written.append(name)
            else:
                report.kept.append(name)
                continue
            files[name] = new
    finally:
        _write(folder / LIST_NAME, msgspec.json.encode(listed), access)
    return report


def export_vault(
    world: World, past: Past, target: str, party: str | None = None, progress: Progress | None = None
) -> VaultReport:
    """Write or update the GM's vault, or with `party` the edition for its players."""
    if not target.strip():
        raise Refusal("Name a folder for the vault.", field="folder")
    folder = path_from(target)
    if is_campaign(folder) or (folder.exists() and not folder.is_dir()):
        raise Refusal(f"{folder} is a campaign or a file. Choose a folder for the vault.", field="folder")
    if campaign := campaign_around(folder):
        raise Refusal(f"{folder} is inside the campaign {campaign}. Choose a folder outside.", field="folder")
    listed = VaultList(past.entry(1).at, world.id_of(Party, party) if party else 0)
    try:
        if not party:
            _refuse_inside_players_edition(folder)
        listed.files = _last_export(folder, listed)
        notes = _players_notes(world, past, party) if party else list(vault_notes(world, past))
        return _update(folder, notes, listed, progress)
    except OSError as error:
        raise Refusal(
            f"Cannot write the vault in {folder}: {error.strerror}. {remedy(error)}, and export again."
        ) from None
