"""Reading a file that the GM names, and writing one."""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from rules.base import limits
from rules.base.refusal import Refusal
from saves.locations import path_from
from saves.store.layout import JOURNAL, MANIFEST
from saves.store.storage import remedy, sync_folder, write_new

TOO_LARGE = f"larger than {limits.FILE_BYTES // 2**20} MB"


def read_bytes(source: str) -> bytes:
    try:
        with path_from(source).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read “{source[-200:]}”: {error.strerror}. Check the path.") from None
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"“{source[-200:]}” is {TOO_LARGE}. Split it, or save only the part that you need.")
    return data


def decode(data: bytes) -> str:
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4").setLevel(logging.ERROR)  # the refusal says it better
    # A fixed order after the byte order mark: detectors that guess garble one foreign name in a plain file.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    if "\0" in text or (text and read.contains_replacement_characters):
        raise Refusal("The file is not text that can be read. Save it again as UTF-8.")
    return text


def unfenced(text: str) -> str:
    """Without the code fence that comes with text copied from a chat or a wiki. Lines keep their numbers."""
    fenced = re.fullmatch(r"```\w*([\r\n].*)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced and "```" not in fenced[1] else text


def _holds_a_history(file: Path) -> bool:
    if file.name == MANIFEST:
        return (file.parent / JOURNAL).is_dir()
    return file.parent.name == JOURNAL and (file.parent.parent / MANIFEST).is_file()


def replace_file(path: Path, data: bytes) -> None:
    """Writes beside the file and renames, so that a full disk or a kill leaves the old one. Links stay."""
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if target.exists() and _holds_a_history(target):
        raise Refusal(f"{path} is a campaign's own file. Nothing was changed. Choose another name.")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    staged = target.with_name(f".gamewarden-{os.urandom(4).hex()}")
    try:
        write_new(staged, data)
        with suppress(OSError):  # there may be no old file, and some disks keep no permissions
            staged.chmod(target.stat().st_mode & 0o777)
        staged.replace(target)
    finally:
        staged.unlink(missing_ok=True)
    sync_folder(target.parent)


def write_text(target: str, text: str, overwrite: bool = False) -> Path:
    path = path_from(target)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    try:
        if path.exists() and not overwrite:
            raise Refusal(f"{path} already exists. Choose a new name, or replace it (--force).")
        replace_file(path, text.encode(encoding))
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            f"{remedy(error)}, or choose another place."
        ) from None
    return path
