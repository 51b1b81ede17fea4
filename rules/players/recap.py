"""A party's story. It is told from their own records, never from the GM's journal lines."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rules.derived.order import FOREVER
from rules.players.journeys import journey_passage, journey_steps
from rules.players.news import chase_text, note_step, raid_steps, regrouping_step, repeated, take_steps
from rules.players.party_knowledge import D, PartyKnowledge
from rules.players.recap_period import Spell
from rules.players.searches import forage_passage, hunt_passage, hunt_steps
from rules.players.view import Passage, Story, StoryStep
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Note, Raid
from rules.world.inheritance import regroupings
from rules.world.reminders import reminders_between

_DAY = attrgetter("day")
_TOLD_EACH_TIME = 3  # a reminder that falls more often has one passage
_MOST_REMINDER_STEPS = 20_000  # past this, a reminder has one step however often it falls


class Told(NamedTuple):
    passages: Sequence[StoryStep]
    steps: Sequence[StoryStep]
    turn: int = 0  # within its day: a party's founding comes first, and what goes on past the day last


def _outing_told(outing: Hunt | Journey, passage: StoryStep, steps: Sequence[StoryStep]) -> Told:
    return Told([passage], steps, int(outing.span[1] > passage.day))


def _deeds(eyes: PartyKnowledge, spell: Spell, kind: type[D]) -> list[D]:
    """Those of the spell's days, and those entered late in its evening."""
    found = {record.id: record for record in eyes.deeds(kind, spell.first)}
    for entered in spell.entered(kind):
        record = None if entered.id in found else eyes.past.get(kind, entered.id)
        if (
            record
            and not record.retired
            and eyes.party.id in record.party_ids
            and record.span[1] < spell.first
        ):
            found[record.id] = record
    return sorted(found.values(), key=lambda record: (record.span[0], record.id))


def _outing(hunt: Hunt) -> tuple[int, ...]:
    """One search of a forage may have been amended to another quarry."""
    return hunt.forage or hunt.id, hunt.creature, hunt.region


def _searches(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    for _, outing in groupby(_deeds(eyes, spell, Hunt), _outing):
        hunts, steps = [], []
        for hunt in outing:
            if held := [step for step in hunt_steps(eyes, hunt) if spell.holds(hunt, step.day)]:
                hunts.append(hunt)
                steps += held
        if steps:
            start = steps[0].day
            text = forage_passage(eyes, hunts) if len(hunts) > 1 else hunt_passage(eyes, hunts[0], start)
            yield _outing_told(hunts[-1], StoryStep(start, text), steps)


def _chases(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    entered = {chase.id for chase in spell.entered(Chase)}
    for chase in _deeds(eyes, spell, Chase):
        if chase.id in entered or spell.holds(chase, chase.day):
            told = [StoryStep(chase.day, chase_text(eyes, chase))]
            yield Told(told, [] if chase.in_progress else told)


def _takes(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    for fact in _deeds(eyes, spell, PopulationFact):
        if spell.holds(fact, fact.day):
            told = list(take_steps(eyes, fact))
            yield Told(told, told)


def _raids(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    entered = {raid.id for raid in spell.entered(Raid)}
    for raid in eyes.raids():
        steps = raid_steps(eyes, raid)
        told = [step for step in steps if spell.holds(raid, step.day)]
        if not told and raid.id in entered:  # an old one, made public in this evening
            told = steps
        yield Told(told, told)


def _journeys_and_notes(eyes: PartyKnowledge, spell: Spell) -> tuple[list[Told], Told]:
    """An encounter on the road is kept as a note, and told in its journey's passage."""
    entered = {note.id: note.day for note in spell.entered(Note)}
    readable = eyes.notes(min([spell.first, *entered.values()]))
    notes = [note for note in readable if note.id in entered or spell.holds(note, note.day)]
    encounters = [note for note in notes if note.table and eyes.party.id in note.parties]
    journeys, on_the_road = [], set()
    for journey in _deeds(eyes, spell, Journey):
        first, last = journey.span
        met = encounters[bisect_right(encounters, first, key=_DAY) : bisect_right(encounters, last, key=_DAY)]
        steps = [step for step in journey_steps(eyes, journey) if spell.holds(journey, step.day)]
        days = [each.day for each in steps] + [note.day for note in met]
        if journey.ended is None and spell.first < eyes.today:
            days.append(eyes.today)
        if days:
            on_the_road |= {note.id for note in met}
            passage = StoryStep(min(days), journey_passage(eyes, journey, min(days), met))
            journeys.append(_outing_told(journey, passage, steps))
    passages = [note_step(eyes, note) for note in notes if note.id not in on_the_road]
    return journeys, Told(passages, [note_step(eyes, note) for note in notes])


def _regroupings(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    for each in regroupings(eyes.world.now):
        if eyes.party.id in (each.source, each.heir) and spell.holds(each, each.day):
            told = [regrouping_step(eyes, each)]
            yield Told(told, told, -1 if eyes.party.id == each.heir and not each.merged else 0)


def _reminders(eyes: PartyKnowledge, spell: Spell) -> Iterator[Told]:
    falls = reminders_between(eyes.world, max(spell.first, 0), eyes.today, public=True)
    too_many = sum(len(fall.days) for fall in falls) > _MOST_REMINDER_STEPS
    for fall in falls:
        often = len(fall.days) > _TOLD_EACH_TIME
        if often and too_many:
            steps = [repeated(eyes, fall)]
        else:
            steps = [StoryStep(day, fall.reminder.text) for day in fall.days]
        yield Told([repeated(eyes, fall)] if often else steps, steps)


def story(eyes: PartyKnowledge, spell: Spell) -> Story:
    journeys, notes = _journeys_and_notes(eyes, spell)
    deeds = [
        each for tell in (_searches, _chases, _takes, _regroupings, _raids) for each in tell(eyes, spell)
    ]
    told = [*journeys, *deeds, notes, *_reminders(eyes, spell)]
    in_turn = sorted(told, key=attrgetter("turn"))
    passages = sorted((passage for each in in_turn for passage in each.passages), key=_DAY)
    return Story(
        eyes.party.name,
        None if spell.first == -FOREVER else eyes.day(spell.first),
        eyes.day(eyes.today),
        tuple(Passage(eyes.day(day), text) for day, text in passages),
        tuple(sorted((step for each in told for step in each.steps), key=_DAY)),
    )


def nothing_yet(eyes: PartyKnowledge, spell: Spell, told: Story) -> bool:
    """Whether no day has passed in the spell, and it has only that day's reminders to tell of."""
    reminders = sum(len(each.passages) for each in _reminders(eyes, spell))
    return spell.first == eyes.today and len(told.passages) == reminders
