"""Text that many features share: dates, names and histories."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rules.base.record import Named
from rules.base.text import name_order
from rules.calendar.almanac import Almanac
from rules.records.map import Site
from rules.records.world import Party, Stock
from rules.state.campaign import Campaign, World
from rules.state.turn import Past
from tui.text.lines import Line, Span, muted

N = TypeVar("N", bound=Named)
_MOST = 40  # lines in one part of a description


def date_text(almanac: Almanac, day: int) -> str:
    """Return a date in full, with its festival, weekday and season."""
    festival, weekday = almanac.festival(day), almanac.weekday(day)
    festival = None if festival == almanac.month_name(day) else festival
    # A weekday with no name of its own would read as a second count of days.
    weekday = None if re.fullmatch(r"Day \d+", weekday or "") else weekday
    return " · ".join(filter(None, (almanac.text(day), festival, weekday, almanac.season(day))))


def day_text(world: World, day: int) -> str:
    return f"{world.almanac.short(day)} (day {day})"


def record_name(campaign: Campaign, kind: type[Named], number: int) -> str:
    """Return the name of the record with an id, or "" for id 0."""
    return campaign.require(kind, number).name if number else ""


def record_names(campaign: Campaign, kind: type[Named], numbers: Iterable[int]) -> list[str]:
    return [campaign.require(kind, number).name for number in numbers]


def all_by_name(world: World, kind: type[N]) -> list[N]:
    """Return every record of a kind by name, with the retired last."""
    return sorted(world.all(kind), key=lambda record: (record.retired, name_order(record.name)))


def name_cell(record: Named) -> Line:
    """Return a record's name, marked if it is retired or a rival."""
    if record.retired:
        return muted(f"{record.name} (retired)")
    return [record.name, muted(" (rival)")] if isinstance(record, Party) and record.rival else record.name


def regrowth_note(world: World, stock: Stock) -> Span:
    """Return a remark that regrowth is off, if that is why a count stays low."""
    stuck = stock.capacity and stock.depleted and world.rulings.regrowth != "on"
    return muted("; regrowth is off" if stuck else "")


def capped(lines: list[Line]) -> list[Line]:
    """Return the first lines of a long list, and how many more there are."""
    return lines if len(lines) <= _MOST else [*lines[:_MOST], muted(f"and {len(lines) - _MOST:,} more")]


def history_lines(world: World, past: Past | None, thing: Named | Site) -> list[Line]:
    """Return a thing's notes and deeds. Without `past` there are none: a pane asks for them afterwards."""
    from tui.text.story import story_lines

    return story_lines(world, thing) if past else []
