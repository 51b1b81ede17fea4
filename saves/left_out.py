"""A part of an imported source that was not used."""

from typing import NamedTuple


class LeftOut(NamedTuple):
    where: str  # the file, and the line, row or column in it
    why: str  # a sentence, with the remedy if there is one
