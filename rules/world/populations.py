"""How many of a creature live where: setting counts, and telling of them."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, ref, tag
from rules.base.refusal import Refusal, check_range
from rules.base.text import name_key, plural, search_key
from rules.records.populations import Effect, PopulationFact
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Party, Region, Take
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn


class Habitats:
    """Finds the regions that a habitat means: those of that biome, the one of that name, or any."""

    def __init__(self, campaign: Campaign) -> None:
        self._regions: dict[str, list[int]] = {}
        self._near: dict[str, list[int]] = {}
        for region in campaign.active(Region):
            for word in {name_key(region.biome), name_key(region.name), "any"}:
                self._regions.setdefault(word, []).append(region.id)
                self._near.setdefault(search_key(word), []).append(region.id)

    def _meant(self, word: str) -> list[int]:
        forms = (word, f"{word}s", word.removesuffix("s"), word.removesuffix("es"))
        found = [self._regions.get(form) for form in forms] + [
            self._near.get(search_key(form)) for form in forms
        ]
        return next(filter(None, found), [])

    def regions(self, habitats: Iterable[str]) -> list[int]:
        return sorted({region for habitat in habitats for region in self._meant(name_key(habitat))})


def new_fact(
    turn: Turn, effect: Effect, creature: Creature, regions: Iterable[int], count: int = 0
) -> PopulationFact:
    """Dated the turn's day, and not yet put."""
    return PopulationFact(
        id=turn.campaign.next_id(PopulationFact),
        effect=effect,
        creature=creature.id,
        day=turn.today,
        regions=tuple(regions),
        count=count,
    )


def check_count(creature: Creature, count: int, capacity: int | None = None) -> None:
    check_range(count, 0, limits.COUNT, "A count")
    if creature.rarity is Rarity.UNIQUE and max(count, capacity or 0) > 1:
        raise Refusal(f"{creature.name} is unique, so only one can live. Give 1 or 0, or make it legendary.")
    check_range(capacity or 0, 0, limits.COUNT, "A capacity")


def roam(turn: Turn, creature: Creature, regions: Iterable[int]) -> Creature:
    """Adds to the range of a legendary or unique creature."""
    from rules.world.facts import refolding

    now = turn.campaign.require(Creature, creature.id)
    wider = replace(now, roams=tuple(sorted({*now.roams, *regions})))
    if wider == now or not now.rarity.worldwide:
        return now
    with refolding(turn, [now.id] if turn.today < turn.campaign.day else [], turn.today):
        return turn.put(wider)


def stop_roaming(turn: Turn, creature: Creature, regions: Collection[int]) -> Creature:
    return turn.put(replace(creature, roams=tuple(home for home in creature.roams if home not in regions)))


def settle(turn: Turn, creature: Creature, regions: Iterable[int]) -> Creature:
    """Makes a creature known in the regions. Counts that exist are left alone, so the dead stay dead."""
    from rules.world.facts import put_with_facts

    places = list(regions)
    creature = roam(turn, creature, places)
    if creature.rarity.worldwide:
        places = [WORLD]
    if new := [place for place in places if place not in turn.campaign.stocks(creature.id)]:
        put_with_facts(turn, new_fact(turn, Effect.COUNT, creature, new, creature.rarity.default_count))
    return creature


def set_population(
    turn: Turn,
    creature: str,
    count: int,
    regions: Sequence[str],
    capacity: int | None = None,
    on: str | None = None,
) -> Creature:
    """The count in each region; for a legendary or unique creature, in the world."""
    from rules.state.days import played_day
    from rules.world.facts import put_with_facts

    turn.move_to(played_day(turn.world, turn.past, on, "A count"))
    world = turn.world
    beast = world.named(Creature, creature)
    places = list(dict.fromkeys(world.named(Region, region).id for region in regions))
    if not places and not beast.roams:
        raise Refusal(f"Say where {beast.name} lives: name at least one region.")
    check_count(beast, count, capacity)
    if count and beast.rarity is Rarity.UNIQUE and world.stocks(beast.id) and not world.total(beast):
        was = "held, and is now at large" if _last_is_held(world, beast) else "gone, and now lives again"
        turn.warn(f"{beast.name} was {was}. Undo if that was not meant.")
    now = roam(turn, beast, places)
    fact = new_fact(turn, Effect.COUNT, beast, [WORLD] if beast.rarity.worldwide else places, count)
    put_with_facts(turn, replace(fact, capacity=capacity, fixed=capacity is not None))
    usual = beast.rarity.usual_numbers
    if count and count not in usual:
        where = "in the world" if beast.rarity.worldwide else "a region"
        turn.warn(f"{count:,} is unusual: {beast.rarity} creatures number {usual[0]} to {usual[-1]} {where}.")
    roaming = f", roaming {places_text(now.roams)}" if now.roams else ""
    turn.say("world", fact_text(fact) + roaming, about=(tag(PopulationFact, fact.id),))
    return now


def remove_population(turn: Turn, creature: str, regions: Sequence[str]) -> Creature:
    """The creature is no longer known in the regions."""
    from rules.world.facts import put_with_facts

    beast = turn.campaign.named(Creature, creature)
    places = {region.id: region for region in (turn.campaign.named(Region, name) for name in regions)}
    for region in places.values():
        if turn.world.stock(beast, region.id) is None:
            raise Refusal(f"{beast.name} is not known in {region.name}. Name a region where it lives.")
    fact = put_with_facts(turn, new_fact(turn, Effect.REMOVAL, beast, places))
    turn.say("world", fact_text(fact))
    return stop_roaming(turn, beast, places)


def places_text(regions: Sequence[int]) -> str:
    if WORLD in regions:
        return "the world"
    if len(regions) > 6:
        return plural(len(regions), "region")
    return ", ".join(ref(Region, region) for region in regions)


def fact_text(fact: PopulationFact) -> str:
    from rules.state.population import deed

    creature, where = ref(Creature, fact.creature), places_text(fact.regions)
    match fact.effect:
        case Effect.COUNT:
            return f"{creature} set to {fact.count:,} in {'each of ' if len(fact.regions) > 1 else ''}{where}"
        case Effect.CAPACITY:
            return f"The capacity for {creature} set to {fact.capacity:,} in {where}"
        case Effect.REMOVAL:
            return f"{creature} no longer known in {where}"
        case Effect.HANDOVER:
            return f"Captive {creature} handed over by {ref(Party, fact.party)} to {ref(Party, fact.heir)}"
        case Effect.ADJUSTMENT:
            return f"{creature} adjusted by {fact.count:+,} in {where}, to the count that was played by"
    return f"{fact.count:,} {creature} {deed(fact)} in {where}"


def numbers(
    campaign: Campaign, past: Past, creature: int, region: int | None = None
) -> list[tuple[int, int]]:
    """The count in a region, or the total, at the end of each day on which it may have changed."""
    counts = {}
    for day, population in past.index().populations.days(creature, campaign.day):
        if stocks := population.stocks:
            total = sum(stock.count for stock in stocks.values())
            counts[max(day, 0)] = total if region is None else population.alive(region)
    return list(counts.items())


def counting_facts(campaign: Campaign, past: Past, creature: int) -> list[PopulationFact]:
    """The standing facts that bear on a creature's numbers, in the order that they happened."""
    unseen = (Effect.FIND, Effect.EMPTY, Effect.TRAITS, Effect.HANDOVER)
    facts = past.index().populations.facts(creature)
    return [fact for fact in facts if fact.day <= campaign.day and fact.effect not in unseen]


def last_take(campaign: Campaign, creature: Creature, region: int = WORLD) -> Take | None:
    anywhere = region == WORLD or creature.rarity.worldwide
    takes = (taking for taking in campaign.takes(creature.id) if anywhere or taking.region == region)
    return max(takes, key=lambda taking: (taking.day, taking.region, taking.party), default=None)


def deed_text(taking: Take) -> str:
    return f"{taking.deed} in {ref(Region, taking.region)} on {day_ref(taking.day)}"


def left_text(campaign: Campaign, creature: Creature, region: int) -> str:
    """What remains after a taking, for the GM's eyes."""
    left = campaign.alive(creature, region)
    if not creature.rarity.worldwide:
        return f"{left:,} left there" if left else "none left there"
    if left:
        return f"{left:,} left in the world"
    return "none left at large" if _last_is_held(campaign, creature) else "gone from the world"


def _last_is_held(campaign: Campaign, creature: Creature) -> bool:
    taking = last_take(campaign, creature)
    return taking is not None and taking.held


def fallen(campaign: Campaign) -> list[tuple[Creature, Take | None]]:
    """The uniques that are gone, and who took each, if anyone did. A captive is not among them."""
    gone = [
        (creature, last_take(campaign, creature))
        for creature in campaign.active(Creature)
        if creature.rarity is Rarity.UNIQUE and campaign.stocks(creature.id) and not campaign.total(creature)
    ]
    return [
        (creature, None if fall and fall.freed else fall)
        for creature, fall in gone
        if not (fall and fall.held)
    ]
