"""A party's story, written from its own records and never from the GM's journal lines."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.base.links import without_links
from rules.base.record import Dated
from rules.derived.order import FOREVER
from rules.players.journeys import discovery_text, journey_passage, journey_steps
from rules.players.news import (
    chase_text,
    note_step,
    party_change_text,
    raid_steps,
    repeated_reminder_step,
    take_text,
)
from rules.players.party_knowledge import D, PartyKnowledge
from rules.players.recap_period import Period
from rules.players.searches import forage_passage, hunt_passage, hunt_steps
from rules.players.view import Passage, Story, StoryStep
from rules.records.chase import Chase
from rules.records.groups import PartyChange
from rules.records.populations import PopulationFact
from rules.records.search import Hunt, Stage, save_step
from rules.records.travel import Journey, Reveal
from rules.records.world import Note
from rules.world.reminders import reminders_between

_DAY = attrgetter("day")
_MOST_DAYS_OF_WEATHER = 400  # the latest, in a recap of many years
_TOLD_EACH_TIME = 3  # a reminder that falls more often has one passage
_MOST_REMINDER_STEPS = 20_000  # past this, a reminder has one step however often it falls
_WORDINGS: dict[type[Dated], Callable[[PartyKnowledge, Any], str]] = {
    Reveal: discovery_text,
    PopulationFact: take_text,
    PartyChange: party_change_text,
}


class StoryPart(NamedTuple):
    """Something that happened, as paragraphs to read and as single steps for scripts."""

    passages: Sequence[StoryStep]
    steps: Sequence[StoryStep]
    # Within its day, a party's founding is first, and an outing that lasts beyond the day is last.
    rank: int = 0


def _outing_part(outing: Hunt | Journey, passage: StoryStep, steps: Sequence[StoryStep]) -> StoryPart:
    return StoryPart([passage], steps, int(outing.span[1] > passage.day))


def own_records(known: PartyKnowledge, period: Period, kind: type[D]) -> list[D]:
    """Return the party's records of the period's days, and the older ones that were changed in it."""
    found = {record.id: record for record in known.deeds(kind, period.first)}
    for record in period.changed(kind):
        if known.party.id in record.party_ids and record.span[1] < period.first:
            found[record.id] = record
    begun = (record for record in found.values() if not period.is_later(record))
    return sorted(begun, key=lambda record: (record.span[0], record.id))


def _as_left(hunt: Hunt, period: Period) -> Hunt:
    """Return a hunt without the steps that were played in a later evening, though on the same day."""
    if not any(period.is_later(hunt, step) for step in hunt.steps):
        return hunt
    saves = tuple(
        save for place, save in enumerate(hunt.saves) if not period.is_later(hunt, save_step(place))
    )
    stage = Stage.FOUND if saves and saves[-1].found else Stage.SEARCHING
    return replace(hunt, saves=saves, stage=stage, fate=None, count=0, ended=None, abandoned=False)


def _outing(hunt: Hunt) -> tuple[int, ...]:
    """Return what groups the searches of one forage. One of them may have been amended to other game."""
    return hunt.forage or hunt.id, hunt.creature, hunt.region


def _searches(known: PartyKnowledge, period: Period) -> Iterator[StoryPart]:
    for _, outing in groupby(own_records(known, period, Hunt), _outing):
        hunts, steps = [], []
        for hunt in (_as_left(each, period) for each in outing):
            named = hunt_steps(known, hunt).items()
            if held := [step for name, step in named if period.holds(hunt, step.day, name)]:
                hunts.append(hunt)
                steps += held
        if steps:
            start = steps[0].day
            text = forage_passage(known, hunts) if len(hunts) > 1 else hunt_passage(known, hunts[0], start)
            yield _outing_part(hunts[-1], StoryStep(start, text), steps)


def _chases(known: PartyKnowledge, period: Period) -> Iterator[StoryPart]:
    for chase in own_records(known, period, Chase):
        if period.holds(chase, chase.day, "end"):
            told = [StoryStep(chase.day, chase_text(known, chase))]
            yield StoryPart(told, [] if chase.in_progress else told)


def _journeys_and_notes(known: PartyKnowledge, period: Period) -> tuple[list[StoryPart], list[StoryPart]]:
    """Return the journeys, and the notes. An encounter on the road is told in its journey's passage."""
    readable = known.notes(min([period.first, *(note.day for note in period.changed(Note))]))
    notes = [note for note in readable if period.holds(note, note.day)]
    encounters = [note for note in notes if note.table and known.party.id in note.parties]
    journeys, on_the_road = [], set[int]()
    for journey in own_records(known, period, Journey):
        first, last = (bisect_right(encounters, day, key=_DAY) for day in journey.span)
        met = encounters[first:last]
        on_the_road.update(note.id for note in met)
        named = zip(("", "end"), journey_steps(known, journey), strict=False)
        steps = [step for name, step in named if period.holds(journey, step.day, name)]
        days = [each.day for each in steps] + [note.day for note in met]
        if journey.ended is None and period.first < known.today:
            days.append(known.today)
        if days:
            passage = StoryStep(min(days), journey_passage(known, journey, min(days), met))
            journeys.append(_outing_part(journey, passage, steps))
    told = ((note, [note_step(known, note)]) for note in notes)
    return journeys, [StoryPart([] if note.id in on_the_road else steps, steps) for note, steps in told]


def _single_steps(known: PartyKnowledge, period: Period) -> Iterator[StoryPart]:
    """Yield a part for each record that happens on one day, in order, unless its wording is empty."""
    records = (record for kind in _WORDINGS for record in own_records(known, period, kind))
    for record in sorted(records, key=known.past.index().moment):
        day = record.span[0]
        if period.holds(record, day) and (text := _WORDINGS[type(record)](known, record)):
            is_founding = (
                isinstance(record, PartyChange) and record.heir == known.party.id and not record.merged
            )
            yield StoryPart([StoryStep(day, text)], [StoryStep(day, text)], -1 if is_founding else 0)


def _raids(known: PartyKnowledge, period: Period) -> Iterator[StoryPart]:
    for raid in known.raids():
        steps = zip(("", "lifted"), raid_steps(known, raid), strict=False)
        told = [step for name, step in steps if period.holds(raid, step.day, name)]
        yield StoryPart(told, told)


def _reminders(known: PartyKnowledge, period: Period) -> Iterator[StoryPart]:
    falls = reminders_between(known.world, max(period.first, 0), known.today, public=True)
    too_many = sum(len(fall.days) for fall in falls) > _MOST_REMINDER_STEPS
    for fall in falls:
        often = len(fall.days) > _TOLD_EACH_TIME
        if often and too_many:
            steps = [repeated_reminder_step(known, fall)]
        else:
            steps = [StoryStep(day, fall.reminder.text) for day in fall.days]
        yield StoryPart([repeated_reminder_step(known, fall)] if often else steps, steps)


def story(known: PartyKnowledge, period: Period) -> Story:
    """Return all that a party knows of a period, in order."""
    journeys, notes = _journeys_and_notes(known, period)
    own = [  # in the order that they have within a day
        *journeys,
        *_searches(known, period),
        *_chases(known, period),
        *_single_steps(known, period),
    ]
    # News may tell of days on which the party was not there, so it brings no weather.
    told = [*own, *_raids(known, period), *notes, *_reminders(known, period)]
    days = sorted({known.today, *(passage.day for each in own for passage in each.passages)})
    weather = (StoryStep(day, known.weather(day)) for day in days[-_MOST_DAYS_OF_WEATHER:])
    ranked = sorted(told, key=attrgetter("rank"))
    passages = sorted((passage for each in ranked for passage in each.passages), key=_DAY)
    steps = sorted((step for each in told for step in each.steps), key=_DAY)
    return Story(
        known.party.name,
        None if period.first == -FOREVER else known.day(period.first),
        known.day(known.today),
        tuple(Passage(known.day(day), without_links(text)) for day, text in passages),
        tuple(StoryStep(day, without_links(text)) for day, text in steps),
        weather=tuple(StoryStep(day, without_links(text)) for day, text in weather if text),
    )


def nothing_yet(known: PartyKnowledge, period: Period, told: Story) -> bool:
    """Tell whether no day has passed in the period, and it has only that day's reminders to tell of."""
    reminders = sum(len(each.passages) for each in _reminders(known, period))
    return period.first == known.today and len(told.passages) == reminders
