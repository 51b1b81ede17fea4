"""The briefing's input, and the types of its rows."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.base.record import Dated
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.deeds import Deed
from rules.story.links import Links
from rules.story.selection import concerns, latest_deeds
from tui.text.lines import Line

MOST_ROWS = 60  # that any screen has room for in one panel
PRINTED_ROWS = 12  # that a command prints of a part that may be cut


class DayRow(NamedTuple):
    """A row that stands for a day of the calendar."""

    day: int


class Item(NamedTuple):
    """A row. Its subject is what Enter opens and the row keys act on, or None."""

    subject: object
    cells: Sequence[Line]


class Briefing:
    def __init__(
        self, world: World, past: Past, parties: Collection[int] | None, on_screen: bool = True
    ) -> None:
        self.world = world  # on the day of those at the table
        self.past = past
        self.parties = parties  # those at the table, or None for all
        self.on_screen = on_screen
        self.most_rows = MOST_ROWS if on_screen else PRINTED_ROWS

    def concerns(self, record: Dated) -> bool:
        return concerns(record, self.parties)

    @cached_property
    def links(self) -> Links:
        return Links(self.world)

    @cached_property
    def latest(self) -> list[Deed]:
        """The latest deeds, newest first."""
        return latest_deeds(self.world, 30, keep=self.concerns)[::-1]
