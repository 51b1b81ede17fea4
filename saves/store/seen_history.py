"""What an open terminal has seen of the journal, so that an old copy put over the folder cannot erase it."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from rules.base.refusal import Refusal
from saves.store import layout
from saves.store.disk import write_atomically
from saves.store.lines import is_prefix
from saves.store.permissions import access_of

KEPT_FILES = 16  # about 3,000 entries, or 4 MB


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


class SeenHistory:
    """The newest files of the journal, as they were last read or written."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[int, bytes] = {}

    def record(self, files: tuple[int, ...], last: bytes) -> None:
        """Remember the journal's last file, and read those that were closed since the call before."""
        was_last, old = max(self._files, default=0), self._files
        self._files = {
            first: old[first] if first < was_last and first in old else self._on_disk(first)
            for first in files[-KEPT_FILES:-1]
        }
        self._files[files[-1]] = last

    def _on_disk(self, first: int) -> bytes:
        return _read(self._folder / layout.file_name(first))

    def forget(self) -> None:
        self._files = {}

    def _copy(self, first: int) -> Path:
        return self._folder / layout.JOURNAL / layout.seen_name(first, crc32(self._files[first]))

    def save(self) -> None:
        """Write what the journal has lost beside it, where it counts as a conflicted copy. Raises OSError."""
        for first, data in self._files.items():
            if not self._copy(first).exists() and not is_prefix(data, self._on_disk(first)):
                write_atomically(self._copy(first), data, access_of(self._folder))

    def is_kept(self, line: bytes) -> bool:
        """Return whether a recovery has kept the history that ends in this line."""
        from saves.store.bundle import unzip_campaign  # late: zipfile takes 15 ms to import

        last = max(self._files)
        if self._copy(last).exists():
            return False
        if layout.is_resolved(self._folder, last, self._files[last]):
            return True
        for rival in layout.rivals(self._folder):
            with suppress(Refusal):
                if any(line in data for _, data in unzip_campaign(rival)):
                    return True
        return False
