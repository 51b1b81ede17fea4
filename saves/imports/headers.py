"""Telling from a header what its column holds."""

import re
from functools import lru_cache

from rules.base.text import fold
from rules.encounters.dice import read_dice

NOTES = "notes, description, desc, comments, remarks, details"


@lru_cache(maxsize=4096)
def _plain(header: str) -> str:
    """Without case, punctuation, a remark in brackets or a plural s."""
    words = " ".join(re.sub(r"\(.*?\)|[^\w%]|_", " ", fold(header[:100])).split())
    return words.removesuffix("s")


def dice_in(header: str) -> str:
    """The dice that a header such as `2d6` or `Roll (d100)` names."""
    text = re.sub(r"roll|dice|result|[():]", "", fold(header[:100])).strip()
    return text if read_dice(text) else ""


class Headers:
    """A kind's fields, each with the headers that GMs give it, likeliest first."""

    def __init__(self, fields: dict[str, str], key: str = "name", rolled: bool = False) -> None:
        self.fields = {field: [_plain(word) for word in words.split(", ")] for field, words in fields.items()}
        self.keys = {"roll", "encounter"} if rolled else {key}  # other kinds of sheet lack these
        self.rolled = rolled  # its rows are picked by dice

    def knows(self, header: str) -> bool:
        return any(_plain(header) in words for words in self.fields.values())

    def guess(self, header: list[str]) -> dict[str, int]:
        """Each field's column, from 0."""
        free = {place: _plain(text) for place, text in enumerate(header)}
        columns = {}
        if self.rolled and (rolls := [place for place in free if dice_in(header[place])]):
            columns["roll"] = rolls[0]
            free = {place: text for place, text in free.items() if place not in rolls}
        for field, words in self.fields.items():
            place = next((place for word in words for place, text in free.items() if text == word), None)
            if place is not None and field not in columns:
                columns[field] = place
                del free[place]
        if self.rolled and "dice" in columns and "roll" not in columns:
            columns["roll"] = columns.pop("dice")
        return columns
