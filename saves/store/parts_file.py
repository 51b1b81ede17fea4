"""A cache file of many parts, each with its own checksum, so that only the parts in use are read."""

import os
import weakref
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import BinaryIO, TypeVar
from zlib import crc32

from msgspec import DecodeError, Raw, Struct, msgpack

T = TypeVar("T")

_READ_WHOLE = 1_000_000  # bytes. A smaller file is not worth keeping open
_PREFIX = 12  # bytes: the header's size, and then its checksum


class FilePart(Struct, array_like=True, gc=False):
    """The place of a part, counted from the end of the header."""

    start: int
    size: int
    checksum: int


class PartsWriter:
    """Collects the parts of a file. The header, which lists them, is given last."""

    def __init__(self) -> None:
        self._parts: list[Raw] = []
        self._size = 0

    def add(self, parts: Iterable[tuple[str, Raw]]) -> dict[str, FilePart]:
        places = {}
        for name, data in parts:
            places[name] = FilePart(self._size, len(data), crc32(data))
            self._parts.append(data)
            self._size += len(data)
        return places

    def file_data(self, header: Struct) -> bytes:
        data = msgpack.encode(header)
        return b"".join([len(data).to_bytes(8), crc32(data).to_bytes(4), data, *self._parts])


class PartsReader:
    """Holds the file open, so it goes on reading the same one after another terminal replaces it."""

    def __init__(self, path: Path) -> None:
        self._size = path.stat().st_size
        read_whole = self._size < _READ_WHOLE or os.name == "nt"  # Windows cannot replace an open file
        self._file: BinaryIO = BytesIO(path.read_bytes()) if read_whole else path.open("rb")
        weakref.finalize(self, self._file.close)
        self._lock = Lock()
        prefix = self._file.read(_PREFIX)
        self._header = FilePart(0, int.from_bytes(prefix[:8]), int.from_bytes(prefix[8:]))

    def header(self, kind: type[T]) -> T | None:
        """Return the header, or None if it is damaged or of another shape."""
        data = self._read(_PREFIX, self._header) if self._header.size < self._size else None
        try:
            return None if data is None else msgpack.decode(data, type=kind)
        except DecodeError:
            return None

    def part(self, part: FilePart) -> Raw | None:
        """Return a part, or None if it is damaged."""
        return self._read(_PREFIX + self._header.size, part)

    def _read(self, origin: int, part: FilePart) -> Raw | None:
        try:
            with self._lock:
                self._file.seek(origin + part.start)
                data = self._file.read(part.size)
        except OSError:
            return None
        return Raw(data) if crc32(data) == part.checksum else None
