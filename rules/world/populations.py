"""How many of a creature live where: setting counts, and taking from them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import dated, named, ref
from rules.base.refusal import Refusal, within
from rules.base.text import fold, plural
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Region, Stock, Take
from rules.state.campaign import Campaign
from rules.state.turn import Turn


class Habitats:
    """Finds the regions that a habitat means: those of that biome, the one of that name, or any."""

    def __init__(self, campaign: Campaign) -> None:
        self._regions: dict[str, list[int]] = {}
        for region in campaign.active(Region):
            for word in {fold(region.biome), fold(region.name), "any"}:
                self._regions.setdefault(word, []).append(region.id)

    def _meant(self, word: str) -> list[int]:
        forms = (word, f"{word}s", word.removesuffix("s"), word.removesuffix("es"))
        return next((self._regions[form] for form in forms if form in self._regions), [])

    def regions(self, habitats: Iterable[str]) -> list[int]:
        return sorted({region for habitat in habitats for region in self._meant(fold(habitat))})


def put_count(turn: Turn, creature: Creature, region: int, count: int, capacity: int | None = None) -> None:
    """Sets one stock. Its capacity is the highest count ever set, unless the GM gives one."""
    within(count, 0, limits.COUNT, "A count")
    if creature.rarity is Rarity.UNIQUE and max(count, capacity or 0) > 1:
        raise Refusal(f"{creature.name} is unique, so only one can live. Give 1 or 0, or make it legendary.")
    old = turn.campaign.stocks(creature.id).get(region) or Stock(creature.id, region, 0, 0)
    if capacity is not None:
        within(capacity, 0, limits.COUNT, "A capacity")
        turn.put(replace(old, count=count, capacity=capacity, fixed=True))
    else:
        turn.put(replace(old, count=count, capacity=old.capacity if old.fixed else max(old.capacity, count)))


def settle(turn: Turn, creature: Creature, regions: Iterable[int], count: int | None = None) -> Creature:
    """Makes a creature known in the regions. Counts that exist are left alone, so the dead stay dead."""
    places = list(regions)
    if creature.rarity.worldwide:
        creature = turn.put(replace(creature, roams=tuple(sorted({*creature.roams, *places}))))
        places = [WORLD]
    for place in places:
        if place not in turn.campaign.stocks(creature.id):
            put_count(turn, creature, place, creature.rarity.default_count if count is None else count)
    return creature


def set_population(
    turn: Turn, creature: str, count: int, regions: Sequence[str], capacity: int | None = None
) -> Creature:
    """The count in each region; for a legendary or unique creature, in the world."""
    campaign = turn.campaign
    beast = campaign.named(Creature, creature)
    places = list(dict.fromkeys(campaign.named(Region, region).id for region in regions))
    if not places and not beast.roams:
        raise Refusal(f"Say where {beast.name} lives: name at least one region.")
    if count and beast.rarity is Rarity.UNIQUE and campaign.stocks(beast.id) and not campaign.total(beast):
        turn.warn(f"{beast.name} was gone, and now lives again. Undo if that was not meant.")
    for place in [WORLD] if beast.rarity.worldwide else places:
        put_count(turn, beast, place, count, capacity)
    beast = settle(turn, beast, places)
    usual = beast.rarity.usual_numbers
    if count and count not in usual:
        where = "in the world" if beast.rarity.worldwide else "a region"
        turn.warn(f"{count:,} is unusual: {beast.rarity} creatures number {usual[0]} to {usual[-1]} {where}.")
    if beast.rarity.worldwide:
        where = f"the world, roaming {_places(beast.roams)}"
    else:
        where = f"{'each of ' if len(places) > 1 else ''}{_places(places)}"
    turn.say("world", f"{named(beast)} set to {count:,} in {where}")
    return beast


def remove_population(turn: Turn, creature: str, regions: Sequence[str]) -> Creature:
    """The creature is no longer known in the regions."""
    beast = turn.campaign.named(Creature, creature)
    places = {region.id: region for region in (turn.campaign.named(Region, name) for name in regions)}
    for region in places.values():
        stock = turn.campaign.stock(beast, region.id)
        if stock is None:
            raise Refusal(f"{beast.name} is not known in {region.name}. Name a region where it lives.")
        if not beast.rarity.worldwide:
            turn.remove(stock)
    turn.say("world", f"{named(beast)} no longer known in {_places(list(places))}")
    return turn.put(replace(beast, roams=tuple(home for home in beast.roams if home not in places)))


def _places(regions: Sequence[int]) -> str:
    if len(regions) > 6:
        return plural(len(regions), "region")
    return ", ".join(ref(Region, region) for region in regions)


def take(turn: Turn, taking: Take, count: int) -> int:
    """Lowers a count, never below zero, and returns how many were truly taken."""
    campaign = turn.campaign
    creature, region = campaign.the(Creature, taking.creature), campaign.the(Region, taking.region)
    stock = campaign.stock(creature, region.id)
    if stock is None or not stock.count:
        fall = last_take(campaign, creature, region.id)
        why = f" The last was {campaign.tell(deed_text(fall))}." if fall else ""
        raise Refusal(f"No {creature.name} is left in {region.name}.{why} Record it as escaped or left.")
    if count > stock.count:
        turn.warn(f"Only {stock.count:,} lived there, so {stock.count:,} taken, not {count:,}.")
        count = stock.count
    turn.put(replace(stock, count=stock.count - count), day=taking.day)
    known = campaign.get(Take, taking.key)
    if known is None or known.day <= taking.day:
        turn.put(taking, day=taking.day)
    return count


def give_back(turn: Turn, creature: int, region: int, count: int, day: int) -> None:
    """Reverses a taking that a correction has struck out. Regrowth may have made up for some of it."""
    beast = turn.campaign.the(Creature, creature)
    if stock := turn.campaign.stock(beast, region):
        most = 1 if beast.rarity is Rarity.UNIQUE else max(stock.capacity, stock.count)
        turn.put(replace(stock, count=min(stock.count + count, most)), day=day)


def last_take(campaign: Campaign, creature: Creature, region: int = WORLD) -> Take | None:
    anywhere = region == WORLD or creature.rarity.worldwide
    takes = (t for t in campaign.all(Take) if t.creature == creature.id and (anywhere or t.region == region))
    return max(takes, key=lambda taking: (taking.day, taking.region, taking.party), default=None)


def deed_text(taking: Take) -> str:
    return f"{taking.deed} in {ref(Region, taking.region)} on {dated(taking.day)}"


def left_text(campaign: Campaign, creature: Creature, region: int) -> str:
    """What remains after a taking, for the GM's eyes."""
    left = campaign.alive(creature, region)
    if creature.rarity.worldwide:
        return f"{left:,} left in the world" if left else "gone from the world"
    return f"{left:,} left there" if left else "none left there"


def fallen(campaign: Campaign) -> list[tuple[Creature, Take | None]]:
    """The uniques that are gone, and who took each, if anyone did."""
    return [
        (creature, last_take(campaign, creature))
        for creature in campaign.active(Creature)
        if creature.rarity is Rarity.UNIQUE and campaign.stocks(creature.id) and not campaign.total(creature)
    ]
