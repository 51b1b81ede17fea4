"""Commands for the clock and the calendar."""

from rules.base import limits
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import parse_day, parse_span
from rules.calendar.editing import CalendarDraft, CalendarEdit, editable_text
from rules.play import clock
from rules.play.calendar_edit import draft_after, edit_calendar
from rules.state.days import typed_day, typed_evening
from rules.world.reminders import ReminderDays
from saves.calendars import load_calendar, use_calendar
from saves.store.ledger import Done
from tui.cli.advances import advance_reply
from tui.cli.base import CommandGroup, Reply, Session, command, reply
from tui.cli.json_output import Json
from tui.cli.options import Texts, arg, flag, many, opt, switch
from tui.cli.progress import progress_bar
from tui.features.calendar.draft_wording import effect_lines
from tui.features.calendar.grid import MonthGrid
from tui.features.calendar.wording import day_marks, legend
from tui.text.advances import behind_text
from tui.text.lines import Line
from tui.text.phrases import date_text

calendar = CommandGroup("calendar", "The calendar that names the days.")

_PARTIES = many("--party parties", "PARTY", "Advance only these parties. The others stay on their own day.")
_LISTS = ("months", "week", "leap_days", "seasons", "moons", "eras")
_PICK = opt("--pick", "NAME", "Which calendar, if the file holds several.")


def _reminders_json(passed: list[ReminderDays]) -> list[Json]:
    """Return the reminders that an advance passed. Past the limit, each lists only its first ten days."""
    most = limits.LISTED_DAYS if sum(len(days) for _, days in passed) <= limits.LISTED_DAYS else 10
    return [
        {"id": each.id, "text": each.text, "days": list(days[:most]), "count": len(days)}
        for each, days in passed
    ]


def _advance_reply(session: Session, done: Done[clock.Advanced]) -> Reply:
    world, day = session.ledger.campaign, done.value.moved.day
    behind = behind_text(world, day)
    today = f"Their today is day {day}, {behind}" if behind else f"Today is day {day}"
    lines = [f"{today}: {date_text(world.almanac, day)}"]
    if done.value.left:
        lines.append(f"Stopped early, with {done.value.left:,} of the days to go.")
    date, reminders = world.almanac.text(day), _reminders_json(done.value.reminders)
    return advance_reply(session.ledger, done, [done.value], lines, day=day, date=date, reminders=reminders)


@command("advance 2w", arg("days", nargs=-1, required=True), _PARTIES)
def advance(session: Session, days: tuple[str, ...], parties: Texts) -> Reply:
    """Pass some days, a span, or the time up to a date.

    It stops early for a Save, the road, a reminder marked to stop, a scheduled item, a clock or a rival.
    """
    with progress_bar("Passing the days") as progress:
        done = session.ledger.do(clock.advance, " ".join(days), parties or (), progress)
    return _advance_reply(session, done)


@command("next", _PARTIES)
def to_decision(session: Session, parties: Texts) -> Reply:
    """Advance to the next Save, or whatever else halts an advance."""
    with progress_bar("Passing the days") as progress:
        done = session.ledger.do(clock.advance_to_decision, parties or (), progress)
    return _advance_reply(session, done)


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
    """Show the date of a day, by default today."""
    typed = " ".join(day)
    evening = None
    if source:
        file = load_calendar(source, pick)
        almanac, when = Almanac.anchored(file.calendar, file.today, 0), 0
    else:
        world = session.world()
        almanac, when = world.almanac, world.day
        evening = typed_evening(world, typed)
    if day:
        when = parse_day(almanac, typed, when) if evening is None else evening.day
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


@calendar.subcommand(
    'calendar set gregorian --today "4 May 1630"',
    arg("source", metavar="NAME|FILE"),
    _PICK,
    opt("--today", "DATE", "By default the file's own. A calendar already in use keeps today's date."),
)
def set_calendar(session: Session, source: str, pick: str | None, today: str | None) -> Reply:
    """Use plain, gregorian, rokugani or a file. No event and no due day moves."""
    done = session.ledger.do(use_calendar, source, pick, today)
    campaign = session.ledger.campaign
    left_out = [part._asdict() for part in done.value.left_out]
    return reply(done, day=campaign.day, date=campaign.almanac.text(campaign.day), left_out=left_out)


@calendar.subcommand("calendar show", arg("day", nargs=-1))
def show_month(session: Session, day: tuple[str, ...]) -> Reply:
    """Draw the month that contains a day, with its agenda."""
    world = session.world()
    almanac, when = world.almanac, typed_day(world, " ".join(day), "near")
    marked = day_marks(world, almanac.month_days(when))
    agenda = [(each, mark.text) for each in sorted(marked) for mark in marked[each] if mark.text]
    grid = MonthGrid(world, when, marked).lines(max(78, 7 * len(almanac.week_names(when))))
    lines = [
        almanac.month_title(when),
        *grid,
        legend(world),
        *(f"{almanac.short(each)}: {text}" for each, text in agenda),
    ]
    data = {"month": almanac.month_title(when), "weeks": almanac.month_grid(when)}
    return Reply(data | {"agenda": [{"day": each, "text": text} for each, text in agenda]}, lines)


def _show_parts(draft: CalendarDraft) -> Reply:
    parts = editable_text(draft)._asdict()
    lines: list[Line] = []
    for part, value in parts.items():
        if part in _LISTS:
            parts[part] = value.splitlines()
            lines += [f"{part.replace('_', ' ').capitalize()}:", *(f"  {line}" for line in parts[part])]
    return Reply({"parts": parts}, [f"{parts['name']}: today is {parts['today']}", *lines])


@calendar.subcommand(
    'calendar edit --leap-day "Frost +1 every 4" --dry-run',
    opt("--from source", "NAME|FILE", "Start from this calendar, not the one in use."),
    _PICK,
    opt("--name", "NAME", "A new name."),
    many("--month months", "LINE", "“Thaw 30”, or “Midsummer festival”.", "\n"),
    opt("--week", "NAMES", "The weekdays, with commas between, or how many."),
    switch("weeks-restart", "Whether each month starts a new week."),
    many("--leap-day leap_days", "LINE", "“Frost +1 every 4”.", "\n"),
    many("--season seasons", "LINE", "“spring: 1 Thaw”.", "\n"),
    many("--moon moons", "LINE", "“Pale: 29.5 days, new on 1 Thaw 1”.", "\n"),
    many("--era eras", "LINE", "“After the Flood (AF): 1 Thaw 1”.", "\n"),
    opt("--year-prefix", "TEXT", "Text before every year."),
    opt("--year-suffix", "TEXT", "Text after a year whose era has no label."),
    switch("year-zero", "Whether there is a year 0."),
    opt("--today", "DATE", "By default, today keeps its date."),
    opt("--weekday", "NAME", "Today's weekday."),
    flag("--dry-run", "Say what it would change, and save nothing."),
)
def edit(session: Session, source: str | None, pick: str | None, dry_run: bool, parts: CalendarEdit) -> Reply:
    """Change parts of the calendar, or with no flags print them. A flag replaces its whole list."""
    if parts == CalendarEdit() and not source:
        return _show_parts(draft_after(session.world()))
    origin = load_calendar(source, pick) if source else None
    act = session.ledger.preview if dry_run else session.ledger.do
    done = act(edit_calendar, [parts], origin)
    effects = done.value
    return reply(
        done,
        [*effect_lines(effects), "Nothing was saved."] if dry_run else effect_lines(effects),
        date=effects.today,
        entries=effects.entries,
        redated=effects.redated,
        examples=[example._asdict() for example in effects.examples],
        left_out=[part._asdict() for part in origin.left_out] if origin else [],
    )
