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
        elif keyboard.timeout:
            messages += keyboard.flush()
    return [
        (each.text,) if isinstance(each, events.Paste) else getattr(each, "key", type(each).__name__)
        for each in messages
    ]


MEANINGS = {
    "\r\t\x7f\x1a\n": ["enter", "tab", "backspace", "ctrl+z", "ctrl+j"],
    "\x1b\r\x1b\x7f\x1bb\x1bf\x1b\t": ["alt+enter", "alt+backspace", "alt+b", "alt+f", "shift+tab"],
    "\x1b\x1b[D\x1b\x1bOC": ["alt+left", "alt+right"],
    "a\x1b[P\x1b[Q\x1b[S\x1bOz\x1b]11;rgb:0/0/0\x07\x1bP>|kitty\x1b\\b": ["a", "b"],
    "\x1b[1099;5u\x1b[1103;5u\x1b[963;5u\x1b[27;5;115~": ["ctrl+s", "ctrl+z", "ctrl+s", "ctrl+s"],
    "\x1b[200~a\x1b[27;5;106~b\x1b[106;5uc\x1b[201~": [("a\nb\nc",)],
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


def test_escape_and_any_other_key_bunched_are_two_keys():
    for key in set(map(chr, range(32, 127))) - set("bfd"):
        assert heard(f"\x1b{key}") == ["escape", key]


def test_a_paste_whose_first_byte_came_long_before_is_not_run_as_keys():
    assert heard("\x1b", SILENCE, "[200~quux\x1b[201~") == ["escape", "EscapeWithdrawn", ("quux",)]


def test_a_late_tail_withdraws_its_escape_and_other_keys_do_not():
    assert heard("\x1b", SILENCE, "[", "D") == ["escape", "EscapeWithdrawn", "left"]
    assert heard("\x1b", SILENCE, "[", "]") == ["escape", "[", "]"]
    assert heard("\x1b", SILENCE, "O") == ["escape", "O"]
    assert heard("\x1b", SILENCE, "O", "j") == ["escape", "O", "j"]
    assert heard("\x1b", SILENCE, "f") == ["escape", "f"]
    assert heard("\x1b", SILENCE, SILENCE, "[D") == ["escape", "[", "D"]


def test_a_sequence_that_never_ends_is_dropped_whole():
    assert heard("\x1b[1;5", SILENCE, "q") == ["q"]


def test_the_rest_of_a_stalled_paste_is_pasted_too():
    assert heard("\x1b[200~one ", SILENCE, "quux\x1b[201~") == [("one ",), ("quux",)]


def test_a_paste_that_never_ends_gives_the_keyboard_back():
    assert heard("\x1b[200~half a line", SILENCE, "q") == [("half a line",), "q"]


def test_after_any_noise_the_next_key_arrives():
    rng = Random(1)
    parts = ["\x1b", "\x1b[", "\x1b[<", "200~", "201~", "48;", "1;", "9999999", *"0125;:?$uyt~AMmOé\r\0-"]
    for _ in range(3000):
        assert heard("".join(rng.choices(parts, k=12)), SILENCE, "q")[-1] == "q"
