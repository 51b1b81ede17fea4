"""Typing is never lost or run as commands: the installed program in a real pseudo-terminal."""

import os
import stat
import time
from pathlib import Path

import pytest

from tests.terminal.test_pty import ui


def type_slowly(terminal, keys, gap):
    for key in keys:
        terminal.type(key)
        time.sleep(gap)


def test_the_editing_keys_of_other_terminals_work_in_a_note(glass):
    glass("raid add Elderwood")
    typed = {
        "one twx\x1b\x7ftwo, quiet": "one two, quiet",  # Alt+Backspace
        "one four\x1bbup \x1bf!": "one up four!",  # Option+Left and Right
        "a b\x1b\x1b[D\x1bdu": "a u",  # iTerm's Alt+Left, and Alt+D
        "back\t\x1b\t up": "back up",  # the Linux console's Shift+Tab
        "\x1b[200~one\x1b[27;5;106~two\x1b[201~": "one\ntwo",  # a line break in tmux's paste
        "q\x1b[P\x1b[Q\x1b[Su\x1b]11;rgb:0/0/0\x1b\\": "qu",  # kitty's F1, F2 and F4, and a terminal's reply
    }
    with ui(glass) as terminal:
        for keys in typed:
            terminal.type("N", "Write a note")
            terminal.type(keys + "\x1b[1099;5u", "next decision")  # Ctrl+S on a Cyrillic layout
            terminal.drain(0.1)
    assert glass.log()[-len(typed) :] == list(typed.values())
    assert len(glass("raid list")) == 1


def test_an_arrow_whose_bytes_come_far_apart_moves_the_cursor(glass):
    with ui(glass) as terminal:
        terminal.type("Nabc", "abc")
        type_slowly(terminal, "\x1b[D", 0.12)
        type_slowly(terminal, "\x1bOD", 0.5)
        terminal.type("u\r", "Note saved")
    assert glass.log()[-1] == "aubc"


def test_a_paste_that_loses_its_end_gives_the_keyboard_back(glass):
    with ui(glass) as terminal:
        terminal.type("N\x1b[200~half a line", "half a line")
        terminal.type("\r", "Note saved")
        terminal.type("\x1b[200~lost")
        terminal.drain(0.2)
        terminal.type("\x03")
        terminal.drain()
        assert terminal.process.wait(20) == 0
    assert glass.log()[-1] == "half a line"


@pytest.mark.parametrize(("closer", "gap"), [("\r", 0), ("\x1b", 0), ("\r", 0.08)])
def test_the_rest_of_a_burst_runs_nothing_once_its_form_has_closed(glass, closer, gap):
    glass("raid add Elderwood")
    keys = f"the first line{closer}u quit"
    with ui(glass) as terminal:
        terminal.type("N", "Write a note")
        type_slowly(terminal, keys if gap else [keys], gap)
        terminal.sees("was ignored: u quit")
        time.sleep(0.5)
        terminal.type("a", "Advance")
    assert len(glass("raid list")) == 1
    assert ("the first line" in glass.log()) == (closer == "\r")


def test_a_click_outside_a_window_that_has_shrunk_is_dropped(glass):
    with ui(glass, size=(160, 48)) as terminal:
        terminal.resize(80, 24)
        terminal.drain()
        terminal.type("\x1b[<0;150;40M\x1b[<0;150;40m" * 2 + "a", "Advance")
        terminal.type("\x11")
        terminal.drain()
        assert terminal.process.wait(20) == 0
        assert b"Traceback" not in terminal.sent


def test_a_note_survives_a_dropped_line_in_a_private_file(glass):
    with ui(glass, before=lambda: os.umask(0o022)) as terminal:
        terminal.type("NThe baron is a wight", "a wight")
        terminal.hang_up()
        terminal.process.wait(20)
    [draft] = Path.home().rglob("draft-*")
    assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    with ui(glass, first="Unsaved text") as terminal:
        terminal.type("\r", "Write a note")
        terminal.type(" now\r", "Note saved")
    assert glass.log()[-1] == "The baron is a wight now"
    assert not list(Path.home().rglob("draft-*"))
