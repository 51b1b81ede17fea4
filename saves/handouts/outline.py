"""A story or a sheet as headings and plain text, which Markdown, HTML and the players' screen all set out."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from rules.base.text import plural
from rules.players.view import Day, Knowledge, KnownLair, KnownPlace, Meeting, Passage, Story, Supply


class Bullet(NamedTuple):
    lead: str  # a name or a date that stands out before the text
    text: str = ""


class Chapter(NamedTuple):
    heading: str
    items: list[Bullet]


class Outline(NamedTuple):
    title: str
    opening: list[str]
    sections: list[Chapter]
    listed: bool  # its items are a list, and not paragraphs


def day_text(day: Day) -> str:
    return f"{day.date} (day {day.number})"


def story_outline(story: Story) -> Outline:
    """Return a recap with a section for each day."""
    told = story.last_evening or story
    if told.since is None:
        span = f"The whole campaign, to {told.until.date}."
    elif told.since == told.until:
        span = f"On {told.until.date}."
    else:
        span = f"From {told.since.date}, to {told.until.date}."
    opening = [f"Last evening. {span}" if story.last_evening else span]
    if not told.passages:
        opening.append("Nothing to tell yet.")
    weather = dict(told.weather)
    if today := weather.get(told.until.number):
        opening.append(f"The weather on the last day: {today}.")
    days = [
        Chapter(
            " · ".join(filter(None, (day_text(day), weather.get(day.number)))),
            [Bullet("", passage.text) for passage in passages],
        )
        for day, passages in groupby(told.passages, lambda passage: passage.day)
    ]
    return Outline(f"{story.party}: recap", opening, days, listed=False)


def date_text(sheet: Knowledge) -> str:
    return ", ".join(filter(None, (sheet.weekday, day_text(sheet.day), sheet.season, sheet.weather)))


def place_text(sheet: Knowledge) -> str:
    spot = f"hex {sheet.hex}" if sheet.hex and sheet.by_hexes else ""
    return ", ".join(filter(None, (sheet.region, spot)))


def _met(meeting: Meeting) -> Bullet:
    when = f"on {meeting.first.date}"
    if meeting.last != meeting.first:
        when = f"first {when}, last on {meeting.last.date}"
    return Bullet(meeting.creature, f"{when}, in {', '.join(meeting.regions)}" if meeting.regions else when)


def _supply(supply: Supply) -> Bullet:
    lasts = f", enough for {plural(supply.days_left, 'day')}" if supply.days_left else ""
    return Bullet(supply.name, f"{supply.amount:,}{lasts}")


def _lair(lair: KnownLair) -> Bullet:
    return Bullet(lair.creature, f"in {lair.region}, at hex {lair.hex}" if lair.hex else f"in {lair.region}")


def _dated(passages: Iterable[Passage]) -> list[Bullet]:
    return [Bullet(passage.day.date, passage.text) for passage in passages][::-1]


def _place(place: KnownPlace) -> Bullet:
    where = f"{'visited' if place.visited else 'not visited'}, hex {place.hex}"
    return Bullet(place.name or "A place", f"{where}. {place.text}" if place.text else where)


def sheet_outline(sheet: Knowledge) -> Outline:
    """Return what a party knows, in sections. Dated items are newest first."""
    opening = [f"{date_text(sheet)}."]
    if place := place_text(sheet):
        opening.append(f"In {place}.")
    if sheet.doing:
        opening.append(f"{sheet.doing}.")
    bonuses = {"Facts": sheet.facts, "Local knowledge": sheet.local_knowledge, "Bait": sheet.bait}
    lessons = [
        Bullet(f"{each.creature} in {each.region}", f"{each.reason} ({each.day.date})")
        for each in sheet.lessons
    ]
    sections = [
        Chapter("Supplies", [_supply(supply) for supply in sheet.supplies]),
        Chapter("Creatures met", [_met(meeting) for meeting in sheet.creatures]),
        Chapter("Places", [_place(place) for place in sheet.places if sheet.by_hexes]),
        Chapter("Lairs", [_lair(lair) for lair in sheet.lairs]),
        Chapter(
            "For the hunt", [Bullet(heading, ", ".join(names)) for heading, names in bonuses.items() if names]
        ),
        Chapter("Captives", [Bullet(held.creature, f"{held.number:,} held") for held in sheet.captives]),
        Chapter("Learned from failures", lessons[::-1]),
        Chapter("Notes", _dated(sheet.notes)),
        Chapter("Reminders", _dated(sheet.reminders)),
        Chapter("Raids", _dated(sheet.raids)),
        Chapter("Encounters", _dated(sheet.encounters)),
    ]
    sections = [section for section in sections if section.items]
    if not sections:
        opening.append("They have learned nothing yet.")
    return Outline(f"{sheet.party}: what they know", opening, sections, listed=True)
