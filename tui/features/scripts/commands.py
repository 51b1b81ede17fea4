"""Commands for the shell: scripts and completion."""

import re
import shlex
import sys
from collections.abc import Iterable
from functools import partial

import click
from click.shell_completion import get_completion_class

from rules.base import limits
from rules.base.refusal import Refusal
from saves.textfile import decode, read_bytes
from tui.cli.base import Reply, Session, arg, command, dispatch

_COMMENT = re.compile(r"\s*#")


def _root() -> click.Command:
    return click.get_current_context().find_root().command


def _lines(file: str) -> Iterable[str]:
    if file != "-":
        return decode(read_bytes(file)).splitlines()
    if sys.__stdin__ is None:
        raise Refusal("Standard input is closed, so there is no script to run. Pipe one in, or name a file.")
    stdin = click.open_file("-", encoding="utf-8-sig", errors="replace")
    # Each line runs as it comes, and one that never ends is not read to its end.
    return iter(partial(stdin.readline, limits.SCRIPT_LINE + 1), "")


def split_line(line: str) -> list[str]:
    if len(line.removesuffix("\n")) > limits.SCRIPT_LINE:
        raise Refusal(f"The line is longer than {limits.SCRIPT_LINE:,} characters. Split it into several.")
    lexer, words = shlex.shlex(line, posix=True), []
    lexer.whitespace_split, lexer.commenters = True, ""
    # As in a shell, # starts a comment only at the start of a word.
    while not _COMMENT.match(line, lexer.instream.tell()):  # type: ignore[attr-defined]
        try:
            word = lexer.get_token()
        except ValueError as error:
            raise Refusal(f"{error}. Put names that hold a quotation mark inside the other kind.") from None
        if word is None:
            break
        words.append(word)
    return words[1:] if words[:1] == ["gamewarden"] else words


@command("run evening.txt", arg("file"))
def run_script(session: Session, file: str) -> None:
    """Run one command a line from FILE, or from stdin if it is -.

    Each line is its own action. The first refusal stops the script, and the lines before it stand.
    """
    if session.scripted:
        raise Refusal("A script cannot run another. Put its lines in this one.")
    session.scripted = True
    given = session.given
    for number, line in enumerate(_lines(file), 1):
        try:
            if words := split_line(line):
                dispatch(_root(), session, words)
        except Refusal as refusal:
            raise Refusal(f"Stopped at line {number}: {refusal}") from None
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
