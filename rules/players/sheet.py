"""What a party knows, gathered from all that it has done."""

from collections.abc import Iterable, Iterator, Sequence

from rules.base.text import name_order
from rules.chase.quarries import animal_of
from rules.encounters.creatures_met import CreatureNames
from rules.map.atlas import Atlas
from rules.players.journeys import heading
from rules.players.news import raid_steps
from rules.players.party_knowledge import PartyKnowledge
from rules.players.party_map import known_places
from rules.players.searches import known_reason, target_text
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


def _sightings(
    known: PartyKnowledge, hunts: Sequence[Hunt], notes: Sequence[Note]
) -> Iterator[tuple[str, int, int]]:
    """Yield the creature's name, day and region of each meeting. Tracks and lairs do not count."""
    for hunt in hunts:
        if hunt.saves and hunt.saves[-1].found:
            yield known.name(Creature, hunt.creature), hunt.saves[-1].day, hunt.region
    for chase in known.inherited_records(Chase):
        if chase.strike:
            creature = chase.creature or chase.game
            name = known.name(Creature, creature) if creature else animal_of(chase.strike)
            yield name, chase.day, chase.region
    if encounters := _encounters(hunts, notes):
        added, names = known.past.index().edit_days(Creature), CreatureNames(known.world)
        for day, text, region in encounters:
            for met, _ in names.find(text):
                if added[met.id][0] <= known.today:
                    yield met.name, day, region
    for fact in known.inherited_records(PopulationFact):
        if fact.takes:
            yield known.name(Creature, fact.creature), fact.day, fact.region


def _meetings(known: PartyKnowledge, hunts: Sequence[Hunt], notes: Sequence[Note]) -> Iterator[Meeting]:
    seen: dict[str, list[tuple[int, int]]] = {}
    for name, day, region in _sightings(known, hunts, notes):
        seen.setdefault(name, []).append((day, region))
    for name in sorted(seen, key=name_order):
        days, regions = zip(*sorted(seen[name]), strict=True)
        places = tuple(known.name(Region, region) for region in dict.fromkeys(regions) if region)
        yield Meeting(name, places, known.day(days[0]), known.day(days[-1]))


def _encounters(hunts: Sequence[Hunt], notes: Sequence[Note]) -> list[tuple[int, str, int]]:
    """Return the day, text and region of each encounter, after a fumble or on the road. Earliest first."""
    came = [
        (save.day, save.encounter, hunt.region) for hunt in hunts for save in hunt.saves if save.encounter
    ]
    return sorted(came + [(note.day, note.text, note.region) for note in notes if note.table])


def _lessons(known: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[Lesson]:
    """Yield each reason for a failure, on the last day that the party learned it."""
    days = {
        (hunt.creature, hunt.region, why): hunt.saves[-1].day
        for hunt in hunts
        if hunt.saves and (why := known_reason(hunt.saves[-1]))
    }
    for (creature, region, why), day in sorted(days.items(), key=lambda item: item[1]):
        yield Lesson(known.day(day), known.name(Creature, creature), known.name(Region, region), why)


def _captives(known: PartyKnowledge, hunts: Sequence[Hunt]) -> Iterator[Held]:
    """Yield the party's captives. Only creatures that it has caught are looked up, as each lookup is slow."""
    caught = {hunt.creature for hunt in hunts if hunt.fate is Fate.CAPTURED}
    caught |= {
        fact.creature for fact in known.inherited_records(PopulationFact) if fact.effect is Effect.CAPTURE
    }
    for creature in sorted(caught, key=lambda each: name_order(known.name(Creature, each))):
        for held in captives(known.world, creature, known.party.id):
            yield Held(held.creature.name, held.number)


def _names(known: PartyKnowledge, creatures: Iterable[int]) -> tuple[str, ...]:
    return tuple(sorted((known.name(Creature, creature) for creature in creatures), key=name_order))


def _doing(known: PartyKnowledge, hunts: Sequence[Hunt]) -> str:
    """Return what the party is doing.

    The Save's day is left out, since it would reveal the creature's rarity.
    """
    if journey := journey_of(known.world.now, known.party.id):
        return f"On {known.day(journey.started).date} they set out {heading(known, journey)}"
    out = (hunt for hunt in hunts if hunt.in_progress and hunt.party == known.party.id)
    told = (f"Out after {target_text(known, hunt)} since {known.day(hunt.started).date}" for hunt in out)
    return ". ".join(dict.fromkeys(told))


def sheet(known: PartyKnowledge) -> Knowledge:
    """Return all that a party knows on its day."""
    world, party, today = known.world, known.party, known.today
    hunts = known.inherited_records(Hunt)
    notes = known.notes()
    place = known.place
    raids = sorted(step for raid in known.raids() for step in raid_steps(known, raid))
    fallen = sorted(
        (fall.days[-1], fall.reminder.text) for fall in reminders_between(world, 0, today, public=True)
    )
    return Knowledge(
        party=party.name,
        day=known.day(today),
        weekday=world.almanac.weekday(today) or "",
        season=world.almanac.season(today) or "",
        weather=known.weather(today),
        region=known.name(Region, place.region) if place.region else "",
        hex=Atlas(world).label(place.hex) if place.hex else "",
        by_hexes=map_in_use(world),
        doing=_doing(known, hunts),
        creatures=tuple(_meetings(known, hunts, notes)),
        encounters=tuple(
            Passage(known.day(day), f"{text} ({known.name(Region, region)})" if region else text)
            for day, text, region in _encounters(hunts, notes)
        ),
        places=tuple(known_places(known)),
        lairs=tuple(
            KnownLair(
                known.name(Creature, creature),
                known.name(Region, region),
                lair_label(world, party, creature, region),
            )
            for creature, region in party.known_lairs
        ),
        facts=_names(known, all_facts(world, party)),
        local_knowledge=_names(known, party.knows),
        bait=_names(known, party.bait),
        captives=tuple(_captives(known, hunts)),
        supplies=tuple(Supply(each.name, each.amount, each.days_left) for each in levels(world, party.id)),
        lessons=tuple(_lessons(known, hunts)),
        raids=tuple(Passage(known.day(day), text) for day, text in raids),
        notes=tuple(Passage(known.day(note.day), note.text) for note in notes if not note.table),
        reminders=tuple(Passage(known.day(day), text) for day, text in fallen),
    )
