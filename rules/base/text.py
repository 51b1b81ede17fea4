"""The GM's words: cleaning them, comparing them, and finding what was meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.base import limits
from rules.base.refusal import Refusal

T = TypeVar("T")

# Terminal controls, bidirectional overrides and undecodable bytes. Tab and newline are left to callers.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def printable(text: str) -> str:
    """Text that can do nothing to a terminal."""
    return _CONTROLS.sub("", text).replace("\t", " ")


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(" ".join(text.split()))).split())


def fold(text: str) -> str:
    """The form in which two names are the same name."""
    return one_line(text).casefold()


def clean_name(text: str, what: str = "name") -> str:
    name = one_line(text)
    if not name:
        raise Refusal(f"The {what} is empty. Type one.")
    if len(name) > limits.NAME:
        raise Refusal(f"The {what} has {len(name):,} characters. Shorten it to {limits.NAME}.")
    return name


def clean_names(texts: Iterable[str], what: str) -> tuple[str, ...]:
    """Names without blanks or repeats, in the order given."""
    return tuple({fold(text): clean_name(text, what) for text in texts if text.strip()}.values())


def clean_note(text: str) -> str:
    if len(text) > limits.NOTE:
        raise Refusal(f"The text has {len(text):,} characters. Shorten it to {limits.NOTE:,}, or split it.")
    return printable("\n".join(text.splitlines())).strip()


def unknown(what: str, text: str, known: Iterable[str], remedy: str = "") -> Refusal:
    """The refusal for a name that matches nothing, with the nearest names that do."""
    from difflib import get_close_matches

    names = {fold(name): name for name in known}
    wanted = fold(text[: limits.NAME])
    near = [name for name in names if wanted and wanted in name][:3] or get_close_matches(wanted, names, 3)
    if near:
        remedy = f"Did you mean {' or '.join(names[name] for name in near)}?"
    elif 0 < len(names) <= 14:
        remedy = f"Choose from: {', '.join(names.values())}."
    return Refusal(f"There is no {what} “{one_line(text[: limits.NAME])}”. {remedy}".strip())


def choose(what: str, text: str, options: Mapping[str, T], shown: Iterable[str] = ()) -> T:
    """The option that the text names, whatever its case, hyphens or underscores."""

    def loose(name: str) -> str:
        return fold(name.replace("-", " ").replace("_", " "))

    wanted = loose(text)
    for name, option in options.items():
        if loose(name) == wanted:
            return option
    raise unknown(what, text, options, f"Choose from: {', '.join(shown or options)}.")


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or f'{noun}s'}"


def some(texts: Iterable[str], most: int = 5) -> str:
    """The first few of a list that may be very long."""
    items = list(dict.fromkeys(texts))
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
