"""Adding a line to a TinyDB file, which is then either wholly old or wholly new."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB
from tinydb.table import Document

from saves.store.storage import LockLost, Writer

# Raw values pass through byte for byte, as their checksums need.
_DOCUMENT = msgspec.json.Decoder(dict[str, msgspec.Raw])
_TABLES = msgspec.json.Decoder(dict[str, dict[str, dict[str, msgspec.Raw]]])


class AtomicStorage(Storage):
    """A TinyDB storage that survives a kill or a full disk. It starts from bytes already verified."""

    def __init__(self, path: Path, writer: Writer, data: bytes | None) -> None:
        self._path, self._writer, self._data = path, writer, data

    def read(self) -> dict[str, dict[str, Any]] | None:
        return _TABLES.decode(self._data) if self._data else None

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._writer.write(self._path, msgspec.json.encode(data))


def insert(path: Path, writer: Writer, data: bytes | None, number: int, line: bytes) -> None:
    """Add an entry to a journal file. `data` is what the file holds, or None for a new one."""
    table = TinyDB(path, writer, data, storage=AtomicStorage).table("entries")
    try:
        table.insert_multiple([Document(_DOCUMENT.decode(line), doc_id=number)])
    except ValueError:  # the number is taken: another writer has gone ahead
        raise LockLost from None
