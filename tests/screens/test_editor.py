"""The text editor, key by key."""

from random import Random

import pytest

from tui.kit.editor import Editor
from tui.text.lines import plain, width_of

CHARACTERS = ["e\u0301", "👩\u200d🌾", "👍🏽", "🇯🇵", "कि", "\u1112\u1161\u11ab", "ก่", "1\ufe0f\u20e3", "鬼"]


def after(text, *keys):
    editor = Editor(text, multiline=True)
    editor.draw(11, 3, True)
    for key in keys:
        if key in ("up", "down"):
            editor.step_row(1 if key == "down" else -1)
        else:
            assert editor.press(key)
    return editor


@pytest.mark.parametrize("one", CHARACTERS)
def test_a_character_is_never_split(one):
    assert after(one * 3, "backspace").text == one * 2
    assert after(one * 3, "home", "right", "delete", "|").text == f"{one}|{one}"
    [row, *_] = after(one * 2, "left").draw(11, 3, True)
    assert [span.text for span in row if span.role == "caret"] == [one]


def test_ctrl_and_an_arrow_move_by_words():
    assert after("the cafe\u0301's door", "ctrl+left", "ctrl+left", "|").text == "the |cafe\u0301's door"
    assert after("one, two three", "ctrl+home", "ctrl+right", "ctrl+right", "|").text == "one, two| three"
    assert after("one two", "ctrl+w").text == "one "


def test_up_and_down_follow_the_rows_on_screen_and_keep_their_column():
    assert after("aaaa bbbb cccc dd", "up", "|").text == "aaaa bb|bb cccc dd"
    assert after("abcdef\nx\nabcde", "up", "up", "|").text == "abcde|f\nx\nabcde"
    assert not after("short").step_row(-1)


def test_undo_takes_back_a_word_at_a_time_and_redo_returns_it():
    assert after("", *"one two", "ctrl+z").text == "one "
    assert after("kept", "ctrl+u", "ctrl+z", "!").text == "kept!"
    assert after("", *"one two", "ctrl+z", "ctrl+z", "ctrl+y").text == "one "


def test_only_a_long_text_takes_line_breaks():
    assert after("a", "ctrl+j", "b").text == "a\nb"
    short = Editor()
    short.insert("a\r\nb\n")
    assert not short.press("ctrl+j")
    assert short.text == "a b"


def test_after_any_keys_the_caret_shows_and_undo_leads_back():
    keys = "left right up down home end backspace delete ctrl+left ctrl+right ctrl+j ctrl+w ctrl+k pageup"
    rng = Random(1)
    for _ in range(60):
        first = "".join(rng.choices([*CHARACTERS, " ", "word", "\n"], k=20))
        editor = after(first, *rng.choices([*keys.split(), *"ab é鬼\u0301"], k=40))
        for height in (1, 3):
            rows = editor.draw(11, height, True)
            assert [width_of(row) for row in rows] == [11] * height, list(map(plain, rows))
            assert [span for row in rows for span in row if span.role == "caret"]
        for _ in range(40):
            editor.press("ctrl+z")
        assert editor.text == first
