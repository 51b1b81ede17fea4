"""A campaign in one file: a zip of its manifest and its journal."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.base import limits
from rules.base.refusal import Refusal

_OURS = re.compile(r"(campaign|journal/\d{9})\.json", re.ASCII)
# Other methods unpack with no bound on memory, whatever size the zip states.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, MemoryError)

TOO_LARGE = f"over {limits.BACKUP_BYTES // 2**20} MB, or {limits.JOURNAL_FILE_BYTES // 2**20} MB in one file"


class NoBackup(Refusal):
    """The file is damaged, or is not a backup."""

    def __init__(self, source: Path) -> None:
        super().__init__(
            f"{source} is damaged, or is not a Gamewarden backup. Nothing was made. Try another backup."
        )


def too_large(sizes: list[int]) -> bool:
    """Return whether files of these sizes are past the limits of a backup."""
    return sum(sizes) > limits.BACKUP_BYTES or max(sizes, default=0) > limits.JOURNAL_FILE_BYTES


def zip_campaign(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Return a zip of the named files. The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o600 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzip_campaign(source: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each campaign file in a backup, or refuse it."""
    try:
        file = source.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {error.strerror}. Check its permissions.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            ours = [member for member in archive.infolist() if _OURS.fullmatch(member.filename)]
            if too_large([member.file_size for member in ours]):
                raise Refusal(f"{source} unpacks to {TOO_LARGE}, so it is no backup. Check the file.")
            for member in ours:
                if member.compress_type not in _METHODS:
                    raise NoBackup(source)
                with archive.open(member) as packed:
                    yield member.filename, packed.read(member.file_size + 1)
    except (*_BROKEN, OSError):
        raise NoBackup(source) from None
