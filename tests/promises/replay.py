"""Plays the scripts in `release_1/` and `release_2/`, with whichever Gamewarden is installed.

Run as a program, it records the installed release's answers to its own scripts, and the names of its
commands and flags. Release 1 is commit 41f6221, and release 2 is 47ff6f0:

    git worktree add ../release-2 47ff6f0
    python -m venv ../release-2/.venv && ../release-2/.venv/bin/pip install ../release-2
    ../release-2/.venv/bin/python tests/promises/replay.py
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

import click

import tui

HERE = Path(__file__).resolve().parent
SCRIPTS = sorted(HERE.glob("release_*/*.txt"))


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


def command_flags():
    """Return the flags that each command's --help shows."""
    from tui.registry import TWO_WORD_COMMANDS
    from tui.root import root

    context, found = click.Context(root), {}
    waiting = [(name, root.get_command(context, name)) for name in root.list_commands(context)]
    waiting += [(name, root.resolve_command(context, name.split())[1]) for name in TWO_WORD_COMMANDS]
    for name, command in waiting:
        waiting += [(f"{name} {word}", each) for word, each in getattr(command, "commands", {}).items()]
        options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
        found[name] = sorted(flag for each in options for flag in (*each.opts, *each.secondary_opts))
    return found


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
    release = HERE / f"release_{version('gamewarden').partition('.')[0]}"
    if Path(tui.__file__).is_relative_to(HERE.parents[1]):
        sys.exit("Only a past release may record its answers. The top of this file says how to install it.")
    for each in release.glob("*.txt"):
        record(each)
    if release.name != "release_1":
        lines = (f"{name}: {' '.join(flags)}\n" for name, flags in command_flags().items())
        (release / "flags.list").write_text("".join(lines), "utf-8")
