"""Words for time: today's date, a month's grid, a day's agenda, and reminders."""

import re
from collections import defaultdict
from typing import NamedTuple

from rules.base import limits
from rules.calendar.almanac import Almanac
from rules.calendar.repeats import repeat_text
from rules.records.search import Hunt
from rules.records.world import Raid, Region, Reminder
from rules.search.modifiers import last_penalty_day
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign
from rules.world.reminders import falling, next_day
from tui.wording.lines import Line, Span, facts, muted, title
from tui.wording.listing import Listing

_MOONS = {"new": "●", "first quarter": "◐", "full": "○", "last quarter": "◑"}
LEGEND = "[ ] today  S Save  R raid  E penalty ends  ! reminder  ● new  ○ full moon"


class Mark(NamedTuple):
    sign: Span
    text: str


def date_text(almanac: Almanac, day: int) -> str:
    festival, weekday = almanac.festival(day), almanac.weekday(day)
    festival = None if festival == almanac.month_name(day) else festival
    # A weekday with no name of its own would read as a second count of days.
    weekday = None if re.fullmatch(r"Day \d+", weekday or "") else weekday
    return " · ".join(filter(None, (almanac.text(day), festival, weekday, almanac.season(day))))


def marks(campaign: Campaign, days: range) -> dict[int, list[Mark]]:
    found: dict[int, list[Mark]] = defaultdict(list)
    for hunt in campaign.all(Hunt):
        if hunt.afoot and hunt.due in days:
            found[hunt.due].append(Mark(Span("S", "warn"), f"Save: {campaign.tell(hunt_text(hunt))}"))
    soonest = days[0] - campaign.rulings.month_days
    for raid in campaign.all(Raid):
        if raid.day <= days[-1] and (raid.until is None or raid.until >= soonest) and not raid.retired:
            region, last = campaign.the(Region, raid.region).name, last_penalty_day(campaign, raid)
            if raid.day in days:
                found[raid.day].append(Mark(Span("R", "bad"), f"{region} {raid.kind}"))
            if last is not None and last in days:
                found[last].append(
                    Mark(Span("E", "good"), f"Last day of the -1 for {region} being {raid.kind}")
                )
    for reminder, falls in falling(campaign, days[0], days[-1]):
        for day in falls:
            found[day].append(Mark(Span("!", "key"), reminder.text))
    for day in days:
        for moon in campaign.almanac.moons(day):
            if moon.quarter:
                found[day].append(Mark(muted(_MOONS[moon.quarter]), ""))
    return found


def agenda_lines(campaign: Campaign, day: int, marked: list[Mark]) -> list[Line]:
    almanac, away = campaign.almanac, day - campaign.day
    when = (
        "today" if not away else f"{abs(away):,} day{'s' * (abs(away) > 1)} {'ahead' if away > 0 else 'ago'}"
    )
    sky = " · ".join(filter(None, (almanac.era(day), *(f"{m.moon}: {m.phase}" for m in almanac.moons(day)))))
    lines: list[Line] = [
        [title(date_text(almanac, day)), muted(f" · day {day}, {when}")],
        *[muted(sky)] * bool(sky),
    ]
    return lines + [[mark.sign, f" {mark.text}"] for mark in marked if mark.text]


def next_text(campaign: Campaign, reminder: Reminder) -> Line:
    if reminder.retired:
        return muted("retired")
    day = next_day(campaign, reminder, campaign.day, max(campaign.day, reminder.day) + limits.ADVANCE_DAYS)
    return muted("past") if day is None else campaign.almanac.short(day)


def reminders(campaign: Campaign) -> Listing:
    def soon(reminder: Reminder) -> tuple[bool, bool, int]:
        day = next_day(campaign, reminder, campaign.day, max(campaign.day, reminder.day) + limits.FORAGE_DAYS)
        return reminder.retired, day is None, -reminder.day if day is None else day

    def cells(r: Reminder) -> list[Line]:
        kind = f"{'public' if r.public else 'GM'}{', stops' if r.stop else ''}"
        return [str(r.id), next_text(campaign, r), repeat_text(r.repeat), kind, r.text]

    return Listing(
        (">No.", "Next", "Repeats", "For", "Reminder"),
        sorted(campaign.all(Reminder), key=soon),
        cells,
        "No reminders yet.",
    )


def reminder_lines(campaign: Campaign, reminder: Reminder) -> list[Line]:
    about = facts(
        ("First", campaign.almanac.short(reminder.day)),
        ("Next", next_text(campaign, reminder)),
        ("Repeats", repeat_text(reminder.repeat)),
        ("Seen by", "players too, in recaps" if reminder.public else "the GM alone"),
        ("Advance", "stops here" if reminder.stop else "reports it and goes on"),
    )
    return [title(f"Reminder {reminder.id}"), reminder.text, "", *about]
