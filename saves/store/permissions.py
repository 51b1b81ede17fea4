"""Who may read a file. A campaign's files follow the mode and the group of its folder."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from saves.store import layout


class Access(NamedTuple):
    """The mode and the group to give to new files and folders."""

    folder_mode: int
    group: int | None = None

    @property
    def file_mode(self) -> int:
        return self.folder_mode & 0o666

    def apply(self, path: Path) -> bool:
        """Give a file or folder this access, and return whether that changed it.

        Errors are ignored, because some file systems keep no permissions.
        """
        with suppress(OSError):
            old = path.stat()
            if self.group is not None and old.st_gid != self.group:
                with suppress(OSError):
                    os.chown(path, -1, self.group)
            mode = self.folder_mode if stat.S_ISDIR(old.st_mode) else self.file_mode
            if stat.S_IMODE(old.st_mode) != mode:
                path.chmod(mode)
            new = path.stat()
            return (old.st_mode, old.st_gid) != (new.st_mode, new.st_gid)
        return False

    def make_folder(self, path: Path) -> None:
        """Make a folder and its missing parents, unless it exists."""
        if not path.exists():
            self.make_folder(path.parent)
            path.mkdir(self.folder_mode, exist_ok=True)
            self.apply(path)


PRIVATE = Access(0o700)


def access_of(folder: Path) -> Access:
    """Return the access that a campaign's folder sets for the files in it."""
    found = folder.stat()
    if sys.platform == "win32":  # it reports 0o777 for any folder, and acts only on 0o700
        return PRIVATE
    mode = stat.S_IMODE(found.st_mode) | 0o700
    return Access(mode, found.st_gid if mode & 0o070 else None)


def close_to_others(folder: Path) -> bool:
    """Make a folder that every login can read private, and return whether that changed it.

    Its group keeps access only if it is not the user's default group, and so was chosen on purpose.
    """
    mode, group = access_of(folder)
    if not mode & 0o007:
        return False
    chosen = group is not None and group != os.getegid()
    return Access(mode & ~(0o007 if chosen else 0o077)).apply(folder)


def follow_folder(folder: Path, every_file: bool = False) -> None:
    """Give all of a campaign's files its folder's access, if the manifest shows that this has changed."""
    access = access_of(folder)
    if access.apply(folder / layout.MANIFEST) or every_file:
        for path in layout.own_paths(folder):
            access.apply(path)
