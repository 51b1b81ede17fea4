"""Words that many features share: dates, names and histories."""

import re
from itertools import islice
from typing import TypeVar

from rules.base.record import Named, tag
from rules.base.text import name_order
from rules.calendar.almanac import Almanac
from rules.records.world import Stock
from rules.state.campaign import Campaign
from rules.state.journal_lines import journal_lines
from rules.state.turn import Past
from tui.text.lines import Line, Span, facts, muted, section

N = TypeVar("N", bound=Named)
_MOST = 40  # lines in one part of a description


def date_text(almanac: Almanac, day: int) -> str:
    festival, weekday = almanac.festival(day), almanac.weekday(day)
    festival = None if festival == almanac.month_name(day) else festival
    # A weekday with no name of its own would read as a second count of days.
    weekday = None if re.fullmatch(r"Day \d+", weekday or "") else weekday
    return " · ".join(filter(None, (almanac.text(day), festival, weekday, almanac.season(day))))


def day_text(campaign: Campaign, day: int) -> str:
    return f"{campaign.almanac.short(day)} (day {day})"


def everyone(campaign: Campaign, kind: type[N]) -> list[N]:
    """The retired come last."""
    return sorted(campaign.all(kind), key=lambda record: (record.retired, name_order(record.name)))


def name_cell(record: Named) -> Line:
    return muted(f"{record.name} (retired)") if record.retired else record.name


def regrowth_note(campaign: Campaign, stock: Stock) -> Span:
    """Why a depleted count stays so."""
    stuck = stock.capacity and stock.depleted and campaign.rulings.regrowth != "on"
    return muted("; regrowth is off" if stuck else "")


def capped(lines: list[Line]) -> list[Line]:
    return lines if len(lines) <= _MOST else [*lines[:_MOST], muted(f"and {len(lines) - _MOST:,} more")]


def history_lines(campaign: Campaign, past: Past | None, record: Named) -> list[Line]:
    """Its notes and its history. Without `past` there are none: they are slow, so screens ask afterwards."""
    from rules.world.notes import notes_on
    from tui.text.notes import note_lines

    if past is None:
        return []
    notes = [note for note in notes_on(campaign, record) if not (note.pinned or note.table)]
    entries = journal_lines(campaign, past, tag(type(record), record.id))
    events = (entry for entry in entries if entry.kind not in ("note", "public note", "party note"))
    recent = sorted(islice(events, _MOST), key=lambda entry: -entry.dated)
    told = ((campaign.almanac.short(entry.dated), campaign.render(entry.text)) for entry in recent)
    return [
        *section("Notes", capped(note_lines(campaign, reversed(notes)))),
        *section("History", facts(*told)),
    ]
