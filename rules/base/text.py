"""Cleaning, comparing and looking up the text that a GM types."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules.base import limits
from rules.base.refusal import Refusal, check_range

T = TypeVar("T")
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# These patterns are slow to compile and most text needs none, so `re` compiles them on first use.
# Terminal controls, bidirectional overrides and undecodable bytes. Tab and newline are left to callers.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
# Characters that cannot be seen. Joiners are kept where they shape a word:
# inside Arabic and Indic scripts, and between emoji.
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]|(?<![\u0600-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])[\u200c\u200d]"
    "|[\u200c\u200d](?![^\x00-\u05ff])|(?<![\U0001f3f4\U000e0000-\U000e007f])[\U000e0000-\U000e007f]+"
)
_PUNCTUATION = str.maketrans("‘’‚‛ʼʻ´′“”„‟″‐‑‒–—―−", "''''''''" + '"""""' + "-------")
# A Latin word with a Cyrillic or Greek letter in it, typed with the wrong keyboard layout.
_MIXED_WORD = r"\b(?=\w*[\u0370-\u04ff])(?=\w*[A-Za-z])\w+"
_AS_LATIN = str.maketrans(
    "аеорсухіјѕАВЕКМНОРСТУХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeopcyxijsABEKMHOPCTYXIJSoABEZHIKMNOPTYX"
)
# Accents, Hebrew and Arabic vowel points, and joiners. Marks that make another letter stay: й, ї, が, कि.
_ACCENTS = (
    "(?!(?<=[иу])\u0306|(?<=і)\u0308)"
    "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u200c\u200d]"
)
_PLAIN_LETTERS = str.maketrans("øłđðħı", "olddhi") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


def printable(text: str) -> str:
    """Return the text without the control characters that a terminal would act on."""
    return text if text.isprintable() else re.sub(_CONTROLS, "", text).replace("\t", " ")


def one_line(text: str) -> str:
    """Return printable text on one line, with single spaces between its words."""
    return " ".join(unicodedata.normalize("NFC", printable(" ".join(text.split()))).split())


def name_key(text: str) -> str:
    """Return a key that is equal for names that look the same, whatever their case or spacing."""
    if text.isascii():
        if not text.isprintable():
            text = one_line(text)
        return " ".join(text.lower().split())
    shown = re.sub(_INVISIBLE, "", one_line(text)).translate(_PUNCTUATION)
    shown = re.sub(
        _MIXED_WORD, lambda word: word[0].translate(_AS_LATIN), unicodedata.normalize("NFKC", shown)
    )
    return " ".join(unicodedata.normalize("NFC", shown.casefold()).split())


def search_key(text: str) -> str:
    """Return `name_key` without accents. Names are looked up, searched and sorted by it."""
    folded = name_key(text)
    if folded.isascii():
        return folded
    bare = re.sub(_ACCENTS, "", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=16_384)  # every list and form sorts the same names
def name_order(name: str) -> tuple[str, str]:
    """Return the sort key of a name, which puts Élan with E."""
    return search_key(name), name


def closest_names(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that the text may mean. An exact spelling wins over one with other accents."""
    wanted = search_key(text)
    near = [name for name in names if search_key(name) == wanted]
    for form in (_spelling, name_key):
        if same := [name for name in near if form(name) == form(text)]:
            return same
    return near


def _spelling(text: str) -> str:
    return one_line(text).casefold()


def clean_name(text: str, what: str = "name") -> str:
    """Return a name on one line, and refuse one that is empty or too long."""
    name = one_line(text)
    if len(name) > limits.NAME:
        raise Refusal(f"The {what} has {len(name):,} characters. Shorten it to {limits.NAME}.")
    if not name_key(name):
        raise Refusal(f"The {what} is empty. Type one.")
    return name


def clean_names(texts: Iterable[str], what: str) -> tuple[str, ...]:
    """Return the cleaned names in the order given, without blanks or repeats."""
    names = tuple({name_key(text): clean_name(text, what) for text in texts if text.strip()}.values())
    check_range(len(names), 0, limits.LIST, f"The number of entries for {what}")
    return names


def clean_note(text: str) -> str:
    """Return printable text with its line breaks kept, and refuse text that is too long."""
    if len(text) > limits.NOTE:
        raise Refusal(f"The text has {len(text):,} characters. Shorten it to {limits.NOTE:,}, or split it.")
    return printable("\n".join(text.splitlines())).strip()


def without_asides(text: str) -> str:
    """Return a text without what the GM keeps from players: all from a %% to the next, or to the end."""
    return re.sub(r"(?s) ?%%.*?(?:%%|\Z)", "", text).strip() if "%%" in text else text


def unknown_name(what: str, text: str, known: Iterable[str], remedy: str = "") -> Refusal:
    """Return the refusal for a name that matches nothing. It suggests the nearest known names."""
    from difflib import get_close_matches

    names: dict[str, dict[str, None]] = {}  # names that differ only in their accents share a key
    for name in known:
        names.setdefault(search_key(name), {})[name] = None
    wanted = search_key(text[: limits.NAME])
    near = [name for name in names if wanted and wanted in name][:3]
    if not near:
        near = get_close_matches(wanted, names, 3)
    if near:
        remedy = f"Did you mean {' or '.join(name for key in near for name in names[key])}?"
    elif 0 < len(names) <= 14:
        remedy = f"Choose from: {', '.join(name for same in names.values() for name in same)}."
    return Refusal(f"There is no {what} “{one_line(text[: limits.NAME])}”. {remedy}".strip(), value=text)


def ambiguous_name(what: str, text: str, names: Iterable[str]) -> Refusal:
    """Return the refusal for a name that matches several others equally well."""
    return Refusal(
        f"The {what} “{one_line(text)}” could be {' or '.join(names)}. Type it as it is written here.",
        value=text,
    )


@lru_cache(maxsize=256)  # an import asks about the same options for every row
def _option_key(name: str) -> str:
    return " ".join(search_key(name).replace("-", " ").replace("_", " ").split())


def choose(what: str, text: str, options: Mapping[str, T], shown: Iterable[str] = ()) -> T:
    """Return the option that the text names, ignoring case, accents, hyphens and underscores."""
    if text in options:
        return options[text]
    wanted = _option_key(text)
    near = [name for name in options if _option_key(name) == wanted]
    if not near:
        raise unknown_name(what, text, options, f"Choose from: {', '.join(shown or options)}.")
    first, *others = closest_names(text, near) or near
    if any(options[other] != options[first] for other in others):
        raise ambiguous_name(what, text, (first, *others))
    return options[first]


def plural(count: int, noun: str, many: str = "") -> str:
    """Return a count with its noun, such as "1 day" or "1,200 days". `many` is an irregular plural."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {many or noun + 's'}"


def sentence(text: str) -> str:
    """Return text with a full stop, unless it already ends a sentence."""
    return text if text.rstrip("\"'”’)").endswith((".", "!", "?", "…", "。")) else f"{text}."


def first_few(texts: Iterable[str], most: int = 5) -> str:
    """Return the first few distinct texts joined by commas, and how many more there are."""
    items = list(dict.fromkeys(texts))
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def and_list(words: Sequence[str]) -> str:
    """Return one or more words as a list such as "a, b and c"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
