"""Saving an edited calendar, and saying first what that does to the dates already written."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from rules.base.record import escape_refs
from rules.base.text import first_few, name_key
from rules.calendar.almanac import Almanac
from rules.calendar.editing import CalendarDraft, CalendarEdit, apply_edit, match_names, nearest_date
from rules.calendar.model import Calendar, Date
from rules.calendar.repeats import Repeat
from rules.calendar.words import date_key
from rules.play.settings import CalendarNote, import_notes, warn_of_lost_names
from rules.records.search import Hunt
from rules.records.world import CalendarInUse, Creature, Party, Reminder
from rules.state.campaign import Campaign
from rules.state.turn import Turn


class Origin(Protocol):
    """The built-in or imported calendar that an edit starts from, in place of the campaign's own."""

    @property
    def calendar(self) -> Calendar: ...
    @property
    def today(self) -> Date: ...
    @property
    def notes(self) -> Sequence[CalendarNote]: ...
    @property
    def dropped(self) -> Sequence[str]: ...


class _Note(NamedTuple):
    text: str
    date: Date
    repeat: Repeat
    public: bool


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
    campaign: Campaign, edits: Iterable[CalendarEdit] = (), origin: Origin | None = None
) -> CalendarDraft:
    """The calendar as it would be after each of the edits in turn."""
    if origin:
        draft = CalendarDraft(origin.calendar, origin.today)
    else:
        draft = CalendarDraft(campaign.almanac.calendar, campaign.almanac.date(campaign.day))
    return reduce(apply_edit, edits, draft)


def _renames(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    before, after = list(old), list(new)
    return {date_key(before[was]): after[now] for was, now in match_names(before, after).items()}


def _month_places(old: Calendar, new: Calendar) -> dict[int, int]:
    return match_names([month.name for month in old.months], [month.name for month in new.months])


def _follow_edit(turn: Turn, old: Almanac) -> None:
    """Creatures and reminders follow what is renamed, and a yearly or monthly reminder keeps its date."""
    campaign, new = turn.campaign, turn.campaign.almanac
    was, now = old.calendar, new.calendar
    seasons = _renames((x.name for x in was.seasons), (x.name for x in now.seasons))
    for creature in list(campaign.all(Creature)):
        renamed = (seasons.get(date_key(name), name) for name in creature.seasons)
        turn.put(replace(creature, seasons=tuple({name_key(name): name for name in renamed}.values())))
    moons = _renames((x.name for x in was.moons), (x.name for x in now.moons))
    weekdays, months = _renames(was.weekdays, now.weekdays), _month_places(was, now)
    years_on = new.year(campaign.day) - old.year(campaign.day)
    for reminder in list(campaign.all(Reminder)):
        repeat, day = reminder.repeat, reminder.day
        if repeat.kind in ("monthly", "yearly") and (date := old.date(day)).month in months:
            date = replace(date, year=date.year + years_on, month=months[date.month])
            day = new.day_of(nearest_date(now, date))
        repeat = replace(
            repeat,
            moon=moons.get(date_key(repeat.moon), repeat.moon),
            weekday=weekdays.get(date_key(repeat.weekday), repeat.weekday),
        )
        turn.put(replace(reminder, day=day, repeat=repeat))


def _bring_notes(turn: Turn, origin: Origin) -> None:
    calendar = turn.campaign.almanac.calendar
    months = _month_places(origin.calendar, calendar)
    notes = [
        _Note(x.text, nearest_date(calendar, replace(x.date, month=months[x.date.month])), x.repeat, x.public)
        for x in origin.notes
        if x.date.month in months
    ]
    import_notes(turn, notes)
    for dropped in origin.dropped:
        turn.warn(f"Not carried over: {dropped}")
    if lost := [note.text[:40] for note in origin.notes if note.date.month not in months]:
        turn.warn(f"These notes lay in a month that has gone, and are left out: {first_few(lost)}.")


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
            named.append((f"Reminder: {reminder.text}", reminder.day))
    return Effects(
        new.text(campaign.day),
        entries,
        len(changed),
        [example(what, day) for what, day in named if moves(day)],
    )


def edit_calendar(turn: Turn, edits: Sequence[CalendarEdit], origin: Origin | None = None) -> Effects:
    campaign, old = turn.campaign, turn.campaign.almanac
    draft = draft_after(campaign, edits, origin)
    almanac = Almanac.anchored(draft.calendar, draft.today, campaign.day)
    turn.put(CalendarInUse(draft.calendar, almanac.offset))
    if origin:
        _bring_notes(turn, origin)
    elif turn.changes:
        _follow_edit(turn, old)
    if turn.changes:
        name, today = escape_refs(draft.calendar.name), escape_refs(almanac.text(campaign.day))
        turn.say("calendar", f"Calendar {name} edited: today is {today}")
    if draft.lost:
        turn.warn(f"Gone with the month that held it: {first_few(draft.lost)}.")
    warn_of_lost_names(turn)
    return _effects(turn, old)
