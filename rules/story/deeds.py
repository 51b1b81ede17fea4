"""The one list of what counts as story. Each kind of record says here which deeds it tells of.

Today, histories, the month, evenings, the chronicle and the vault all read it. A deed is worded from its
record as that now stands, so a correction reaches every one of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from rules.base.record import Dated, escape_refs, ref
from rules.base.text import plural
from rules.records.chase import Chase, Event
from rules.records.groups import ChangeKind, PartyChange
from rules.records.populations import Effect, PopulationFact
from rules.records.schedule import RaidKind, Tick
from rules.records.search import Hunt, save_step
from rules.records.story import Topic
from rules.records.supplies import SupplyChange, SupplyEffect
from rules.records.travel import Journey, Reveal
from rules.records.world import Creature, Note, Party, Raid, Region
from rules.search.outcome import fate_text, hunt_text, learned_text
from rules.state.campaign import World
from rules.supplies.changes import supply_change_text
from rules.world.inheritance import regrouping_text
from rules.world.members import loss_or_gain_text
from rules.world.populations import ransom_text
from rules.world.raids import raid_summary


class Deed(NamedTuple):
    """One line of the story."""

    day: int
    text: str  # journal text
    record: Dated
    step: str = ""  # which of the record's `steps` places it within its day and its evening
    minor: bool = False  # routine, such as a search that found nothing. It is left out where room is short


def _of_hunt(world: World, hunt: Hunt) -> Iterator[Deed]:
    if not hunt.reached:
        return
    last = hunt.saves[-1] if hunt.saves else None
    if hunt.fate and hunt.ended is not None:
        yield Deed(hunt.ended, fate_text(hunt), hunt, "fate")
    elif hunt.abandoned and hunt.ended is not None:
        yield Deed(hunt.ended, f"{hunt_text(hunt)}: Gave up", hunt, "end", minor=True)
    elif last:
        minor = not (last.found or last.lair or last.encounter)
        yield Deed(
            last.day, f"{hunt_text(hunt)}: {learned_text(last)}", hunt, save_step(len(hunt.saves) - 1), minor
        )
    elif hunt.started <= world.party_day(hunt.party):
        yield Deed(hunt.started, f"{hunt_text(hunt)}: set out", hunt, minor=True)


def _of_chase(world: World, chase: Chase) -> Iterator[Deed]:
    from rules.chase.outcome import hunters_text, result_text, where_text  # late, as many tables never chase

    at = f" at {ref(Event, chase.event)}" if chase.event else ""
    text = f"{hunters_text(chase)} gave chase{where_text(chase)}{at}: {result_text(chase)}"
    # An amendment may be what ends a chase, so its last roll gives its place.
    step = list(chase.rolls)[-1] if chase.strike else "end"
    yield Deed(chase.day, text, chase, step, minor=not chase.taken)


def _of_journey(world: World, journey: Journey) -> Iterator[Deed]:
    party, end = ref(Party, journey.party), journey.last_region
    if journey.ended is None:
        goal = f"for {ref(Region, journey.regions[-1])}" if journey.regions[-1] else "on a journey"
        yield Deed(journey.started, f"{party} set out {goal}", journey, minor=True)
        return
    if not end:
        text = f"{party} travelled for {plural(journey.ended - journey.started, 'day')}"
    elif end == journey.regions[0]:
        text = f"{party} travelled within {ref(Region, end)}"
    else:
        text = f"{party} came to {ref(Region, end)}"
    yield Deed(journey.ended, text, journey, "end", minor=True)


_POPULATION_DEEDS = {
    Effect.KILL: "killed {some} in {region}",
    Effect.CAPTURE: "captured {some} in {region}",
    Effect.RELEASE: "released {some} in {region}",
    Effect.SLAUGHTER: "killed {some} in captivity",
    Effect.GIFT: "gave {some} to {recipient}",
}


def _of_population(world: World, fact: PopulationFact) -> Iterator[Deed]:
    """Yield a take, arrival, release or gift. Counts, capacities and ranges are not story."""
    if fact.effect is not Effect.ARRIVAL and fact.effect not in _POPULATION_DEEDS:
        return
    creature, region = ref(Creature, fact.creature), ref(Region, fact.region)
    some = f"{fact.count:,} {creature}" if fact.count > 1 else creature
    if fact.party and fact.effect in _POPULATION_DEEDS:
        deed = _POPULATION_DEEDS[fact.effect].format(
            some=some, region=region, recipient=escape_refs(fact.recipient)
        )
        text = f"{ref(Party, fact.party)} {deed}{ransom_text(fact)}"
    elif fact.effect is Effect.GIFT:
        text = f"{some} given to {escape_refs(fact.recipient)}"
    else:
        text = f"{some} {fact.effect} in {region}"
    yield Deed(fact.day, text, fact)


def _of_party_change(world: World, change: PartyChange) -> Iterator[Deed]:
    """Yield a split, merge, gain or loss. A placing is not story."""
    if change.heir:
        yield Deed(change.day, regrouping_text(change), change)
    elif change.kind is not ChangeKind.PLACING:
        yield Deed(change.day, loss_or_gain_text(change), change, minor=bool(change.bait))


def _of_supply(world: World, change: SupplyChange) -> Iterator[Deed]:
    """Yield a gain or a spending. A count is not story."""
    if change.effect in (SupplyEffect.GAIN, SupplyEffect.SPENDING):
        yield Deed(change.day, supply_change_text(change), change, minor=not change.why)


def _of_raid(world: World, raid: Raid) -> Iterator[Deed]:
    region = ref(Region, raid.region)
    yield Deed(raid.day, raid_summary(raid) + (f": {escape_refs(raid.notes)}" if raid.notes else ""), raid)
    if raid.kind is RaidKind.BESIEGED and raid.until is not None:
        yield Deed(raid.until, f"The siege of {region} lifted", raid, "lifted")


def _of_tick(world: World, tick: Tick) -> Iterator[Deed]:
    moved = "ticked" if tick.by > 0 else "wound back"
    by = f" by {abs(tick.by)}" if abs(tick.by) > 1 else ""
    yield Deed(tick.day, f"The clock of {ref(Topic, tick.topic)} {moved}{by}", tick, minor=True)


def _of_note(world: World, note: Note) -> Iterator[Deed]:
    """Yield a note or an encounter. A prep note is about what has not happened."""
    if note.table:
        who = f" for {', '.join(ref(Party, party) for party in note.parties)}" if note.parties else ""
        where = f" in {ref(Region, note.region)}" if note.region else ""
        yield Deed(note.day, f"Encounter{who}{where}: {escape_refs(note.text)}", note, minor=True)
    elif not note.prep:
        yield Deed(note.day, escape_refs(note.text), note)


def _of_reveal(world: World, reveal: Reveal) -> Iterator[Deed]:
    """Yield a discovery or a shared map. Showing and hiding hexes is not story."""
    from rules.travel.fog import reveal_text  # late, as it loads the map

    if reveal.found or reveal.source:
        yield Deed(reveal.day, reveal_text(world, reveal), reveal)


# To add a kind, list it here. Its deeds show on the page of each thing in its `tags`.
DEEDS: dict[type[Dated], Callable[[World, Any], Iterable[Deed]]] = {
    Hunt: _of_hunt,
    Chase: _of_chase,
    Journey: _of_journey,
    PopulationFact: _of_population,
    PartyChange: _of_party_change,
    SupplyChange: _of_supply,
    Raid: _of_raid,
    Tick: _of_tick,
    Note: _of_note,
    Reveal: _of_reveal,
}


def forage_key(record: Dated) -> tuple[int, ...] | None:
    """Return what the searches of one forage share, or None for any other record."""
    if isinstance(record, Hunt) and record.forage:
        return record.forage, record.party, record.creature, record.region
    return None


def join_forages(deeds: Iterable[Deed]) -> list[Deed]:
    """Return the deeds, with the searches of each forage as one. They are given and returned in order."""
    deeds = list(deeds)
    forages: dict[tuple[int, ...], list[Hunt]] = defaultdict(list)
    for deed in deeds:
        if isinstance(deed.record, Hunt) and (key := forage_key(deed.record)):
            forages[key].append(deed.record)
    joined = []
    for deed in deeds:
        hunts = forages.get(forage_key(deed.record) or (), [])
        if len(hunts) < 2:
            joined.append(deed)
        elif deed.record is hunts[-1]:
            hunt, taken = hunts[-1], sum(each.taken for each in hunts)
            quarry = f"{ref(Creature, hunt.creature)} in {ref(Region, hunt.region)}"
            tally = f"{plural(len(hunts), 'search', 'searches')}, {taken:,} taken"
            text = f"{ref(Party, hunt.party)} foraged for {quarry}: {tally}"
            joined.append(deed._replace(text=text, minor=not taken))
    return joined


def join_ticks(deeds: Iterable[Deed]) -> list[Deed]:
    """Return the deeds, with the ticks of each clock as one. They are given and returned in order."""
    deeds = list(deeds)
    ticks: dict[int, list[Tick]] = defaultdict(list)
    for deed in deeds:
        if isinstance(deed.record, Tick) and deed.record.by > 0:
            ticks[deed.record.topic].append(deed.record)
    joined = []
    for deed in deeds:
        same = ticks[deed.record.topic] if isinstance(deed.record, Tick) and deed.record.by > 0 else []
        if len(same) < 2:
            joined.append(deed)
        elif deed.record is same[-1]:
            text = f"The clock of {ref(Topic, same[0].topic)} ticked by {sum(tick.by for tick in same)}"
            joined.append(deed._replace(text=text))
    return joined
