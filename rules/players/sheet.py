"""What a party knows, gathered from all that it has done."""

from collections.abc import Iterable, Iterator, Sequence

from rules.base.text import name_order
from rules.chase.quarries import animal_of
from rules.encounters.creatures_met import creatures_named
from rules.map.atlas import Atlas
from rules.players.journeys import heading
from rules.players.news import raid_steps
from rules.players.party_knowledge import PartyKnowledge
from rules.players.party_map import known_places
from rules.players.searches import lesson, quarry
from rules.players.view import Held, Knowledge, KnownLair, Lesson, Meeting, Passage, Supply
from rules.records.chase import Chase
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Fate, Hunt
from rules.records.world import Creature, Note, Region
from rules.supplies.levels import levels
from rules.travel.journeys import journey_of
from rules.travel.lairs import lair_label
from rules.world.members import all_facts
from rules.world.places import map_in_use
from rules.world.reminders import reminders_between
from rules.world.takes import captives


def _sightings(eyes: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[tuple[str, int, int]]:
    """The creature's name, the day and the region. Tracks and lairs are no meeting."""
    for hunt in hunts:
        if hunt.saves and hunt.saves[-1].found:
            yield eyes.name(Creature, hunt.creature), hunt.saves[-1].day, hunt.region
    for chase in eyes.memories(Chase):
        if chase.strike:
            creature = chase.creature or chase.game
            name = eyes.name(Creature, creature) if creature else animal_of(chase.strike)
            yield name, chase.day, chase.region
    added = eyes.past.index().edit_days(Creature)
    for note in eyes.notes():
        for met, _ in creatures_named(eyes.world, note.text) if note.table else ():
            if added[met.id][0] <= eyes.today:
                yield met.name, note.day, note.region
    for fact in eyes.memories(PopulationFact):
        if fact.takes:
            yield eyes.name(Creature, fact.creature), fact.day, fact.region


def _meetings(eyes: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[Meeting]:
    seen: dict[str, list[tuple[int, int]]] = {}
    for name, day, region in _sightings(eyes, hunts):
        seen.setdefault(name, []).append((day, region))
    for name in sorted(seen, key=name_order):
        days, regions = zip(*sorted(seen[name]), strict=True)
        places = tuple(eyes.name(Region, region) for region in dict.fromkeys(regions) if region)
        yield Meeting(name, places, eyes.day(days[0]), eyes.day(days[-1]))


def _encounters(eyes: PartyKnowledge, hunts: Sequence[Hunt], notes: Sequence[Note]) -> Iterator[Passage]:
    came = [
        (save.day, save.encounter, hunt.region) for hunt in hunts for save in hunt.saves if save.encounter
    ]
    came += [(note.day, note.text, note.region) for note in notes if note.table]
    for day, text, region in sorted(came):
        yield Passage(eyes.day(day), f"{text} ({eyes.name(Region, region)})" if region else text)


def _lessons(eyes: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[Lesson]:
    """Each on the last day that they learned it."""
    days = {
        (hunt.creature, hunt.region, why): hunt.saves[-1].day
        for hunt in hunts
        if hunt.saves and (why := lesson(hunt.saves[-1]))
    }
    for (creature, region, why), day in sorted(days.items(), key=lambda item: item[1]):
        yield Lesson(eyes.day(day), eyes.name(Creature, creature), eyes.name(Region, region), why)


def _captives(eyes: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[Held]:
    """Only what they ever caught is looked up, since each creature's whole history must be read."""
    caught = {hunt.creature for hunt in hunts if hunt.fate is Fate.CAPTURED}
    caught |= {fact.creature for fact in eyes.memories(PopulationFact) if fact.effect is Effect.CAPTURE}
    for creature in sorted(caught, key=lambda each: name_order(eyes.name(Creature, each))):
        for held in captives(eyes.world, eyes.past, creature, eyes.party.id):
            yield Held(held.creature.name, held.number)


def _names(eyes: PartyKnowledge, creatures: Iterable[int]) -> tuple[str, ...]:
    return tuple(sorted((eyes.name(Creature, creature) for creature in creatures), key=name_order))


def _doing(eyes: PartyKnowledge, hunts: Sequence[Hunt]) -> str:
    """It does not say when the Save falls due, as that would tell how rare the creature is."""
    if journey := journey_of(eyes.world.now, eyes.party.id):
        return f"On {eyes.day(journey.started).date} they set out {heading(eyes, journey)}"
    out = (hunt for hunt in hunts if hunt.in_progress and hunt.party == eyes.party.id)
    return ". ".join(f"Out after {quarry(eyes, hunt)} since {eyes.day(hunt.started).date}" for hunt in out)


def sheet(eyes: PartyKnowledge) -> Knowledge:
    world, party, today = eyes.world, eyes.party, eyes.today
    hunts = eyes.memories(Hunt)
    notes = eyes.notes()
    place = eyes.place
    raids = sorted(step for raid in eyes.raids() for step in raid_steps(eyes, raid))
    fallen = sorted(
        (fall.days[-1], fall.reminder.text) for fall in reminders_between(world, 0, today, public=True)
    )
    return Knowledge(
        party=party.name,
        day=eyes.day(today),
        weekday=world.almanac.weekday(today) or "",
        season=world.almanac.season(today) or "",
        weather=eyes.weather(today),
        region=eyes.name(Region, place.region) if place.region else "",
        hex=Atlas(world).label(place.hex) if place.hex else "",
        by_hexes=map_in_use(world),
        doing=_doing(eyes, hunts),
        creatures=tuple(_meetings(eyes, hunts)),
        encounters=tuple(_encounters(eyes, hunts, notes)),
        places=tuple(known_places(eyes)),
        lairs=tuple(
            KnownLair(
                eyes.name(Creature, creature),
                eyes.name(Region, region),
                lair_label(world, party, creature, region),
            )
            for creature, region in party.known_lairs
        ),
        facts=_names(eyes, all_facts(world, party)),
        local_knowledge=_names(eyes, party.knows),
        bait=_names(eyes, party.bait),
        captives=tuple(_captives(eyes, hunts)),
        supplies=tuple(Supply(each.name, each.amount, each.days_left) for each in levels(world, party.id)),
        lessons=tuple(_lessons(eyes, hunts)),
        raids=tuple(Passage(eyes.day(day), text) for day, text in raids),
        notes=tuple(Passage(eyes.day(note.day), note.text) for note in notes if not note.table),
        reminders=tuple(Passage(eyes.day(day), text) for day, text in fallen),
    )
