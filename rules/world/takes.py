"""Kills, captures and arrivals outside any hunt, and what becomes of captives."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.base import limits
from rules.base.record import tag
from rules.base.refusal import Refusal, check_range, parse_int
from rules.base.text import clean_name, name_order
from rules.derived.population_facts import CAPTURES
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import WORLD, Creature, Party, Region
from rules.state.campaign import World
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.amounts import parse_amounts
from rules.world.groups import move_to_party_day
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or
from rules.world.populations import (
    check_count,
    counted_places,
    counting_facts,
    fact_text,
    is_held,
    new_fact,
    population_of,
    remaining_text,
    set_population,
)

_DONE_BY_PARTIES = (Effect.KILL, Effect.CAPTURE, Effect.RELEASE, Effect.SLAUGHTER, Effect.GIFT)


class TakeRequest(Struct, frozen=True):
    creature: str | None = None
    count: int | None = None
    region: str | None = None
    party: str | None = None
    on: str | None = None
    recipient: str | None = None  # these two are of a captive that is given away
    ransom: Sequence[str] | None = None


class Captives(NamedTuple):
    creature: Creature
    party: Party | None
    number: int
    recipient: str = ""  # who holds a unique that was given away


def _begin(turn: Turn, request: TakeRequest, what: str) -> tuple[Creature, int]:
    """Move the turn to the day asked for, and return the creature and the party."""
    party = turn.campaign.id_of(Party, request.party) if request.party else 0
    if request.party:
        move_to_party_day(turn, party, request.on, what)
    else:
        turn.move_to(played_day(turn.world, request.on, what))
    return turn.world.named(Creature, request.creature or ""), party


def named_or_only_region(world: World, creature: Creature, name: str | None) -> Region:
    """Return the region that is named, or else the creature's only one."""
    if name:
        return world.named(Region, name)
    homes = world.homes(creature)
    if len(homes) != 1:
        raise Refusal(f"Say where: name the region of {creature.name}.", field="region")
    return homes[0]


def _count(request: TakeRequest, usual: int = 1) -> int:
    return check_range(given_or(request.count, usual), 1, limits.COUNT, "The count")


def _announce_fact(turn: Turn, fact: PopulationFact, kind: str = "world", lead: str = "") -> PopulationFact:
    text = lead + fact_text(fact)
    if len(fact.regions) == 1 and fact.effect not in (Effect.COUNT, Effect.SLAUGHTER, Effect.GIFT):
        world = turn.world_on(fact.day)
        creature = world.require(Creature, fact.creature)
        if fact.takes:
            text += f": {remaining_text(world, creature, fact.region)}"
        elif creature.rarity.worldwide:
            text += f": now {world.total(creature):,} in the world"
        else:
            text += f": now {world.alive(creature, fact.region):,} there"
    turn.say(kind, text, on=fact.day, about=(tag(PopulationFact, fact.id),))
    return fact


def record_take(turn: Turn, request: TakeRequest, captured: bool = False) -> PopulationFact:
    """Record a kill or a capture.

    Its number is kept even if too few lived, since a late count may allow it.
    """
    creature, party = _begin(turn, request, "A take")
    world, count = turn.world, _count(request)
    region = named_or_only_region(world, creature, request.region)
    if world.stock(creature, region.id) is None and world.now.stock(creature, region.id) is None:
        raise Refusal(f"{creature.name} is not known in {region.name}. Set its population there first.")
    if count > (alive := world.alive(creature, region.id)):
        turn.warn(f"{f'Only {alive:,}' if alive else 'None'} lived there that day, so the count stops at 0.")
    fact = new_fact(turn, Effect.CAPTURE if captured else Effect.KILL, creature, [region.id], count)
    return _announce_fact(turn, turn.put(replace(fact, party=party)))


def record_arrival(turn: Turn, request: TakeRequest) -> PopulationFact:
    """Record that more of a creature have come to a region."""
    creature, _ = _begin(turn, request, "An arrival")
    region = named_or_only_region(turn.world, creature, request.region)
    return _announce_fact(
        turn, _arrive(turn, creature, new_fact(turn, Effect.ARRIVAL, creature, [region.id], _count(request)))
    )


def _arrive(turn: Turn, creature: Creature, fact: PopulationFact) -> PopulationFact:
    if creature.rarity is Rarity.UNIQUE and turn.world.total(creature) + fact.count > 1:
        turn.warn(f"{creature.name} is unique, so its count stays at 1.")
    elif creature.rarity is Rarity.UNIQUE and fact.effect is Effect.ARRIVAL and is_held(turn.world, creature):
        turn.warn(f"{creature.name} was held, and is now at large. Undo if that was not meant.")
    return turn.put(fact)


def captives(world: World, creature: int = 0, party: int = 0) -> list[Captives]:
    """Return all the captives, or those of one creature or one party."""
    captures = (row.value for row in world.index().timeline(CAPTURES).rows)
    caught = {fact.creature for fact in captures if isinstance(fact, PopulationFact)}
    found = []
    for number in caught & {creature} if creature else caught:
        population = population_of(world, number)
        for holder, count in sorted(population.captives.items()):
            if party in (0, holder):
                owner = world.require(Party, holder) if holder else None
                found.append(Captives(population.creature, owner, count, population.recipient))
    return sorted(found, key=lambda each: name_order(each.creature.name))


def _holder(turn: Turn, request: TakeRequest, what: str) -> Party | None:
    """Return the party that is named, or the only holder. An empty name means no party."""
    if request.party is not None:
        return turn.campaign.named(Party, request.party, retired=True) if request.party else None
    creature = turn.campaign.named(Creature, request.creature or "", retired=True)
    day = played_day(turn.campaign, request.on, what)
    holders = [each.party for each in captives(turn.world_on(day), creature.id)]
    if len(holders) > 1:
        names = " and ".join(party.name if party else "no party" for party in holders)
        field = 'party, party ""' if None in holders else "party"
        raise Refusal(f"{creature.name} is held by {names}. Say whose are meant.", field=field)
    return holders[0] if holders else None


def _held(turn: Turn, request: TakeRequest, what: str) -> tuple[Creature, int, int]:
    """Return the creature, the party that holds it, and how many are meant: by default, all."""
    holder = _holder(turn, request, what)
    party = holder.id if holder else 0
    acting = holder.name if holder and not holder.retired else None  # a retired party has no day of its own
    creature, _ = _begin(turn, replace(request, party=acting), what)
    held = population_of(turn.world, creature.id).captives.get(party, 0)
    if not held:
        whose = f" by {turn.campaign.require(Party, party).name}" if party else ""
        raise Refusal(
            f"No {creature.name} is held{whose} on {turn.dated(turn.today)}. Check the list of captives."
        )
    count = _count(request, held)
    if count > held:
        raise Refusal(
            f"Only {held:,} {creature.name} held on {turn.dated(turn.today)}. Give {held:,} or fewer."
        )
    return creature, party, count


def release_captives(turn: Turn, request: TakeRequest) -> PopulationFact:
    """Return captives to the wild."""
    creature, party, count = _held(turn, request, "A release")
    fact = new_fact(
        turn, Effect.RELEASE, creature, [named_or_only_region(turn.world, creature, request.region).id], count
    )
    return _announce_fact(turn, _arrive(turn, creature, replace(fact, party=party)))


def _captives_fact(turn: Turn, effect: Effect, request: TakeRequest, what: str) -> PopulationFact:
    """Return a fact about captives, not yet put.

    It is in the region named, or else where they were caught.
    """
    creature, party, count = _held(turn, request, what)
    captures = [fact for fact in counting_facts(turn.world, creature.id) if fact.effect is Effect.CAPTURE]
    own = [fact for fact in captures if fact.party == party] or captures  # they may have been handed over
    region = turn.world.named(Region, request.region).id if request.region else own[-1].region
    return replace(new_fact(turn, effect, creature, [region], count), party=party)


def kill_captives(turn: Turn, request: TakeRequest) -> PopulationFact:
    return _announce_fact(turn, turn.put(_captives_fact(turn, Effect.SLAUGHTER, request, "A kill")))


def _with_recipient(fact: PopulationFact, request: TakeRequest) -> PopulationFact:
    if fact.effect is not Effect.GIFT and (request.recipient is not None or request.ransom is not None):
        raise Refusal("Only a captive that is given away has a recipient or a ransom. Leave those out.")
    if request.recipient is not None:
        fact = replace(fact, recipient=clean_name(request.recipient, "recipient"))
    if request.ransom is not None:
        fact = replace(fact, ransom=parse_amounts(request.ransom))
    if fact.ransom and not fact.party:
        raise Refusal("No party holds it, so none can be paid. Leave the ransom out.", field="ransom")
    return fact


def give_captives(turn: Turn, request: TakeRequest) -> PopulationFact:
    """Give captives away. They leave the party, and do not return to the wild."""
    fact = _captives_fact(turn, Effect.GIFT, request, "A gift")
    return _announce_fact(turn, turn.put(_with_recipient(fact, request)))


def _announce(turn: Turn, fact: PopulationFact, verb: str) -> None:
    _announce_fact(turn, fact, "amend", f"{verb}: ")


POPULATION_RECORDS = Lifecycle(PopulationFact, _announce)


def _amended(turn: Turn, old: PopulationFact, request: TakeRequest, captured: bool | None) -> PopulationFact:
    campaign, new = turn.campaign, old
    if request.creature:
        new = replace(new, creature=campaign.id_of(Creature, request.creature))
    if request.region:
        new = replace(new, regions=(campaign.id_of(Region, request.region),))
    if request.party and old.effect not in _DONE_BY_PARTIES:
        raise Refusal("Only a take, or what became of captives, has a party. Leave it out.", field="party")
    if request.count is not None and old.effect not in (Effect.COUNT, Effect.ARRIVAL, *_DONE_BY_PARTIES):
        raise Refusal(f"Population record {old.id} has no count. Leave it out.", field="count")
    if request.party is not None:
        new = replace(new, party=campaign.id_of(Party, request.party) if request.party else 0)
    if request.on is not None:
        new = replace(new, day=played_day(turn.world, request.on, "It"))
    if new.party and (new.party, new.day) != (old.party, old.day):
        move_to_party_day(turn, new.party, str(new.day))  # refused if they have yet to reach that day
    if captured is not None and old.takes:
        new = replace(new, effect=Effect.CAPTURE if captured else Effect.KILL)
    creature = turn.world_on(new.day).require(Creature, new.creature)
    if new.effect is Effect.COUNT:
        places = counted_places(creature, (each for each in new.regions if each != WORLD))
        new = replace(new, count=given_or(request.count, old.count), regions=places)
        check_count(creature, new.count, new.capacity)
    elif request.count is not None:
        new = replace(new, count=_count(request))
    if not creature.rarity.worldwide and new.regions in ((), (WORLD,)):
        raise Refusal(f"{creature.name} is counted by region. Name one.", field="region")
    return _with_recipient(new, request)


def amend_fact(turn: Turn, number: int, request: TakeRequest, captured: bool | None = None) -> PopulationFact:
    """Correct a population record."""
    return amend(turn, POPULATION_RECORDS, number, lambda old: _amended(turn, old, request, captured))


def change_count(
    turn: Turn,
    creature: str,
    typed: str,
    regions: Sequence[str],
    capacity: int | None = None,
    on: str | None = None,
) -> None:
    """Apply a count as a form takes it: 8 sets it, +2 is an arrival and -2 a take."""
    text = typed.replace(",", "").replace("−", "-").strip()
    count = abs(parse_int(text, "The count"))
    if text[0] not in "+-":
        set_population(turn, creature, count, regions, capacity, on)
        return
    if capacity is not None:
        raise Refusal(
            "A capacity goes with a count, not with an arrival or a take. "
            "Remove the + or −, or remove the capacity."
        )
    day, lines, tags = str(played_day(turn.world, on, "It")), [], []
    record = record_arrival if text[0] == "+" else record_take
    for region in regions or [""]:
        tags.append(tag(PopulationFact, record(turn, TakeRequest(creature, count, region, on=day)).id))
        lines.append(turn.text)
    turn.say("world", ". ".join(lines), about=tuple(tags))
