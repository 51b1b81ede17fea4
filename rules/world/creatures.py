"""Adding and editing creatures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import named
from rules.base.refusal import within
from rules.base.text import clean_names, clean_note, fold, one_line, plural, unknown
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Stock
from rules.state.turn import Turn
from rules.world.naming import new_name, or_kept, revise
from rules.world.populations import Habitats, settle


class CreatureRequest(NamedTuple):
    name: str | None = None
    rarity: str | None = None
    lair: bool | None = None
    wants: str | None = None
    seasons: Sequence[str] | None = None
    habitats: Sequence[str] | None = None
    notes: str | None = None
    quarry: int | None = None


def _filled(turn: Turn, old: Creature, request: CreatureRequest) -> Creature:
    return replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        rarity=Rarity.parse(or_kept(request.rarity, old.rarity)),
        lair=or_kept(request.lair, old.lair),
        wants=one_line(clean_note(or_kept(request.wants, old.wants))),
        seasons=old.seasons if request.seasons is None else _seasons(turn, request.seasons, old.seasons),
        habitats=clean_names(or_kept(request.habitats, old.habitats), "habitat"),
        notes=clean_note(or_kept(request.notes, old.notes)),
        quarry=within(or_kept(request.quarry, old.quarry), 0, 5, "The quarry"),
    )


def add_creature(turn: Turn, request: CreatureRequest) -> Creature:
    """A creature with habitats is stocked in the regions that they name."""
    blank = Creature(id=turn.campaign.next_id(Creature), name="", rarity=Rarity.COMMON)
    creature = turn.put(_filled(turn, blank, request))
    if creature.habitats:
        creature = settle(turn, creature, Habitats(turn.campaign).regions(creature.habitats))
    turn.say("world", f"Creature {named(creature)} added: {creature.rarity}")
    return creature


def edit_creature(
    turn: Turn, creature: str, request: CreatureRequest, lands: Habitats | None = None
) -> Creature:
    """A habitat that is added is stocked. One that is dropped keeps its numbers."""
    old = turn.campaign.named(Creature, creature)
    new = revise(turn, old, _filled(turn, old, request))
    if new.rarity is not old.rarity:
        new = recount(turn, old, new)
    if added := set(map(fold, new.habitats)) - set(map(fold, old.habitats)):
        new = settle(turn, new, (lands or Habitats(turn.campaign)).regions(added))
    return new


def edit_creatures(turn: Turn, creatures: Sequence[str], request: CreatureRequest) -> list[Creature]:
    lands = Habitats(turn.campaign)
    edited = [edit_creature(turn, name, request, lands) for name in creatures]
    if len(edited) > 1 and turn.changes:
        turn.say("world", f"{plural(len(edited), 'creature')} edited together")
    return edited


def _seasons(turn: Turn, texts: Iterable[str], kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Seasons of the calendar. Those of an earlier calendar may stay."""
    known = {fold(name): name for name in (*kept, *(s.name for s in turn.campaign.almanac.calendar.seasons))}
    seasons = clean_names(texts, "season")
    for season in seasons:
        if fold(season) not in known:
            raise unknown("season", season, known.values(), "This calendar has no seasons: leave it empty.")
    return tuple(known[fold(season)] for season in seasons)


def recount(turn: Turn, old: Creature, new: Creature) -> Creature:
    """Fits the numbers to a new rarity. Untouched defaults become the new default; other counts carry."""
    stocks = sorted(turn.campaign.stocks(old.id).values(), key=lambda stock: stock.region)
    if not stocks:
        return new
    default = new.rarity.default_count
    untouched = all(stock.count == stock.capacity == old.rarity.default_count for stock in stocks)
    homes = old.roams if old.rarity.worldwide else tuple(stock.region for stock in stocks)
    if new.rarity.worldwide:
        total = default if untouched else sum(stock.count for stock in stocks)
        if new.rarity is Rarity.UNIQUE and total > 1:
            turn.warn(f"{new.name} is now unique, so its count falls from {total:,} to 1.")
            total = 1
        fitted = [Stock(new.id, WORLD, total, max(total, default))]
    elif untouched:
        fitted = [Stock(new.id, region, default, default) for region in homes]
    elif old.rarity.worldwide and homes:
        share, spare = divmod(stocks[0].count, len(homes))
        counts = [share + (place < spare) for place in range(len(homes))]
        fitted = [Stock(new.id, home, n, max(n, default)) for home, n in zip(homes, counts, strict=True)]
    else:
        fitted = [stock for stock in stocks if stock.region != WORLD]
    kept = {stock.region for stock in fitted}
    for stock in stocks:
        if stock.region not in kept:
            turn.remove(stock)
    for stock in fitted:
        turn.put(stock)
    return turn.put(replace(new, roams=homes if new.rarity.worldwide else ()))
