"""Commands for the clock and the calendar."""

import click

from rules.calendar.almanac import Almanac
from rules.calendar.typed import parse_day, parse_span
from rules.play import clock
from rules.search.hunts import due_hunts
from rules.state.days import typed_day
from saves.calendars import load_calendar
from saves.founding import use_calendar
from saves.store.ledger import Done
from tui.cli.base import Reply, Session, Texts, arg, command, many, opt, reply
from tui.features.calendar.grid import MonthGrid
from tui.features.calendar.wording import LEGEND, marks
from tui.text.phrases import date_text

calendar = click.Group("calendar", help="The calendar that names the days.")

_PARTIES = many("--party parties", "PARTY", "Move these alone, and leave the rest behind.")
_PICK = opt("--pick", "NAME", "Which calendar, if the file holds several.")


def _advanced(session: Session, done: Done[clock.Advanced]) -> Reply:
    campaign, (parties, day) = session.ledger.campaign, done.value.moved
    due = [hunt.id for hunt in due_hunts(campaign, parties)]
    passed = [{"id": each.id, "text": each.text, "days": days} for each, days in done.value.reminders]
    lines = [f"Today is day {day}: {date_text(campaign.almanac, day)}"]
    lines += [f"Stopped early, with {done.value.left:,} of the days to go."] * bool(done.value.left)
    lines += [f"Next: hunt save {hunt}" for hunt in due]
    return reply(done, lines, day=day, date=campaign.almanac.text(day), due=due, reminders=passed)


@command("advance 2w", arg("days", nargs=-1, required=True), _PARTIES)
def advance(session: Session, days: tuple[str, ...], parties: Texts) -> Reply:
    """Pass some days, a span, or the time up to a date.

    It stops early on the day that a Save falls due, or at a reminder marked to stop.
    """
    return _advanced(session, session.ledger.do(clock.advance, " ".join(days), parties or ()))


@command("next", _PARTIES)
def to_decision(session: Session, parties: Texts) -> Reply:
    """Advance to the next Save, or the next reminder marked to stop."""
    return _advanced(session, session.ledger.do(clock.advance_to_decision, parties or ()))


@command(
    'date "3 Harvest 412" --plus 40 --calendar plain',
    arg("day", nargs=-1),
    opt("--plus", "SPAN", "Days or a span to add. A negative one subtracts."),
    opt("--calendar source", "NAME|FILE", "Use this calendar, whose own today is day 0."),
    _PICK,
)
def date(
    session: Session, day: tuple[str, ...], plus: str | None, source: str | None, pick: str | None
) -> Reply:
    """Name a day, by default today."""
    if source:
        file = load_calendar(source, pick)
        almanac, when = Almanac.anchored(file.calendar, file.today, 0), 0
    else:
        campaign = session.world()
        almanac, when = campaign.almanac, campaign.day
    when = parse_day(almanac, " ".join(day), when) if day else when
    when += parse_span(almanac, plus, when) if plus else 0
    named, moons = almanac.date(when), {moon.moon: moon.phase for moon in almanac.moons(when)}
    data = {
        "year": named.year,
        "month": almanac.month_name(when),
        "day": named.day,
        "weekday": almanac.weekday(when),
    }
    more = {"elapsed": when, "date": almanac.text(when), "season": almanac.season(when), "moons": moons}
    return Reply(
        data | more,
        [f"{date_text(almanac, when)} · day {when}", *(f"{m}: {phase}" for m, phase in moons.items())],
    )


@command(
    'calendar set gregorian --today "4 May 1630"',
    arg("source", metavar="NAME|FILE"),
    _PICK,
    opt("--today", "DATE", "By default, the file's own."),
    under=calendar,
)
def set_calendar(session: Session, source: str, pick: str | None, today: str | None) -> Reply:
    """Use plain, gregorian, rokugani or a file. No event and no due day moves."""
    done = session.ledger.do(use_calendar, source, pick, today)
    campaign = session.ledger.campaign
    return reply(done, day=campaign.day, date=campaign.almanac.text(campaign.day), dropped=done.value.dropped)


@command("calendar show", arg("day", nargs=-1), under=calendar)
def show_month(session: Session, day: tuple[str, ...]) -> Reply:
    """Draw the month that holds a day, with its agenda."""
    campaign = session.world()
    almanac, when = campaign.almanac, typed_day(campaign, " ".join(day), "near")
    marked = marks(campaign, almanac.month_days(when))
    agenda = [(each, mark.text) for each in sorted(marked) for mark in marked[each] if mark.text]
    grid = MonthGrid(campaign, when, marked).lines(max(78, 7 * len(almanac.week_names(when))))
    lines = [
        almanac.month_title(when),
        *grid,
        LEGEND,
        *(f"{almanac.short(each)}: {text}" for each, text in agenda),
    ]
    data = {"month": almanac.month_title(when), "weeks": almanac.month_grid(when)}
    return Reply(data | {"agenda": [{"day": each, "text": text} for each, text in agenda]}, lines)
