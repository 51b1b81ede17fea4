"""Reading a file that the GM names, and writing one."""

import errno
import os
import re
from pathlib import Path

from rules.base import limits
from rules.base.refusal import Refusal
from saves.locations import path_from
from saves.store.disk import write_atomically
from saves.store.layout import campaign_around, own_paths
from saves.store.permissions import PRIVATE, Access
from saves.store.storage import remedy

TOO_LARGE = f"larger than {limits.FILE_BYTES // 2**20} MB"
_USUAL_BYTES = 2**16


def read_bytes(source: str) -> bytes:
    """Return the content of a file that the GM named, or refuse with the cause."""
    try:
        with path_from(source).open("rb") as file:
            data = file.read(_USUAL_BYTES)  # a buffer for the whole limit is slow to allocate for each note
            if len(data) == _USUAL_BYTES:
                data += file.read(limits.FILE_BYTES + 1 - len(data))
    except OSError as error:
        raise Refusal(f"Cannot read “{source[-200:]}”: {error.strerror}. Check the path.") from None
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"“{source[-200:]}” is {TOO_LARGE}. Split it, or save only the part that you need.")
    return data


def unfenced(text: str) -> str:
    """Return text without the code fence that a chat or a wiki adds. Lines keep their numbers."""
    fenced = re.fullmatch(r"```\w*([\r\n].*)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced and "```" not in fenced[1] else text


def _is_campaign_file(file: Path) -> bool:
    """Compare files and not names, because macOS and Windows ignore letter case."""
    campaign = campaign_around(file)
    return campaign is not None and any(own.exists() and own.samefile(file) for own in own_paths(campaign))


def replace_file(path: Path, data: bytes, public: bool = False) -> None:
    """Write a file outside the campaign, atomically. A link is written through.

    Only its owner can read it, unless it is `public`: then it keeps its mode, or gets the usual one.
    """
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    access = None if public else PRIVATE
    if target.exists():
        if _is_campaign_file(target):
            raise Refusal(f"{path} is a campaign's own file. Nothing was changed. Choose another name.")
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if public:
            access = Access(target.stat().st_mode & 0o777)
    write_atomically(target, data, access)


def write_text(target: str, text: str, overwrite: bool = False, public: bool = False) -> Path:
    """Write an export or a handout. Pass `public` only for what players may read."""
    path = path_from(target)
    # Excel takes a CSV file for UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
    try:
        if path.exists() and not overwrite:
            raise Refusal(f"{path} already exists. Choose a new name, or replace it.", field="force")
        replace_file(path, text.encode(encoding), public)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            f"{remedy(error)}, or choose another place."
        ) from None
    return path
