"""Parse what a terminal sends into keys and pastes, in the order in which they were sent.

Textual's parser takes Esc and any key after it for one Alt key, although a slow line delivers them together.
It also reorders a paste that holds escape codes, and types out sequences that are long or unknown to it.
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
_CSI = r"\[[0-?]*[ -/]*"  # a control sequence, without its Esc and its final character
_STRING = r"(?:\][0-9]|P[0-9>!+$|]|_G)[^\x07\x1b]*"  # the same of a terminal's reply: OSC, DCS or APC
_SEQUENCE = re.compile(
    rf"\x1b(?:\[M...|\[\[[A-E]|{_CSI}[@-~]|O[0-9]?[@-~]|{_STRING}(?:\x07|\x1b\\))", re.DOTALL
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M.{{0,2}}|\[\[|{_CSI}|O[0-9]?|[]P_]|{_STRING}\x1b?|\x1b[\[O]?)?\Z", re.DOTALL
)
_LATE_TAIL = re.compile(r"[\[O](?:\Z|[0-9<A-Z])|\x7f")  # what may complete an Esc that was already reported
_KEY = re.compile(r"\x1b\[(\d{1,7})[\d:]*(?:;(\d{0,3})(?::(\d))?(?:;([\d:]*))?)?([u~A-FHPQS])")
_XTERM_KEY = re.compile(r"\x1b\[27;(\d{1,3});(\d{1,7})~")  # xterm's modifyOtherKeys, which tmux also sends
_CONTROL_IN_PASTE = re.compile(r"\x1b\[(?:27;5;(105|106|109)~|(105|106|109);5u)")  # tab and line breaks
_REPORT = re.compile(r"\x1b\[(?:[IO]|<\d+;-?\d+;-?\d+[Mm]|\?\d+;\d\$y|48(?:;\d+){4}t)")
_ESCAPE_CODES = re.compile(rf"\x1b{_CSI}[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-~]")
_MODIFIERS = {"alt": 2, "ctrl": 4, "shift": 1, "super": 8}
_RELEASED = "3"
_ALIASES = {
    "shift+backspace": "backspace",
    "shift+delete": "delete",
    "shift+space": " ",
    "space": " ",
    "ctrl+[": "escape",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+m": "enter",
}
# What follows Esc in the editing keys of macOS, the Linux console and readline.
_AFTER_ALT = {"b": "b", "f": "f", "d": "d", "\x7f": "backspace", "\x08": "backspace", "\r": "enter"}
_AFTER_ALT |= {"\x1b[D": "left", "\x1bOD": "left", "\x1b[C": "right", "\x1bOC": "right"}
_ALT_KEY = re.compile(f"\x1b({'|'.join(map(re.escape, _AFTER_ALT))})")
# The Latin letter on the same key of the Russian, Ukrainian and Greek layouts, for use with Ctrl or Alt.
_LATIN = str.maketrans(
    "йцукенгшщзфыівапролдячсмить" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnm" + "wertyuiopasdfghjklzxcvbnm",
)
# Seconds of silence after which the rest of a sequence, or of a paste, is no longer awaited.
SEQUENCE_TIMEOUT = 0.8
_PASTE_TIMEOUT = 1.0
_INTERRUPTS = ("\x03", "\x11")  # Ctrl+C and Ctrl+Q


class AltKey(events.Key):
    """Esc and a key, sent together. It is an editing key in text, and two keys anywhere else."""

    def __init__(self, second: str) -> None:
        super().__init__(f"alt+{second}", None)
        self.second = second


class EscapeWithdrawn(events.Event):
    """The last Esc was no key. It began the sequence that follows, whose other bytes came late."""


def _key(name: str) -> events.Key:
    name = _ALIASES.get(name, name)
    return events.Key(name, name if len(name) == 1 else None)


def _character(code: str) -> str:
    return chr(int(code)) if 0 < len(code) < 8 and int(code) <= 0x10FFFF else "\ufffd"


def _known_keys(sequence: str) -> list[str]:
    """Return the keys that Textual's table gives for a control character or a sequence."""
    known = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(known, tuple):
        return [key.value for key in known]
    return [known] if isinstance(known, str) else []


def _numbered_keys(match: re.Match[str]) -> list[str]:
    """Return the keys in a sequence of the kitty protocol, which can also carry any length of text."""
    code, modifiers, event, text, final = match.groups("")
    name = FUNCTIONAL_KEYS.get(code + final) or (_character(code) if final == "u" else "")
    if event == _RELEASED or name in MODIFIER_FUNCTIONAL_KEYS or name.endswith("_lock"):
        return []
    if text:
        return [_character(each) for each in text.split(":")]
    held = [modifier for modifier, bit in _MODIFIERS.items() if (int(modifiers or 1) - 1) & bit]
    if held == ["shift"] and len(name) == 1:
        return [name.upper()]
    if held:
        name = name.translate(_LATIN)
    return ["+".join([*held, name])] if name else []


def _plain_keys(text: str) -> list[Message]:
    """Return a key for each character. U+FFFD stands for a byte that was not UTF-8, and is dropped."""
    return [_key(name) for each in text if each != "\ufffd" for name in _known_keys(each) or [each]]


class Keyboard:
    """Call `feed` with each read, and `flush` once the terminal has been silent for `timeout` seconds."""

    def __init__(self) -> None:
        self._pending = ""  # the start of a sequence
        self._paste: list[str] | None = None
        self._paste_cut_short = False
        self._escape_reported = False  # a lone Esc was reported, and the rest of a sequence may yet follow it
        self._reports = XTermParser()  # for the mouse, the focus, and the terminal's replies

    @property
    def timeout(self) -> float | None:
        """The seconds of silence after which `flush` is due, or None if nothing is unfinished."""
        if self._paste is not None:
            return _PASTE_TIMEOUT
        if self._pending and not self._pending.strip(ESC):
            return constants.ESCAPE_DELAY
        return SEQUENCE_TIMEOUT if self._pending or self._escape_reported else None

    def flush(self) -> list[Message]:
        """Stop waiting: end a paste, report Esc and a key as keys, and drop any longer part of a sequence."""
        pending, self._pending = self._pending, ""
        reported, self._escape_reported = self._escape_reported, False
        if self._paste is not None:
            self._paste_cut_short = True
            return [self._end_paste(pending)]
        self._escape_reported = pending.endswith(ESC)
        if len(pending.lstrip(ESC)) > 1 and pending != "\x1b[[":
            return []
        return _plain_keys(pending[1:] if reported else pending)

    def feed(self, text: str) -> Iterator[Message]:
        """Yield the keys, pastes and mouse events that the text completes."""
        if self._paste is not None and text in _INTERRUPTS:
            yield from self.flush()
        if self._paste_cut_short and _PASTE_END in text and _PASTE_START not in text:
            self._paste = []  # the line had only stalled, and this is the rest of the paste
        if self._escape_reported and not self._pending:
            self._escape_reported = bool(_LATE_TAIL.match(text))
            self._pending = ESC if self._escape_reported else ""
        text, self._pending = self._pending + text, ""
        at = 0
        while at < len(text):
            if self._paste is not None:
                end = text.find(_PASTE_END, at)
                if end < 0:
                    cut = max(len(text) - len(_PASTE_END), at)  # the end marker may have come in part
                    self._paste.append(text[at:cut])
                    self._pending = text[cut:]
                    return
                self._paste_cut_short = False
                yield self._end_paste(text[at:end])
                at = end + len(_PASTE_END)
            elif _UNFINISHED.match(text, at):
                self._pending = text[at:]
                return
            else:
                messages, end = self._read_at(text, at)
                if self._escape_reported:
                    self._escape_reported = False
                    messages = [EscapeWithdrawn(), *messages] if end > at + 1 else []
                yield from messages
                at = end

    def _read_at(self, text: str, at: int) -> tuple[list[Message], int]:
        """Return the messages for the sequence or character at a position, and the position after it."""
        if text.startswith("\x1b\t", at):  # the Linux console's Shift+Tab
            return [_key("shift+tab")], at + 2
        if match := _ALT_KEY.match(text, at):
            return [AltKey(_AFTER_ALT[match[1]])], match.end()
        if (match := _SEQUENCE.match(text, at)) and (messages := self._sequence(match[0])) is not None:
            return messages, match.end()
        return _plain_keys(text[at]), at + 1

    def _end_paste(self, last: str) -> Message:
        text = "".join([*(self._paste or []), last])
        self._paste = None
        text = _CONTROL_IN_PASTE.sub(lambda match: chr(int(match[1] or match[2]) & 0x1F), text)
        return events.Paste(_ESCAPE_CODES.sub("", text))

    def _sequence(self, sequence: str) -> list[Message] | None:
        """Return what a whole sequence means: nothing if it is unknown, or None if it is Esc and two keys."""
        if sequence == _PASTE_START:
            self._paste = []
            return []
        if _REPORT.fullmatch(sequence) and len(sequence) <= 32:  # Textual types out a longer one
            messages = list(self._reports.feed(sequence))
            return [message for message in messages if not isinstance(message, events.Key)]
        match = _KEY.fullmatch(_XTERM_KEY.sub("\x1b[\\2;\\1u", sequence))
        if match and (names := _numbered_keys(match)):
            return [_key(name) for name in names]
        known = sequence[-1].isalpha() or sequence in ANSI_SEQUENCES_KEYS
        if len(sequence) == 3 and not sequence[2].isupper() and (self._escape_reported or not known):
            return None
        return [_key(name) for name in _known_keys(sequence)]
