"""The one list of what is derived: which facts each record gives, and which state each subject has."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from rules.base.record import Dated, Named, Record
from rules.derived import clocks, detachments, hunters, parties, places, population_facts, raids, supplies
from rules.derived.edits import Edit, EditedRecord, dated_parts, subject_for
from rules.derived.order import BEGINNING, Fact
from rules.derived.populations import Population
from rules.derived.state import SHARED, DerivedState
from rules.records.chase import Chase, Hunter
from rules.records.conditions import Condition, Lasting, WeatherSetting
from rules.records.groups import PartyChange
from rules.records.kinds import KINDS
from rules.records.map import Site
from rules.records.populations import PopulationFact
from rules.records.rulings import Rulings
from rules.records.schedule import Tick
from rules.records.search import Hunt
from rules.records.supplies import SupplyChange
from rules.records.travel import HexStep, Journey, Reveal
from rules.records.world import CalendarInUse, Creature, Party, Raid, Region

# Every type of value that a Fact may hold.
AnyFact = (
    Edit
    | PopulationFact
    | Raid
    | Tick
    | Condition
    | WeatherSetting
    | parties.LairFound
    | hunters.Reward
    | PartyChange
    | Journey
    | Reveal
    | places.Moved
    | places.SetOut
    | places.Resumed
    | places.MapUse
    | detachments.Detachment
    | supplies.Kill
    | SupplyChange
)

# The kinds whose records may change by facts that are not filed under the record's own tag.
CHANGED_BY_OTHERS = (Party, Hunter)

RENAMES = "renames"
CALENDARS = "calendars"  # the edits that have changed or replaced the calendar
QUARRY_LINKS = "quarry links"  # the edits that have made a creature a quarry of the chase


def _facts_of_lasting(record: Lasting) -> Iterator[Fact]:
    yield Fact("conditions", record.day, record)


_SOURCES: dict[type[Record], list[Callable[[Any], Iterable[Fact]]]] = {
    Hunt: [
        population_facts.facts_of_hunt,
        parties.facts_of_hunt,
        places.facts_of_hunt,
        detachments.facts_of_hunt,
        supplies.facts_of_hunt,
    ],
    Chase: [population_facts.facts_of_chase, hunters.facts_of_chase, supplies.facts_of_chase],
    PopulationFact: [population_facts.facts_of_record, supplies.facts_of_population_record],
    PartyChange: [
        parties.facts_of_change,
        places.facts_of_change,
        hunters.facts_of_change,
        supplies.facts_of_party_change,
    ],
    SupplyChange: [supplies.facts_of_supply_change],
    Journey: [places.facts_of_journey],
    Reveal: [places.facts_of_reveal],
    Raid: [raids.facts_of_raid],
    Tick: [clocks.facts_of_tick],
    Condition: [_facts_of_lasting],
    WeatherSetting: [_facts_of_lasting],
}

# By the part of the subject before any colon. Any other subject that has a state is an EditedRecord.
_STATES: dict[str, type[DerivedState]] = {
    "creature": Population,
    "topic": clocks.TopicState,
    raids.RAIDS: raids.LongestRaid,
    "hunter": hunters.HunterState,
    parties.PARTIES: parties.Parties,
    places.PLACES: places.Whereabouts,
    detachments.DETACHMENTS: detachments.Detachments,
    supplies.SUPPLIES: supplies.Supplies,
}


def gives_facts(kind: type[Record]) -> bool:
    return kind in _SOURCES or kind is HexStep


def facts_of(record: Dated | None) -> list[Fact]:
    """Return the facts that a record gives. One that is struck out gives none."""
    if record is None or record.retired:
        return []
    return [fact for source in _SOURCES.get(type(record), ()) for fact in source(record)]


def facts_of_edit(edit: Edit, day: int) -> Iterator[Fact]:
    """Yield the facts that an edit gives, under each subject that it affects."""
    record = edit.after or edit.before
    assert record
    if isinstance(record, Named | Site) and edit.changes("name"):
        yield Fact(RENAMES, BEGINNING, edit)
    if isinstance(edit.before, CalendarInUse):
        yield Fact(CALENDARS, day, edit)
    if not record.dated_edits:
        return
    for when, part in dated_parts(edit, day):
        if isinstance(record, Rulings):
            yield Fact(SHARED, when, part)
        else:
            yield Fact(subject_of(type(record), record.key), when, part)
        if isinstance(record, Region) and part.changes("retired"):
            yield Fact(SHARED, when, part)  # nothing regrows in a retired region
        if supplies.bears_on_supplies(part):
            yield Fact(supplies.SUPPLIES, when, part)
    if isinstance(record, Hunter) and record.is_specialist:
        yield Fact(hunters.SPECIALISTS, BEGINNING, edit)
    if places.bears_on_places(edit):
        yield Fact(places.PLACES, day, edit)
    if isinstance(record, Creature) and record.quarry and (edit.before is None or edit.changes("quarry")):
        yield Fact(QUARRY_LINKS, BEGINNING, edit)


def subject_of(kind: type[Record], key: Hashable) -> str:
    """Return the subject whose state holds a record with dated edits."""
    return parties.PARTIES if kind is Party else subject_for(kind, key)


def new_state(subject: str) -> DerivedState:
    """Return a subject's state before any fact."""
    start = state_type(subject)
    return start() if start else EditedRecord(subject)


def state_type(subject: str) -> type[DerivedState] | None:
    """Return the type of a subject's state, or None if it is a plain edited record or has no state."""
    return _STATES.get(subject.partition(":")[0])


def is_cached(subject: str) -> bool:
    """Tell whether a subject's state gives records that the campaign holds for the world's day."""
    prefix = subject.partition(":")[0]
    return subject == parties.PARTIES or (prefix in KINDS and KINDS[prefix].dated_edits)
