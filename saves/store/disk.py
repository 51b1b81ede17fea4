"""Writing, syncing and renaming single files, on Linux, macOS and Windows."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from saves.store.permissions import PRIVATE, Access

try:
    import fcntl
except ImportError:  # Windows
    fcntl = None  # type: ignore[assignment]

T = TypeVar("T")
BUSY_SECONDS = 2.0


def retry_while_busy(operation: Callable[[], T]) -> T:
    """Run a file operation, and retry it for a while if access is denied.

    Windows denies a rename while another program has the file open, and a read during a rename.
    """
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return operation()
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.005)


def move(source: Path, target: Path) -> None:
    """Rename a file or folder. A file at the target is replaced."""
    retry_while_busy(lambda: source.replace(target))


def sync(descriptor: int) -> None:
    """Flush an open file to the drive. On macOS, fsync alone leaves it in the drive's cache."""
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):  # network and FAT disks do not support it
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    """Flush a folder's list of names. Errors are ignored, because some systems cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def write_new(path: Path, data: bytes, access: Access | None, durable: bool = True) -> None:
    """Write a new file, which is never more open than `access`. With None it gets the user's usual mode."""
    mode = 0o600 if access else 0o666
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if access:
            access.apply(path)
        file.write(data)
        if durable:
            file.flush()
            sync(file.fileno())


def write_atomically(path: Path, data: bytes, access: Access | None, durable: bool = True) -> None:
    """Write beside a file and then rename, so that a full disk or a kill leaves the old file."""
    with ExitStack() as cleanup:
        staged = path.with_name(f".gamewarden-{os.urandom(4).hex()}")
        if sys.platform == "win32" and access == PRIVATE:
            # Python can make only a folder private there. A file keeps the access of where it was made.
            staged.mkdir(PRIVATE.folder_mode)
            cleanup.callback(staged.rmdir)
            staged /= "file"
        cleanup.callback(staged.unlink, missing_ok=True)
        write_new(staged, data, access, durable)
        move(staged, path)
    if durable:
        sync_folder(path.parent)
