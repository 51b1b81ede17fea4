"""Ranking names against what the GM has typed so far."""

import re
from enum import IntEnum

from rules.base.text import search_key

_LONGEST_FUZZY = 30  # characters of a query. Longer text is not an abbreviation
_SHORTEST_TYPO = 5
_SEPARATORS = str.maketrans(dict.fromkeys(",:;.()?/-", " "))


class Match(IntEnum):
    """How a name matches a query, best first."""

    EXACT = 0
    START = 1
    WORDS = 2  # each word of the query starts a word of the name
    KEYWORDS = 3  # or of its keywords
    INSIDE = 4
    LETTERS = 5  # its letters appear in order, as "hnt" in "hunt"
    TYPO = 6


def words_of(text: str) -> str:
    """Return the text's search key with a space before every word, so that word starts are easy to find."""
    return " " + " ".join(search_key(text).translate(_SEPARATORS).split())


def _one_typo_from(word: str) -> str:
    """Return a pattern for the word with one letter wrong, added, or swapped with the next."""
    patterns = []
    for place in range(1, len(word)):
        head, letter, tail = re.escape(word[:place]), re.escape(word[place]), word[place + 1 :]
        patterns.append(f"{head}[^ ]?{re.escape(tail)}")
        patterns.append(f"{head}{re.escape(tail[:1])}{letter}{re.escape(tail[1:])}")
    return "|".join(patterns)


class Query:
    def __init__(self, text: str) -> None:
        self.words = search_key(text).split()
        self._whole = words_of(text)
        self._parts = self._whole.split()
        self._starts = [f" {word}" for word in self._parts]
        self._letters = self._typo = None
        letters = "".join(self._parts)
        if 1 < len(letters) <= _LONGEST_FUZZY:
            rest = "".join(f"[^{each}]{{0,4}}+{each}" for each in map(re.escape, letters[1:]))
            self._letters = re.compile(f" {re.escape(letters[0])}{rest}")
        if _SHORTEST_TYPO <= len(letters) <= _LONGEST_FUZZY:
            self._typo = re.compile(f" (?:{_one_typo_from(self._whole[1:])})")

    def match(self, name: str, keywords: str = "") -> Match | None:
        """Return how well a name matches, if it does. Both arguments come from `words_of`."""
        if not self._parts:
            return None
        if name.startswith(self._whole):
            return Match.EXACT if name == self._whole else Match.START
        if self._parts[-1] in name or self._parts[-1] in keywords:
            if all(start in name for start in self._starts):
                return Match.WORDS
            if all(start in name or start in keywords for start in self._starts):
                return Match.KEYWORDS
            if all(word in name for word in self._parts):
                return Match.INSIDE
        if self._letters and self._letters.search(name):
            return Match.LETTERS
        if self._typo and self._typo.search(name):
            return Match.TYPO
        return None

    def found_in(self, key: str) -> bool:
        """Return whether every word is in a text, which has been through `search_key`."""
        return bool(self.words) and self.words[0] in key and all(word in key for word in self.words)
