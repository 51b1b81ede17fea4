"""What a terminal sends, and the keys that it comes to. The sequences are xterm's and kitty's."""

from random import Random

import pytest
from textual import events

from tui.kit.keyboard import Keyboard

SILENCE = None


def heard(*chunks):
    keyboard, messages = Keyboard(), []
    for chunk in (*chunks, SILENCE):
        if chunk is not SILENCE:
            messages += keyboard.feed(chunk)
        elif keyboard.patience:
            messages += keyboard.give_up()
    return [
        (each.text,) if isinstance(each, events.Paste) else getattr(each, "key", type(each).__name__)
        for each in messages
    ]


MEANINGS = {
    "\r\t\x7f\x1a\n": ["enter", "tab", "backspace", "ctrl+z", "ctrl+j"],
    "\x1b\r": ["escape", "enter"],
    "\x1b\x1b[A": ["escape", "up"],
    "\x1b\x1bu": ["escape", "escape", "u"],
    "\x1b[]": ["escape", "[", "]"],
    "\x1bOD\x1b[1;5D\x1b[3~\x1b[Z\x1b[6~": ["left", "ctrl+left", "delete", "shift+tab", "pagedown"],
    "\x1b[0;;26085:26412:35486:20837:21147u": list("日本語入力"),
    "\x1b[127;2u\x1b[127;65u\x1b[127;5u": ["backspace", "backspace", "ctrl+backspace"],
    "\x1b[57441;2u\x1b[110;2;78u\x1b[110;2:3u": ["N"],
    "\x1b[27u\x1b[13;129u\x1b[13;2u\x1b[32;;32u\x1b[115;5u": [
        "escape",
        "enter",
        "shift+enter",
        " ",
        "ctrl+s",
    ],
    "\u3000\xa0\u200c👩\u200d🌾": list("\u3000\xa0\u200c👩\u200d🌾"),
    "a\x1b[?62;1;6cb\x1b[999~c\x1b[0;;9999999u": ["a", "b", "c", "\ufffd"],
    "\x1b[<65;3;4M\x1b[I": ["MouseScrollDown", "AppFocus"],
    "\x1b[200~a \x1b[1;31mred\x1b[0m q\r\x1b[201~u": [("a red q\r",), "u"],
    "\x1b\x1b[200~x\x1b\x1b[201~": ["escape", ("x\x1b",)],
}


@pytest.mark.parametrize("sent", MEANINGS)
def test_each_means_the_same_wherever_the_line_cuts_it(sent):
    for cut in range(len(sent)):
        assert heard(sent[:cut], sent[cut:]) == MEANINGS[sent]
    assert heard(*sent) == MEANINGS[sent]


def test_escape_and_any_key_bunched_are_two_keys():
    for key in map(chr, range(32, 127)):
        assert heard(f"\x1b{key}") == ["escape", key]


def test_a_paste_whose_first_byte_came_long_before_is_not_run_as_keys():
    assert heard("\x1b", SILENCE, "[200~quux\x1b[201~") == ["escape", ("quux",)]


def test_a_paste_that_never_ends_gives_the_keyboard_back():
    assert heard("\x1b[200~half a line", SILENCE, "q") == [("half a line",), "q"]


def test_after_any_noise_the_next_key_arrives():
    rng = Random(1)
    parts = ["\x1b", "\x1b[", "\x1b[<", "200~", "201~", "48;", "1;", "9999999", *"0125;:?$uyt~AMmOé\r\0-"]
    for _ in range(3000):
        assert heard("".join(rng.choices(parts, k=12)), SILENCE, "q")[-1] == "q"
