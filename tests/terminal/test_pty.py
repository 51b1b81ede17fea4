"""The installed program in a real pseudo-terminal."""

import base64
import re
import shutil
import signal
import subprocess
import tempfile

import pytest

from tests.processes import PROGRAM
from tests.pty_terminal import Terminal
from tui.kit.updates import shortened_styles

resource = pytest.importorskip("resource")


def ui(gm, *flags, first="next decision", **more):
    terminal = Terminal(PROGRAM, "-c", gm.folder, *flags, **more)
    terminal.sees(first)
    return terminal


def test_keys_typed_ahead_in_one_burst_all_land(glass):
    with ui(glass) as terminal:
        terminal.type("hwa\rgre\r\r", "set out after Great Stag")
        terminal.type("n66\r\r", "gone from the world")
        terminal.type("q")
        terminal.drain()
        assert terminal.process.wait(20) == 0
    assert glass.count("Great Stag") == 0


def test_a_dialog_that_is_opened_again_leaves_no_border_behind(glass):
    with ui(glass) as terminal:
        for _ in range(2):
            terminal.type(":", "Go to anything")
            terminal.drain()  # the border was left only by a dialog that had come to rest
            terminal.type("\x1b", "next decision")
            terminal.drain()
        terminal.type("2", "Biome")
        terminal.drain(1)  # the heading comes before the rest of its frame
        assert terminal.text.count("╰") == 2  # those of the list and its detail pane


def test_a_stray_byte_does_no_harm(glass):
    with ui(glass) as terminal:
        terminal.type(b"\xff\xe9Nab\xffc\r", "abc")
        terminal.type("2", "Biome")
    assert glass.log()[-1] == "abc"


def test_too_small_says_so_and_a_resize_recovers(glass):
    with ui(glass) as terminal:
        for size, text in (((60, 15), "needs 80x24"), ((5, 2), "Game"), ((160, 48), "d dice")):
            terminal.resize(*size)
            terminal.sees(text)
        terminal.type("h", "Set out")


@pytest.mark.parametrize("env", [{"TERM": "xterm-16color"}, {"NO_COLOR": "1"}])
def test_the_cursor_shows_with_few_colours_or_none(glass, env):
    with ui(glass, **env) as terminal:
        terminal.type("2j", "› Barley Vale")
        terminal.drain()
        rows = [terminal.screen.buffer[y][3] for y in (4, 5)]
        assert [cell.reverse for cell in rows] == [False, True]
        cells = [cell for y in range(24) for cell in terminal.screen.buffer[y].values() if cell.data.strip()]
        assert not [cell for cell in cells if cell.fg == cell.bg != "default"]
        assert not re.search(rb"[34]8;[25];", terminal.sent)


def test_ascii_mode_sends_only_ascii(glass):
    glass("note 'Bête 鬼'", "hunt start Wardens bear Elderwood")
    with ui(glass, "--ascii", size=(160, 48)) as terminal:
        terminal.sees("Bete ??")
        for keys, text in (("5", "new"), ("3", "######"), ("h", "Set out")):
            terminal.type(keys, text)
        terminal.drain()
        assert terminal.sent.isascii()


def test_it_sends_little(glass):
    with ui(glass, COLORTERM="truecolor") as terminal:
        terminal.drain()
        for keys, most in (("3", 12_000), ("j", 1_000), ("5", 12_000), ("h", 12_000), ("\x1b", 9_000)):
            terminal.type(keys)
            sent = terminal.read(10) + terminal.drain()
            if keys == "j":  # the detail pane follows in an update of its own, once the cursor has rested
                sent, _, pane = sent.partition(b"\x1b[1;1H")  # each update ends with the cursor at home
                assert len(pane) <= 2_000
            assert 0 < len(sent) <= most
        assert terminal.drain(1.2) == b""


def test_it_leaves_when_the_terminal_goes_even_if_the_hang_up_is_ignored(glass):
    with ui(glass, before=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as terminal:
        terminal.hang_up()
        assert terminal.process.wait(20) is not None


def test_it_shows_another_terminals_change(glass):
    with ui(glass) as terminal:
        glass("raid add Elderwood")
        terminal.sees("raided today", "From another terminal")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_a_full_disk_keeps_the_form_and_the_old_state_for_a_retry(glass):
    with ui(glass) as terminal:
        limit = resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (100, limit[1]))
        terminal.type("a5\r", "Cannot save", "Day 0")
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, limit)
        terminal.type("\r", "Day 5")


def test_a_long_note_is_written_in_the_editor(glass, tmp_path):
    editor = tmp_path / "editor.sh"
    editor.write_text("sleep 1; printf 'first\\nsecond\\n' >> \"$1\"\n")
    with ui(glass, EDITOR=f"sh {editor}") as terminal:
        terminal.type("N\x05", "second")
        terminal.type("\r", "Note: first")
    assert glass.log()[-1] == "first\nsecond"


def test_a_recap_reaches_the_clipboard_through_the_terminal(glass):
    with ui(glass) as terminal:
        terminal.type("Rward\r\r\r", "clipboard. If nothing")
        [copied] = re.findall(rb"\x1b\]52;c;([^\a]*)\a", terminal.sent)
    assert base64.b64decode(copied).startswith(b"# Wardens: recap")


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_it_plays_in_tmux(glass):
    with tempfile.TemporaryDirectory() as short:  # a socket's path has a low limit
        tmux = ["tmux", "-u", "-f", "/dev/null", "-S", f"{short}/socket"]
        with Terminal(*tmux, "new-session", f"{PROGRAM} -c {glass.folder}", size=(80, 25)) as terminal:
            try:
                terminal.sees("next decision")
                terminal.type("hwa\rbear\r\r", "Wardens set out after bear")
            finally:
                subprocess.run([*tmux, "kill-server"], check=False)


def test_a_new_theme_reaches_every_cell(glass):
    with ui(glass, COLORTERM="truecolor") as terminal:
        terminal.type("Tgamewarden-l\x13")
        terminal.drain(1)
        grounds = {terminal.screen.buffer[y][x].bg for y in range(24) for x in range(80)}
    assert grounds == {"faf8f0", "dedac8"}


def test_only_a_background_that_is_already_set_is_left_out():
    red, blue, bold = "38;5;1;48;5;0", "38;5;4;48;5;0", "1;38;5;4;48;5;0"
    rest = f"\x1b[0m\x1b[{bold}mc\x1b[0m\x1b[2;1H\x1b[{blue}md\x1b[0m"
    assert shortened_styles(f"\x1b[{red}ma\x1b[0m\x1b[{blue}mb{rest}") == f"\x1b[{red}ma\x1b[38;5;4mb{rest}"
