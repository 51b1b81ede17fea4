"""Files that are either wholly old or wholly new, and the right to write them."""

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.base.refusal import Refusal

LOCK_SECONDS = 3.0


class LockLost(Exception):
    """Another writer took over from this one, which has changed nothing and may try again."""


def remedy(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some disk space"
    if error.errno in (errno.EIO, errno.ESTALE, errno.EINVAL, errno.ENOSYS, errno.EOPNOTSUPP):
        return "The disk itself refuses: check it, or use another"
    return "Check that the folder exists and that you may write to it"


def unwritable(place: Path, error: OSError) -> Refusal:
    return Refusal(
        f"Cannot save to {place}: {error.strerror}. Nothing was changed. {remedy(error)}, then try again."
    )


def write_new(path: Path, data: bytes, durable: bool = True) -> None:
    with path.open("wb") as file:
        file.write(data)
        if durable:
            file.flush()
            os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    # What it holds is in place by now, and some file systems cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class Writer:
    """Leave to write. Every file is staged in the writer's own folder, so removing that folder stops it."""

    def __init__(self, staging: Path) -> None:
        self.staging = staging

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """A path to build something at, and rename it from."""
        try:
            yield self.staging / os.urandom(4).hex()
        except FileNotFoundError:
            if self.staging.exists():
                raise
            raise LockLost from None

    def write(self, path: Path, data: bytes, durable: bool = True) -> None:
        with self.staged() as staged:
            write_new(staged, data, durable)
            staged.replace(path)
        if durable:
            sync_folder(path.parent)

    def write_in_new_folder(self, path: Path, data: bytes) -> None:
        """For what must be safe before its original is replaced."""
        path.parent.mkdir(parents=True, exist_ok=True)
        self.write(path, data)
        for folder in path.parents[1:3]:
            sync_folder(folder)

    def remove(self, path: Path) -> None:
        with self.staged() as staged:
            path.rename(staged)


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """Locks the campaign for one write.

    A login can freeze while it holds the lock, so nobody waits long. Whoever goes ahead first removes every
    other writer's staging folder: a frozen writer that wakes cannot put its stale file over newer work.
    """
    import shutil  # late, as these are slow to import and readers need no lock

    from filelock import FileLock, Timeout

    stagings = folder / "writing"
    stagings.mkdir(exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        with warnings.catch_warnings(action="ignore"):  # of the kind of lock that the disk allows
            lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.005)
    except Timeout:
        (folder / "lock").unlink(missing_ok=True)  # so that the next action need not wait as well
    except (OSError, NotImplementedError):
        pass  # A disk without locks. The lock only saves retries: the staging folders keep writers apart.
    staging = stagings / os.urandom(8).hex()
    try:
        staging.mkdir()
        for other in list(stagings.iterdir()):
            if other != staging and other.is_dir():
                with suppress(FileNotFoundError):
                    shutil.rmtree(other.rename(stagings / os.urandom(8).hex()), ignore_errors=True)
        yield Writer(staging)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()
