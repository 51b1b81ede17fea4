"""Keys and pastes arrive as they were sent: the installed program in a real pseudo-terminal."""

import os
import re
import signal
import time
from pathlib import Path

import pytest

from tests.processes import PROGRAM
from tests.pty_terminal import Terminal, termios
from tests.terminal.test_pty import ui

LONG = " ".join(f"quux{number}" for number in range(800))


def paste(text):
    return f"\x1b[200~{text}\x1b[201~"


def script(path, body):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_escape_bunched_with_the_next_key_is_escape_and_then_that_key(glass):
    glass("note first")
    with ui(glass) as terminal:
        terminal.type("?\x1bf", "Forage")
        terminal.type("\x1bu", "Undone: first")


def test_text_of_any_kind_is_saved_as_it_was_typed_or_pasted(glass):
    typed = "a\u3000b\xa0c می\u200cخواهم 👩\u200d🌾"
    committed = "\x1b[0;;26085:26412:35486:20837:21147u"
    with ui(glass) as terminal:
        coloured = paste(" one \x1b[31mtwo\x1b[0m three")
        terminal.type(f"N{typed}\n{committed}x\x1b[127;2u{coloured}\r", "Note saved")
    assert glass.log()[-1] == f"{typed}\n日本語入力 one two three"


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
def test_a_paste_after_a_stop_and_continue_is_intact(glass, stop):
    with ui(glass) as terminal:
        terminal.type("N", "Write a note")
        for _ in range(2):
            terminal.process.send_signal(stop)
            os.waitpid(terminal.process.pid, os.WUNTRACED)
            modes = termios.tcgetattr(terminal.fd)
            modes[3] |= termios.ICANON | termios.ECHO  # as the shell leaves it
            termios.tcsetattr(terminal.fd, termios.TCSANOW, modes)
            terminal.drain()
            terminal.screen.reset()
            terminal.process.send_signal(signal.SIGCONT)
            terminal.sees("Write a note", "1 Today")
        terminal.type(paste(LONG) + "\r", "Note saved")
    assert glass.log()[-1] == LONG


@pytest.mark.parametrize("key", ["\x03", "\x1c"])
def test_interrupting_the_editor_keeps_the_note(glass, tmp_path, key):
    editor = script(tmp_path / "editor", 'ulimit -c 0; echo more >> "$1"; echo waiting; exec sleep 60')
    with ui(glass, EDITOR=str(editor)) as terminal:
        terminal.type("Nkept\x05", "waiting")
        terminal.type(key, "The editor was stopped")
        terminal.type("\r", "Note saved")
    assert glass.log()[-1] == "kept\nmore"


@pytest.mark.parametrize("editor", ["~/o'brien/ed", "~/o'brien/ed -w", '"$HOME/o\'brien/ed" -w'])
def test_the_editor_may_be_named_with_a_tilde_or_an_apostrophe(glass, editor):
    script(Path.home() / "o'brien" / "ed", 'for last; do :; done; echo more >> "$last"')
    with ui(glass, EDITOR=editor) as terminal:
        terminal.type("Nkept\x05\r", "Note saved")
    assert glass.log()[-1] == "kept\nmore"


@pytest.mark.parametrize("editor", ["it's-not-there", "rm", "false", "sh -c ': > $0; kill -9 $$'"])
def test_an_editor_that_fails_loses_nothing(glass, editor):
    with ui(glass, EDITOR=editor) as terminal:
        terminal.type("Nkept\x05", "The editor")
        terminal.type("\r", "Note saved")
    assert glass.log()[-1] == "kept"


def test_keys_typed_while_the_editor_closes_land_in_the_note(glass, tmp_path):
    editor = script(tmp_path / "editor", f"echo waiting; until [ -e {tmp_path}/go ]; do sleep 0.05; done")
    with ui(glass, EDITOR=str(editor)) as terminal:
        terminal.type("Nkept\x05", "waiting")
        terminal.type(" too\r", "too")
        time.sleep(0.1)
        (tmp_path / "go").touch()
        terminal.sees("Note saved")
    assert glass.log()[-1] == "kept too"


@pytest.mark.parametrize(("flags", "end"), [((), "exit 3"), (("--on", "no such day"), "")])
def test_the_note_command_names_the_file_of_a_note_that_it_could_not_save(glass, tmp_path, flags, end):
    editor = script(tmp_path / "editor", f'echo "long story" > "$1"; {end}')
    command = (PROGRAM, "-c", glass.folder, "note", *flags)
    with Terminal(*command, EDITOR=str(editor), TMPDIR=str(tmp_path)) as terminal:
        assert terminal.process.wait(30) == 1
        kept = re.search(rb"kept in (\S+)", terminal.drain())[1]
    assert Path(os.fsdecode(kept)).read_text() == "long story\n"


def test_the_note_command_saves_what_the_editor_wrote_and_leaves_no_file(glass, tmp_path):
    editor = script(tmp_path / "editor", 'printf "one\\ntwo\\n" > "$1"')
    with Terminal(PROGRAM, "-c", glass.folder, "note", EDITOR=str(editor), TMPDIR=str(tmp_path)) as terminal:
        assert terminal.process.wait(30) == 0
    assert glass.log()[-1] == "one\ntwo"
    assert not list(tmp_path.glob("*.txt"))


@pytest.mark.parametrize("locale", [{"LANG": "C"}, {"LC_ALL": "POSIX"}])
def test_the_c_locale_gets_ascii(glass, monkeypatch, locale):
    for name in ("LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    with ui(glass, **locale) as terminal:
        terminal.type("h", "Set out")
        assert terminal.sent.isascii()


def test_the_pass_bar_keeps_a_colour_among_sixteen(glass):
    with ui(glass, TERM="xterm-16color") as terminal:
        terminal.type("hwa\rboar\r", "█")
        terminal.drain()
        y = next(y for y, line in enumerate(terminal.text.splitlines()) if "█" in line and "ass" in line)
        [colour] = {cell.fg for cell in terminal.screen.buffer[y].values() if cell.data == "█"}
    assert "green" in colour
