"""Saving an edited calendar, and reporting which dates that changes."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs
from rules.base.text import first_few
from rules.calendar.almanac import Almanac
from rules.calendar.editing import CalendarDraft, CalendarEdit, apply_edit, match_months, nearest_date
from rules.play.calendar_change import (
    ImportedCalendar,
    import_notes,
    is_in_use,
    put_calendar,
    today_in,
    update_references,
    warn_of_missing_names,
)
from rules.records.search import Hunt
from rules.records.world import Party, Reminder
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.reminders import reminder_text


class Redated(NamedTuple):
    what: str
    was: str
    now: str


class Effects(NamedTuple):
    """No event changes its day, but a day may change its date."""

    today: str
    entries: int  # in the journal
    redated: int
    examples: list[Redated]  # today, the first and last entries that change, and what is yet to come


def draft_after(
    campaign: Campaign, edits: Iterable[CalendarEdit] = (), origin: ImportedCalendar | None = None
) -> CalendarDraft:
    """Return the calendar in use, or the `origin` if one is given, with the edits applied in order."""
    if origin and is_in_use(campaign, origin.calendar):
        draft = CalendarDraft(origin.calendar, today_in(campaign, origin.calendar))
    elif origin:
        draft = CalendarDraft(origin.calendar, origin.today)
    else:
        draft = CalendarDraft(campaign.almanac.calendar, campaign.almanac.date(campaign.day))
    return reduce(apply_edit, edits, draft)


def _import_notes(turn: Turn, origin: ImportedCalendar, again: bool) -> None:
    """Import the notes of a calendar that was edited before use, so its months may have moved."""
    calendar = turn.campaign.almanac.calendar
    months = match_months(origin.calendar, calendar)
    notes, lost = [], []
    for note in origin.notes:
        if note.date.month in months:
            date = nearest_date(calendar, replace(note.date, month=months[note.date.month]))
            notes.append(replace(note, date=date))
        else:
            lost.append(note.text[:40])
    import_notes(turn, notes, again)
    for warning in origin.warnings:
        turn.warn(warning)
    if lost:
        turn.warn(f"These notes were in a deleted month, and are left out: {first_few(lost)}.")


def _effects(turn: Turn, old: Almanac) -> Effects:
    campaign, new = turn.campaign, turn.campaign.almanac

    @cache
    def moves(day: int) -> bool:
        return old.text(day) != new.text(day)

    def example(what: str, day: int) -> Redated:
        return Redated(what, old.text(day), new.text(day))

    entries, changed = 0, []
    for entry in turn.past():
        entries += 1
        if moves(day := entry.dated):
            changed.append((entry.text, day))
    named = [("Today", campaign.day)]
    named += [(campaign.render(text), day) for text, day in dict.fromkeys(changed[-1:] + changed[:1])]
    for hunt in campaign.all(Hunt):
        if hunt.in_progress:
            named.append((f"The Save of {campaign.require(Party, hunt.party).name}", hunt.due))
    for reminder in campaign.all(Reminder):
        if reminder.repeat.kind == "once" and reminder.day > campaign.day and not reminder.retired:
            named.append((f"Reminder: {campaign.render(reminder_text(campaign, reminder))}", reminder.day))
    return Effects(
        new.text(campaign.day),
        entries,
        len(changed),
        [example(what, day) for what, day in named if moves(day)],
    )


def edit_calendar(
    turn: Turn, edits: Sequence[CalendarEdit], origin: ImportedCalendar | None = None
) -> Effects:
    """Save the edited calendar, and return what that changes."""
    campaign, old = turn.campaign, turn.campaign.almanac
    draft = draft_after(campaign, edits, origin)
    almanac = Almanac.anchored(draft.calendar, draft.today, campaign.day)
    same_calendar = origin is None or is_in_use(campaign, origin.calendar)
    put_calendar(turn, almanac)
    if same_calendar and turn.changes:
        update_references(turn, old)
    if origin:
        _import_notes(turn, origin, same_calendar)
    if turn.changes:
        name, today = escape_refs(draft.calendar.name), escape_refs(almanac.text(campaign.day))
        turn.say("calendar", f"Calendar {name} edited: today is {today}")
    if draft.lost:
        turn.warn(f"Deleted with its month: {first_few(draft.lost)}.")
    warn_of_missing_names(turn)
    return _effects(turn, old)
