"""Telling from a header what its column holds."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base import limits
from rules.base.text import name_key
from saves.imports.rolls import dice_in
from saves.sheets.sheet import Part

NOTES = "notes, description, desc, comments, remarks, details"


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Return a header without case, punctuation, a remark in brackets or a plural s."""
    words = " ".join(re.sub(r"\(.*?\)|[^\w%]|_", " ", name_key(header[:100])).split())
    return words.removesuffix("s")


def header_keys(headers: str) -> list[str]:
    return [header_key(header) for header in headers.split(", ")]


class RecordSigns(NamedTuple):
    """What shows that a note or a section is a record of one kind."""

    noun: str
    keys: frozenset[str] = frozenset()  # one of these fields is enough. A kind with none takes every note
    tags: str = "(?!)"  # a pattern for its note's tags or type
    statistics: str = "(?!)"  # a pattern with one group for each statistic; its text must match two
    other_tags: str = "(?!)"  # a pattern for the tags of notes that are something else
    hints: Callable[[Sequence[Part]], list[Part]] = lambda parts: []  # values that no field states


class Headers:
    """A kind's fields, each with the headers that GMs give it, likeliest first."""

    def __init__(
        self,
        fields: dict[str, str],
        signs: RecordSigns | None = None,
        key: str = "name",
        by_content: Mapping[str, Callable[[str], object]] | None = None,
        max_rows: int = limits.FILE_ROWS,
    ) -> None:
        self.fields = {field: header_keys(words) for field, words in fields.items()}
        self.signs = signs
        self.rolled = "roll" in fields  # its rows are picked by dice
        self.key = key  # the field that identifies a row
        self.keys = {"roll", "encounter"} if self.rolled else {key}  # other kinds of sheet lack these
        self.by_content = by_content or {}  # fields that a column's cells show, when it has no header
        self.max_rows = max_rows
        self._words = {word for words in self.fields.values() for word in words}
        self._cached_guess = lru_cache(maxsize=64)(self._guess)  # a vault's notes have the same few keys

    def knows(self, header: str) -> bool:
        return header_key(header) in self._words

    def guess(self, header: list[str]) -> dict[str, int]:
        """Return each field's column, from 0."""
        return dict(self._cached_guess(tuple(header)))

    def _guess(self, header: tuple[str, ...]) -> dict[str, int]:
        free = {place: header_key(text) for place, text in enumerate(header) if text}
        columns = {}
        if self.rolled and (rolls := [place for place in free if dice_in(header[place])]):
            columns["roll"] = rolls[0]
            free = {place: text for place, text in free.items() if place not in rolls}
        free = {place: text for place, text in free.items() if text in self._words}
        for field, words in self.fields.items() if free else ():
            place = next((place for word in words for place, text in free.items() if text == word), None)
            if place is not None and field not in columns:
                columns[field] = place
                del free[place]
        if self.rolled and "dice" in columns and "roll" not in columns:
            columns["roll"] = columns.pop("dice")
        return columns
