"""All that players may be shown. These types hold no record and no id, so they have no place for a secret."""

from typing import NamedTuple

from rules.hexes.picture import Picture


class Day(NamedTuple):
    number: int
    date: str


class StoryStep(NamedTuple):
    day: int
    text: str


class Passage(NamedTuple):
    """One deed from setting out to its outcome, or one piece of news."""

    day: Day
    text: str


class Story(NamedTuple):
    party: str
    since: Day | None  # None is the whole campaign
    until: Day
    passages: tuple[Passage, ...]
    steps: tuple[StoryStep, ...]
    last_evening: "Story | None" = None  # where this evening has only just begun
    weather: tuple[StoryStep, ...] = ()  # where they were, on the days of their own deeds


class Meeting(NamedTuple):
    creature: str
    regions: tuple[str, ...]
    first: Day
    last: Day


class KnownLair(NamedTuple):
    creature: str
    region: str
    hex: str = ""


class Supply(NamedTuple):
    name: str
    amount: int
    days_left: int | None  # None if it is not used daily


class KnownPlace(NamedTuple):
    hex: str
    name: str
    text: str
    visited: bool


class Held(NamedTuple):
    creature: str
    number: int


class Lesson(NamedTuple):
    """Why a search failed."""

    day: Day
    creature: str
    region: str
    reason: str


class Knowledge(NamedTuple):
    party: str
    day: Day
    weekday: str
    season: str
    weather: str
    region: str
    hex: str
    by_hexes: bool  # false if the campaign has never used its map, so hexes are not shown
    doing: str
    creatures: tuple[Meeting, ...]
    encounters: tuple[Passage, ...]
    places: tuple[KnownPlace, ...]
    lairs: tuple[KnownLair, ...]
    facts: tuple[str, ...]  # these three hold creatures
    local_knowledge: tuple[str, ...]
    bait: tuple[str, ...]
    captives: tuple[Held, ...]
    supplies: tuple[Supply, ...]
    lessons: tuple[Lesson, ...]
    raids: tuple[Passage, ...]
    notes: tuple[Passage, ...]
    reminders: tuple[Passage, ...]  # each on the last day that it fell


class View(NamedTuple):
    """What the players' screen shows."""

    story: Story
    sheet: Knowledge
    map: Picture | None  # None where they have seen no hex
