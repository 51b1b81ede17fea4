"""The installed program, in processes of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = shutil.which("gamewarden", path=Path(sys.executable).parent) or "gamewarden"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions, signals or a shell")


def gamewarden(*args, **more):
    return subprocess.run(
        [PROGRAM, *map(str, args)], capture_output=True, text=True, timeout=120, check=False, **more
    )


def on_a_full_disk(room, *args):
    """Run the program where no file may grow past `room` bytes. Python would cut its own bytecode short."""
    resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")
    return gamewarden(
        *args,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def without_root_powers():
    """Run in a child before it starts, so that permissions hold for it even where the tests run as root."""
    if os.geteuid() == 0:
        import ctypes

        drop_capability, override_permissions = 24, 1
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)
