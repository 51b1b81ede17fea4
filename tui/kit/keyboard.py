"""What a terminal sends, cut into keys and pastes in the order that they were sent.

Textual's own parser takes Esc and the key after it for one Alt key, though a slow line bunches them. It also
reorders a paste that holds escape codes, and types out sequences that are long or unknown to it.
"""

import re
from collections.abc import Iterator

from textual import constants, events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.message import Message

ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[M...|\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[@-~])", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O)?\Z", re.DOTALL)
_LATE = re.compile(r"\[(?:[A-D]|[0-9<][0-9;:]*[~uA-DMm])")  # a sequence whose Esc came well before it
_KEY = re.compile(r"\x1b\[(\d{1,7})[\d:]*(?:;(\d{0,3})(?::(\d))?(?:;([\d:]*))?)?([u~A-FHPQS])")
_REPORT = re.compile(r"\x1b\[(?:[IO]|<\d+;-?\d+;-?\d+[Mm]|\?\d+;\d\$y|48(?:;\d+){4}t)")
_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-~]")
_MODIFIERS = {"alt": 2, "ctrl": 4, "shift": 1, "super": 8}
_RELEASED = "3"
_SAME = {
    "shift+backspace": "backspace",
    "shift+delete": "delete",
    "shift+space": " ",
    "space": " ",
    "ctrl+[": "escape",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+m": "enter",
}
# Seconds of silence after which the rest is no longer awaited.
_SEQUENCE_PATIENCE = 0.5
_PASTE_PATIENCE = 10.0


def _key(name: str) -> events.Key:
    name = _SAME.get(name, name)
    return events.Key(name, name if len(name) == 1 else None)


def _character(code: str) -> str:
    return chr(int(code)) if 0 < len(code) < 8 and int(code) <= 0x10FFFF else "\ufffd"


def _listed(sequence: str) -> list[str]:
    """The keys that Textual's table gives for a control character or a sequence."""
    known = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(known, tuple):
        return [key.value for key in known]
    return [known] if isinstance(known, str) else []


def _numbered(match: re.Match[str]) -> list[str]:
    """A key in the form of xterm or the kitty protocol, which can also carry any length of text."""
    code, modifiers, event, text, final = match.groups("")
    name = FUNCTIONAL_KEYS.get(code + final) or (_character(code) if final == "u" else "")
    if event == _RELEASED or name in MODIFIER_FUNCTIONAL_KEYS or name.endswith("_lock"):
        return []
    if text:
        return [_character(each) for each in text.split(":")]
    held = [modifier for modifier, bit in _MODIFIERS.items() if (int(modifiers or 1) - 1) & bit]
    if held == ["shift"] and len(name) == 1:
        return [name.upper()]
    return ["+".join([*held, name])] if name else []


class Keyboard:
    def __init__(self) -> None:
        self._held = ""  # the start of a sequence
        self._paste: list[str] | None = None
        self._after_escape = False
        self._reports = XTermParser()  # for the mouse, the focus, and the terminal's answers

    @property
    def patience(self) -> float | None:
        """The seconds of silence after which `give_up` is due, if anything is unfinished."""
        if self._paste is not None:
            return _PASTE_PATIENCE
        if self._held == ESC:
            return constants.ESCAPE_DELAY
        return _SEQUENCE_PATIENCE if self._held else None

    def give_up(self) -> list[Message]:
        """Takes what is unfinished for what it seems to be."""
        held, self._held = self._held, ""
        if self._paste is not None:
            return [self._pasted(held)]
        self._after_escape = held == ESC
        return [key for character in held for key in self._typed(character)]

    def feed(self, text: str) -> Iterator[Message]:
        if self._after_escape and _LATE.match(text):
            text = ESC + text
        text = self._held + text
        self._held = ""
        self._after_escape = False
        at = 0
        while at < len(text):
            if self._paste is not None:
                end = text.find(_PASTE_END, at)
                if end < 0:
                    cut = max(len(text) - len(_PASTE_END), at)  # the end may have come in part
                    self._paste.append(text[at:cut])
                    self._held = text[cut:]
                    return
                yield self._pasted(text[at:end])
                at = end + len(_PASTE_END)
            elif _UNFINISHED.match(text, at):
                self._held = text[at:]
                return
            elif (match := _SEQUENCE.match(text, at)) and (meant := self._sequence(match[0])) is not None:
                yield from meant
                at = match.end()
            else:
                yield from self._typed(text[at])
                at += 1

    def _pasted(self, last: str) -> Message:
        text = "".join([*(self._paste or []), last])
        self._paste = None
        return events.Paste(_CODES.sub("", text))

    def _typed(self, character: str) -> list[Message]:
        if character == "\ufffd":  # a byte that is not UTF-8
            return []
        return [_key(name) for name in _listed(character) or [character]]

    def _sequence(self, sequence: str) -> list[Message] | None:
        """None if it is no sequence, but Esc and two more keys."""
        if sequence == _PASTE_START:
            self._paste = []
            return []
        if _REPORT.fullmatch(sequence) and len(sequence) <= 32:  # Textual types out a longer one
            messages = list(self._reports.feed(sequence))
            return [message for message in messages if not isinstance(message, events.Key)]
        if (match := _KEY.fullmatch(sequence)) and (names := _numbered(match)):
            return [_key(name) for name in names]
        if len(sequence) == 3 and sequence not in ANSI_SEQUENCES_KEYS:
            return None
        return [_key(name) for name in _listed(sequence)]
