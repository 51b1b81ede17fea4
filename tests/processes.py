"""The installed program, in processes of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAM = shutil.which("gamewarden", path=Path(sys.executable).parent) or "gamewarden"


def gamewarden(*args, **more):
    return subprocess.run(
        [PROGRAM, *map(str, args)], capture_output=True, text=True, timeout=120, check=False, **more
    )


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def without_root_powers():
    """Run in a child before it starts, so that permissions hold for it even where the tests run as root."""
    if os.geteuid() == 0:
        import ctypes

        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)
