"""The write lock, and atomic writes inside a campaign's folder."""

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.base.refusal import Refusal
from saves.store.disk import move, sync_folder, write_new
from saves.store.layout import LOCK, WRITING
from saves.store.permissions import Access, access_of

LOCK_SECONDS = 3.0
_REVOKED = "revoked"  # a file in a staging folder that could not be removed


class LockLost(Exception):
    """Another writer took over from this one, which has changed nothing and may try again."""


def remedy(error: OSError) -> str:
    """Return what the user can do about a failed write."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some disk space"
    if error.errno in (errno.EIO, errno.ESTALE, errno.EINVAL, errno.ENOSYS, errno.EOPNOTSUPP):
        return "Check the disk for faults, or use another"
    return "Check that the folder exists and that you may write to it"


def unwritable(place: Path, error: OSError) -> Refusal:
    """Return the refusal for a write that failed before anything was changed."""
    return Refusal(
        f"Cannot save to {place}: {error.strerror}. Nothing was changed. {remedy(error)}, then try again."
    )


class Writer:
    """The holder of the write lock. It stages every file in its own folder, so removing that stops it."""

    def __init__(self, staging: Path, access: Access) -> None:
        self.staging, self.access = staging, access

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """Yield a path at which to build a file or folder before it is published."""
        try:
            yield self.staging / os.urandom(4).hex()
        except FileNotFoundError:
            if self.staging.exists():
                raise
            raise LockLost from None

    def publish(self, staged: Path, path: Path) -> None:
        """Rename a staged file or folder into place, unless another writer has taken over."""
        if (self.staging / _REVOKED).exists():
            raise LockLost
        move(staged, path)

    def make_folder(self, path: Path) -> None:
        """Make one new folder. Its parent must exist, so that a removed staging folder is not made again."""
        path.mkdir(self.access.folder_mode)
        self.access.apply(path)

    def write(self, path: Path, data: bytes, durable: bool = True) -> None:
        """Replace a file, which is then either wholly old or wholly new."""
        with self.staged() as staged:
            write_new(staged, data, self.access, durable)
            self.publish(staged, path)
        if durable:
            sync_folder(path.parent)

    def write_in_new_folder(self, path: Path, data: bytes) -> None:
        """Write a file and sync the folders above it, for a copy whose original is about to be replaced."""
        self.access.make_folder(path.parent)
        self.write(path, data)
        for folder in path.parents[1:3]:
            sync_folder(folder)

    def remove(self, path: Path) -> None:
        with self.staged() as staged:
            self.publish(path, staged)


@contextmanager
def writing(folder: Path) -> Iterator[Writer]:
    """Lock the campaign for one write.

    A login can freeze while it holds the lock, so nobody waits long. A writer first removes every other
    writer's staging folder: a frozen writer that wakes cannot then put its stale file over newer work.
    """
    import shutil  # late: these take 30 ms to import, and readers need no lock

    from filelock import FileLock, Timeout

    access, stagings = access_of(folder), folder / WRITING
    access.make_folder(stagings)
    lock = FileLock(folder / LOCK, mode=access.file_mode)
    try:
        with warnings.catch_warnings(action="ignore"):  # about the kind of lock that the disk supports
            lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.005)
    except Timeout:
        with suppress(OSError):  # Windows cannot delete an open file, so there each action waits
            (folder / LOCK).unlink()
    except (OSError, NotImplementedError):
        pass  # A disk without locks. The lock only saves retries: the staging folders keep writers apart.
    writer = Writer(stagings / os.urandom(8).hex(), access)
    try:
        writer.make_folder(writer.staging)
        for other in list(stagings.iterdir()):
            if other != writer.staging and other.is_dir():
                with suppress(FileNotFoundError):
                    shutil.rmtree(_revoke(other), ignore_errors=True)
        yield writer
    finally:
        shutil.rmtree(writer.staging, ignore_errors=True)
        lock.release()


def _revoke(staging: Path) -> Path:
    """Stop another writer by renaming its staging folder, and return a path that is safe to delete."""
    renamed = staging.with_name(os.urandom(8).hex())
    try:
        staging.rename(renamed)
    except PermissionError:
        # On Windows it has a file open there. It looks for the marker after closing that file. The second
        # rename covers a writer that woke and closed the file before the marker was made.
        (staging / _REVOKED).touch()
        with suppress(PermissionError):
            staging.rename(renamed)
    return renamed
