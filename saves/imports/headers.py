"""Telling from a header what its column holds."""

import re
from functools import lru_cache

from rules.base import limits
from rules.base.text import name_key
from saves.imports.rolls import dice_in

NOTES = "notes, description, desc, comments, remarks, details"


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Without case, punctuation, a remark in brackets or a plural s."""
    words = " ".join(re.sub(r"\(.*?\)|[^\w%]|_", " ", name_key(header[:100])).split())
    return words.removesuffix("s")


class Headers:
    """A kind's fields, each with the headers that GMs give it, likeliest first."""

    def __init__(
        self,
        fields: dict[str, str],
        key: str = "name",
        rolled: bool = False,
        noted: bool = False,
        max_rows: int = limits.FILE_ROWS,
    ) -> None:
        self.fields = {
            field: [header_key(word) for word in words.split(", ")] for field, words in fields.items()
        }
        self.keys = {"roll", "encounter"} if rolled else {key}  # other kinds of sheet lack these
        self.rolled = rolled  # its rows are picked by dice
        self.noted = noted  # a folder gives one from each note's front matter
        self.max_rows = max_rows
        self._words = {word for words in self.fields.values() for word in words}

    def knows(self, header: str) -> bool:
        return header_key(header) in self._words

    def guess(self, header: list[str]) -> dict[str, int]:
        """Each field's column, from 0."""
        free = {place: header_key(text) for place, text in enumerate(header) if text}
        columns = {}
        if self.rolled and (rolls := [place for place in free if dice_in(header[place])]):
            columns["roll"] = rolls[0]
            free = {place: text for place, text in free.items() if place not in rolls}
        free = {place: text for place, text in free.items() if text in self._words}
        for field, words in self.fields.items():
            place = next((place for word in words for place, text in free.items() if text == word), None)
            if place is not None and field not in columns:
                columns[field] = place
                del free[place]
        if self.rolled and "dice" in columns and "roll" not in columns:
            columns["roll"] = columns.pop("dice")
        return columns
