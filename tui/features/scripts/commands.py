"""Commands for the shell: scripts and completion."""

import sys
from collections.abc import Iterator
from itertools import count

import click
from click.shell_completion import get_completion_class

from rules.base import limits
from rules.base.refusal import Refusal
from saves.codepages import check_encoding, decoded
from saves.textfile import TOO_LARGE, read_bytes
from tui.cli.base import Reply, Session, command, dispatch
from tui.cli.options import arg, opt
from tui.cli.shell_words import split_words
from tui.cli.streams import print_error

_LINE_BYTES = 4 * limits.SCRIPT_LINE + 2  # a character takes up to four, and a line break two
_TOO_LONG = f"The line is longer than {limits.SCRIPT_LINE:,} characters. Split it into several."


def _root() -> click.Command:
    return click.get_current_context().find_root().command


def _read_stdin() -> Iterator[bytes]:
    """Yield each line as it arrives, so that another program can wait for each reply."""
    stdin = sys.stdin.buffer
    while data := stdin.readline(_LINE_BYTES + 1):
        if b"\0" in data or data.endswith(b"\xfe\n"):  # UTF-16, whose lines cannot be split yet
            data += stdin.read(limits.FILE_BYTES)
            if len(data) > limits.FILE_BYTES:
                raise Refusal(f"The script is {TOO_LARGE}. Split it.")
        elif len(data) > _LINE_BYTES:
            raise Refusal(_TOO_LONG)
        yield data


def _lines(pieces: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    warned = False
    for data in pieces:
        text, warnings = decoded(data, encoding, "name its code page, as in --encoding cp1251")
        if warnings and not warned:
            print_error(f"Warning: {warnings[0]}")
            warned = True
        yield from text.splitlines()


def split_line(line: str) -> list[str]:
    """Return the words of a script's line, without a leading “gamewarden”."""
    if len(line) > limits.SCRIPT_LINE:
        raise Refusal(_TOO_LONG)
    try:
        words = split_words(line)
    except ValueError as error:
        raise Refusal(f"{error}. Put names that hold a quotation mark inside the other kind.") from None
    return words[1:] if words[:1] == ["gamewarden"] else words


@command(
    "run evening.txt",
    arg("file"),
    opt("--encoding", "NAME", "The code page of a script that is not Unicode, such as cp1251."),
)
def run_script(session: Session, file: str, encoding: str | None) -> None:
    """Run one command a line from FILE, or from stdin if it is -.

    Each line is its own action. The first refusal stops the script, and the lines before it stay saved.
    """
    if session.scripted:
        raise Refusal("A script cannot run another. Put its lines in this one.")
    if file == "-" and sys.__stdin__ is None:
        raise Refusal("Standard input is closed, so there is no script to run. Pipe one in, or name a file.")
    if encoding:
        check_encoding(encoding)
    lines = _lines(_read_stdin() if file == "-" else iter([read_bytes(file)]), encoding)
    session.scripted = True
    given = session.given
    for number in count(1):
        try:
            if (line := next(lines, None)) is None:
                return
            if words := split_line(line):
                dispatch(_root(), session, words)
        except Refusal as refusal:
            raise Refusal(f"Stopped at line {number}: {refusal}", field=refusal.field) from None
        except click.UsageError as error:
            raise click.UsageError(f"Stopped at line {number}: {error.format_message()}", error.ctx) from None
        session.given = given


@command("completion bash", arg("shell", type=click.Choice(["bash", "zsh", "fish"])))
def completion(session: Session, shell: str) -> Reply:
    """Print the script that makes Tab complete commands and flags.

    In ~/.bashrc: eval "$(gamewarden completion bash)"
    """
    kind = get_completion_class(shell)
    assert kind
    script = kind(_root(), {}, "gamewarden", "_GAMEWARDEN_COMPLETE").source()
    return Reply({"script": script}, [], raw=f"{script}\n")
