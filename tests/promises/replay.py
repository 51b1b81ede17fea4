"""Plays the scripts in `release_1/`, with whichever Gamewarden is installed.

Run as a program, it records their answers. Do that only with release 1, which is commit 41f6221:

    git worktree add ../release-1 41f6221
    python -m venv ../release-1/.venv && ../release-1/.venv/bin/pip install ../release-1
    ../release-1/.venv/bin/python tests/promises/replay.py
"""

import io
import json
import os
import shlex
import shutil
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib.metadata import version
from pathlib import Path

import tui

HERE = Path(__file__).resolve().parent
SCRIPTS = sorted((HERE / "release_1").glob("*.txt"))


def answer(line):
    """The exit code of a line, and each JSON value that it printed. The campaign is `here` unless it says."""
    words = shlex.split(line.removeprefix("!"))
    if words[0] not in ("-c", "--campaign"):
        words = ["-c", "here", *words]
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as said:
        code = tui.main([*words, "--json"])
    if bool(code) != line.startswith("!"):
        raise AssertionError(f"“{line}” ended with exit code {code}. {said.getvalue()}")
    portable = printed.getvalue().replace(f"{Path.cwd()}/", "")
    return {"line": line, "exit": code, "json": [json.loads(each) for each in portable.splitlines()]}


def play(script, folder):
    """A line that starts with ! is to be refused."""
    lines = script.read_text("utf-8").splitlines()
    with chdir(shutil.copytree(HERE / "files", folder / "play")):
        return [answer(line) for line in lines if line and not line.startswith("#")]


def recorded(script):
    return [json.loads(line) for line in script.with_suffix(".jsonl").read_text("utf-8").splitlines()]


def record(script):
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
            os.environ[name] = scratch
        answers = play(script, Path(scratch))
    lines = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) + "\n" for each in answers]
    script.with_suffix(".jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    if version("gamewarden") != "1.0.0":
        sys.exit("Only release 1 may record its answers. The top of this file says how to install it.")
    for each in SCRIPTS:
        record(each)
