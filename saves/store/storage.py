"""TinyDB files that are either wholly old or wholly new, and the right to write them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage

LOCK_SECONDS = 3.0


class LockLost(Exception):
    """Another writer took over from this one, which has changed nothing and may try again."""


class Writer:
    """Leave to write. Every file is staged in the writer's own folder, so removing that folder stops it."""

    def __init__(self, staging: Path) -> None:
        self.staging = staging

    def write(self, path: Path, data: bytes, durable: bool = True) -> None:
        staged = self.staging / "staged"
        try:
            with staged.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            staged.replace(path)
        except FileNotFoundError:
            if self.staging.exists():
                raise
            raise LockLost from None
        if durable:
            # The file is in place by now, and some file systems cannot sync a folder.
            with suppress(OSError):
                folder = os.open(path.parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """Locks the campaign for one write.

    A login can freeze while it holds the lock, so nobody waits long. Whoever goes ahead first removes every
    other writer's staging folder: a frozen writer that wakes cannot put its stale file over newer work.
    """
    from filelock import FileLock, Timeout  # late, as it is slow to import and readers need no lock

    stagings = folder / "writing"
    stagings.mkdir(exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.005)
    except Timeout:
        (folder / "lock").unlink(missing_ok=True)  # so that the next action need not wait as well
    staging = stagings / os.urandom(8).hex()
    try:
        staging.mkdir()
        for other in list(stagings.iterdir()):
            if other != staging:
                with suppress(FileNotFoundError):
                    shutil.rmtree(other.rename(stagings / os.urandom(8).hex()), ignore_errors=True)
        yield Writer(staging)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()


class AtomicStorage(Storage):
    """Unlike TinyDB's own, it takes an empty or missing file for an error, and survives a full disk."""

    def __init__(
        self,
        path: Path,
        decoder: msgspec.json.Decoder[Any],
        writer: Writer | None = None,
        fresh: bool = False,
    ) -> None:
        self._path, self._decoder, self._writer, self._fresh = path, decoder, writer, fresh

    def read(self) -> dict[str, dict[str, Any]] | None:
        return None if self._fresh else self._decoder.decode(self._path.read_bytes())

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        assert self._writer, "only the holder of the lock may write"
        self._writer.write(self._path, msgspec.json.encode(data))
