"""Setting and reading how many of a creature live where, and the wording of that."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import Record, day_ref, escape_refs, ref, refs, tag
from rules.base.refusal import Refusal, check_range
from rules.base.text import name_key, plural, search_key
from rules.derived.edits import Edit
from rules.derived.populations import Population, month_ends
from rules.derived.state import SHARED
from rules.records.chase import hunter_names
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import WORLD, Creature, Party, Region
from rules.state.campaign import Campaign, World
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.amounts import amounts_text


class Habitats:
    """Finds the regions that a habitat means: those of that biome, the one of that name, or any."""

    def __init__(self, campaign: Campaign) -> None:
        self._regions: dict[str, list[int]] = {}
        self._near: dict[str, list[int]] = {}
        for region in campaign.active(Region):
            for word in {name_key(region.biome), name_key(region.name), "any"}:
                self._regions.setdefault(word, []).append(region.id)
                self._near.setdefault(search_key(word), []).append(region.id)

    def _matching(self, word: str) -> list[int]:
        """Return the regions of a habitat, singular or plural. An exact spelling wins over a near one."""
        forms = (word, f"{word}s", word.removesuffix("s"), word.removesuffix("es"))
        exact = [self._regions.get(form) for form in forms]
        near = [self._near.get(search_key(form)) for form in forms]
        return next(filter(None, exact + near), [])

    def regions(self, habitats: Iterable[str]) -> list[int]:
        return sorted({region for habitat in habitats for region in self._matching(name_key(habitat))})


def new_fact(
    turn: Turn, effect: Effect, creature: Creature, regions: Iterable[int], count: int = 0
) -> PopulationFact:
    """Return an unsaved population record, dated the turn's day."""
    return PopulationFact(
        id=turn.campaign.next_id(PopulationFact),
        effect=effect,
        creature=creature.id,
        day=turn.today,
        regions=tuple(regions),
        count=count,
    )


def check_count(creature: Creature, count: int, capacity: int | None = None) -> None:
    """Refuse a count or a capacity that is out of range, or above 1 for a unique."""
    check_range(count, 0, limits.COUNT, "A count")
    if creature.rarity is Rarity.UNIQUE and max(count, capacity or 0) > 1:
        raise Refusal(f"{creature.name} is unique, so only one can live. Give 1 or 0, or make it legendary.")
    check_range(capacity or 0, 0, limits.COUNT, "A capacity")


def extend_range(turn: Turn, creature: Creature, regions: Iterable[int]) -> Creature:
    """Add regions to the range of a legendary or unique creature, and return it."""
    creature = turn.world.require(Creature, creature.id)
    if creature.rarity.worldwide and (new := sorted(set(regions) - set(creature.roams))):
        turn.put(new_fact(turn, Effect.RANGE, creature, new))
    return turn.world.require(Creature, creature.id)


def counted_places(creature: Creature, regions: Iterable[int]) -> tuple[int, ...]:
    """Return the `regions` of a count that names these."""
    return (WORLD, *regions) if creature.rarity.worldwide else tuple(regions)


def ensure_stocked(turn: Turn, creature: Creature, regions: Iterable[int]) -> Creature:
    """Make a creature known in the regions. Counts that exist are left alone, so the dead stay dead."""
    stocks = turn.world.stocks(creature.id)
    if creature.rarity.worldwide and stocks:
        return extend_range(turn, creature, regions)
    if places := [place for place in counted_places(creature, regions) if place not in stocks]:
        turn.put(new_fact(turn, Effect.COUNT, creature, places, creature.rarity.default_count))
    return turn.world.require(Creature, creature.id)


def set_population(
    turn: Turn,
    creature_name: str,
    count: int,
    regions: Sequence[str],
    capacity: int | None = None,
    on: str | None = None,
) -> Creature:
    """Set a creature's count in each region, or in the world if it is legendary or unique."""
    turn.move_to(played_day(turn.world, on, "A count"))
    world = turn.world
    creature = world.named(Creature, creature_name)
    places = list(dict.fromkeys(world.named(Region, region).id for region in regions))
    if not places and not creature.roams:
        raise Refusal(f"Say where {creature.name} lives: name at least one region.")
    check_count(creature, count, capacity)
    if count and creature.rarity is Rarity.UNIQUE and world.stocks(creature.id) and not world.total(creature):
        was = "held, and is now at large" if is_held(world, creature) else "gone, and now lives again"
        turn.warn(f"{creature.name} was {was}. Undo if that was not meant.")
    fact = new_fact(turn, Effect.COUNT, creature, counted_places(creature, places), count)
    turn.put(replace(fact, capacity=capacity, fixed=capacity is not None))
    now = turn.world.require(Creature, creature.id)
    usual = creature.rarity.usual_numbers
    if count and count not in usual:
        where = "in the world" if creature.rarity.worldwide else "a region"
        turn.warn(
            f"{count:,} is unusual: {creature.rarity} creatures number {usual[0]} to {usual[-1]} {where}."
        )
    roaming = f", roaming {places_text(now.roams)}" if now.roams else ""
    turn.say("world", fact_text(fact) + roaming, about=(tag(PopulationFact, fact.id),))
    return now


def remove_population(turn: Turn, creature_name: str, regions: Sequence[str]) -> PopulationFact:
    """Record that a creature is no longer known in the regions."""
    creature = turn.world.named(Creature, creature_name)
    places = {region.id: region for region in (turn.campaign.named(Region, name) for name in regions)}
    for region in places.values():
        if turn.world.stock(creature, region.id) is None:
            raise Refusal(f"{creature.name} is not known in {region.name}. Name a region where it lives.")
    fact = turn.put(new_fact(turn, Effect.REMOVAL, creature, places))
    turn.say("world", fact_text(fact), about=(tag(PopulationFact, fact.id),))
    return fact


def places_text(regions: Sequence[int]) -> str:
    """Return a population record's regions as journal text."""
    if WORLD in regions:
        return "the world"
    if len(regions) > 6:
        return plural(len(regions), "region")
    return refs(Region, regions)


def effect_text(fact: PopulationFact) -> str:
    """Return what was done and by whom, as journal text."""
    if fact.effect is Effect.GIFT:
        giver = f" by {ref(Party, fact.party)}" if fact.party else ""
        return f"given to {escape_refs(fact.recipient)}{giver}"
    if fact.hunters:
        return f"{fact.effect} by {hunter_names(fact.hunters)}"
    return f"{fact.effect} by {ref(Party, fact.party)}" if fact.party else str(fact.effect)


def ransom_text(gift: PopulationFact) -> str:
    """Return the words that follow a gift, such as ", for 200 silver", as journal text."""
    return f", for {escape_refs(amounts_text(gift.ransom))}" if gift.ransom else ""


def fact_text(fact: PopulationFact) -> str:
    """Return a population record as journal text."""
    creature, where = ref(Creature, fact.creature), places_text(fact.regions)
    match fact.effect:
        case Effect.COUNT:
            each = "each of " if len(fact.regions) > 1 and WORLD not in fact.regions else ""
            return f"{creature} set to {fact.count:,} in {each}{where}"
        case Effect.RANGE:
            return f"{creature} now known in {where}"
        case Effect.CAPACITY:
            return f"The capacity for {creature} set to {fact.capacity:,} in {where}"
        case Effect.REMOVAL:
            return f"{creature} no longer known in {where}"
        case Effect.GIFT:
            return f"{fact.count:,} {creature} {effect_text(fact)}{ransom_text(fact)}"
        case Effect.ADJUSTMENT:
            return f"{creature} adjusted by {fact.count:+,} in {where}, to the count that was played by"
    return f"{fact.count:,} {creature} {effect_text(fact)} in {where}"


def population_of(world: World, creature: int) -> Population:
    """Return a creature's counts and captives at the world's moment."""
    return world.index().state(Population, tag(Creature, creature), world.moment)


def _may_change_numbers(fact: Record) -> bool:
    if isinstance(fact, PopulationFact):
        return not (fact.hunt or fact.chase) or fact.effect in ("killed", "captured")  # enums are slow
    return isinstance(fact, Edit) and isinstance(fact.after, Creature) and fact.changes("rarity")


def population_days(world: World, creature: int) -> Iterator[tuple[int, Population]]:
    """Yield the population after each change to its numbers and each month's regrowth.

    It is one object, changed as it goes.
    """
    index, population, day = world.index(), Population(), 0
    rows = [
        each
        for name in (SHARED, tag(Creature, creature))
        for each in index.timeline(name).before(world.moment)
        if type(each.value) is not PopulationFact or _may_change_numbers(each.value)
    ]
    for row in [*sorted(rows, key=attrgetter("day", "order")), None]:
        end = max(row.day, 0) if row else world.day
        for month_end in month_ends(population.rulings, day, end):
            if not population.regrow(month_end):
                break
            yield month_end, population
        day = end
        if row:
            population.apply(row.value)
            if _may_change_numbers(row.value):
                yield day, population


def count_history(world: World, creature: int, region: int | None = None) -> list[tuple[int, int]]:
    """Return the count in a region, or the total, at the end of each day on which it may have changed."""
    counts = {}
    for day, population in population_days(world, creature):
        if stocks := population.stocks:
            total = sum(stock.count for stock in stocks.values())
            counts[day] = total if region is None else population.alive(population.place(region))
    return list(counts.items())


def counting_facts(world: World, creature: int) -> list[PopulationFact]:
    """Return, in order, the facts that changed a creature's counts or range."""
    facts = (row.value for row in world.index().timeline(tag(Creature, creature)).before(world.moment))
    return [fact for fact in facts if isinstance(fact, PopulationFact) and _may_change_numbers(fact)]


def last_take(world: World, creature: Creature, region: int = WORLD) -> PopulationFact | None:
    """Return the take that left none, in the region or in the world, unless more have come since."""
    population = population_of(world, creature.id)
    if region == WORLD or creature.rarity.worldwide:
        return population.last_take
    takes = (take for take in population.takes.values() if take.region == region)
    return max(takes, key=lambda take: take.day, default=None)


def holder_name(world: World, creature: Creature) -> str:
    """Return who holds a unique, or "" if it is at large, dead, or held by no one in particular."""
    if world.total(creature):
        return ""
    population = population_of(world, creature.id)
    if not population.captives:
        return ""
    party = next(iter(population.captives))
    return world.require(Party, party).name if party else population.recipient


def is_held(world: World, creature: Creature) -> bool:
    return bool(population_of(world, creature.id).captives)


def take_text(take: PopulationFact) -> str:
    """Return who made a take, where and when, as journal text."""
    if take.effect is Effect.GIFT:
        return f"{effect_text(take)} on {day_ref(take.day)}"
    return f"{effect_text(take)} in {ref(Region, take.region)} on {day_ref(take.day)}"


def remaining_text(world: World, creature: Creature, region: int) -> str:
    """Return how many are left after a take. It is for the GM alone."""
    left = world.alive(creature, region)
    if not creature.rarity.worldwide:
        return f"{left:,} left there" if left else "none left there"
    if left:
        return f"{left:,} left in the world"
    return "none left at large" if is_held(world, creature) else "gone from the world"


def dead_uniques(world: World) -> list[tuple[Creature, PopulationFact | None]]:
    """Return the uniques that are dead, and who killed each, if anyone did."""
    dead = []
    for creature in world.active(Creature):
        if creature.rarity is Rarity.UNIQUE and world.stocks(creature.id) and not world.total(creature):
            population = population_of(world, creature.id)
            if not population.captives:
                dead.append((creature, population.last_take))
    return dead
