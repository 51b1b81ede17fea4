"""Listings and descriptions of creatures."""

from rules.base.text import first_few, plural
from rules.chase.quarries import QUARRIES
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import Creature, Region
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.sightings import known_lairs, last_sighting, sighting_text, unique_state
from rules.supplies.levels import supplies_in_use, yielded_supplies
from rules.world.amounts import amounts_text
from rules.world.populations import count_history, dead_uniques, take_text
from rules.world.takes import captives
from tui.features.populations.wording import (
    chart_lines,
    held_text,
    population_lines,
    rarity_span,
    stock_cell,
)
from tui.text.chart import gauge, trend
from tui.text.lines import Line, Span, key_values, muted, section, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import all_by_name, history_lines, name_cell


def _alive_cells(world: World, creature: Creature) -> list[Line]:
    """Return the count against its capacity, and a gauge. "low" means that some region is depleted."""
    stocks = world.stocks(creature.id).values()
    if not stocks:
        return [muted("-"), ""]
    if (state := unique_state(world, creature)) and not world.total(creature):
        return [Span(state.text, "warn" if state.name == "held" else "bad"), ""]
    total, capacity = world.total(creature), sum(stock.capacity for stock in stocks)
    low = any(stock.depleted for stock in stocks)
    count = f"{total:,} of {capacity:,}" if total < capacity else f"{total:,}"
    if not total:
        count = "gone"
    elif low:
        count = f"low {count}"
    return [Span(count, "bad" if low else ""), gauge(total, capacity)]


def creature_listing(world: World) -> Listing:
    """Return the bestiary, with each creature's numbers and regions."""

    def cells(creature: Creature) -> list[Line]:
        homes = ", ".join(region.name for region in world.homes(creature)[:12])
        alive = _alive_cells(world, creature)
        return [name_cell(creature), rarity_span(creature), *alive, homes or muted("nowhere yet")]

    def share_left(creature: Creature) -> float:
        capacity = sum(stock.capacity for stock in world.stocks(creature.id).values())
        return world.total(creature) / max(capacity, 1)

    return Listing(
        ("Creature", "Rarity", ">Alive", "Left", "Lives in"),
        all_by_name(world, Creature),
        cells,
        "No creatures yet.",
        sort_keys={
            "Rarity": lambda creature: list(Rarity).index(creature.rarity),
            "Alive": world.total,
            "Left": share_left,
        },
    )


def _last_seen(world: World, creature: Creature) -> Line:
    seen = last_sighting(world, creature)
    if seen is None:
        return muted("never")
    ago = f"{plural(world.day - seen.day, 'day')} ago" if seen.day < world.day else "today"
    return f"{world.almanac.short(seen.day)} ({ago}), {world.render(sighting_text(seen))}"


def _lairs(world: World, creature: Creature) -> str:
    lairs = known_lairs(world, creature).items()
    return "; ".join(
        f"{region.name} ({first_few(each.name for each in parties)})" for region, parties in lairs
    )


def creature_lines(world: World, creature: Creature, past: Past | None) -> list[Line]:
    """Return a creature's detail page. Without `past` it has no history or chart."""
    counts = count_history(world, creature.id) if past else []
    sparkline = trend(counts, world.day) if counts else []
    state = unique_state(world, creature)
    about = key_values(
        ("Rarity", rarity_span(creature)),
        ("State", state.text if state else ""),
        ("Last seen", _last_seen(world, creature) if past else ""),
        ("Known lairs", _lairs(world, creature)),
        ("Trend", sparkline),
        ("Lair", "keeps one" if creature.lair else "none"),
        ("Wants", creature.wants),
        ("Yields", amounts_text(creature.yields)),
        ("Seasons", ", ".join(creature.seasons)),
        ("Habitats", ", ".join(creature.habitats)),
        ("Quarry", QUARRIES[creature.quarry].name if creature.quarry else ""),
        ("Notes", creature.notes),
    )
    alive = population_lines(world, creature, gauges=True) or [muted("Not known in any region yet.")]
    curve = chart_lines(world, creature, counts=counts) if past and sparkline else []
    held = captives(world, creature.id) if past and not state else []  # a unique's state names its holder
    return [
        title(creature.name),
        *about,
        *pinned_lines(world, creature),
        *section("Alive", alive),
        *section("Held", [held_text(each) for each in held]),
        *history_lines(world, past, creature),
        *section("Numbers over time", curve),
    ]


def fallen_uniques(world: World) -> Listing:
    """Return a listing of the unique creatures that are gone, and what became of each."""
    falls = dict(dead_uniques(world))
    return Listing(
        ("Unique", "Fate"),
        list(falls),
        lambda c: (c.name, world.render(take_text(fall)) if (fall := falls[c]) else "gone"),
        "Every Unique still lives.",
    )


def found_creature_lines(world: World, creature: Creature, region: Region) -> list[Line]:
    """Return what the GM needs when a party finds a creature: its numbers, bait, yields and notes."""
    stock, total = world.stock(creature, region.id), world.total(creature)
    numbers: list[str | Span] = [f"None is known in {region.name}"]
    if stock:
        numbers = [stock_cell(stock), f" left in {'the world' if creature.rarity.worldwide else region.name}"]
        if total != stock.count:
            numbers.append(f", {total:,} in all")
    lines: list[Line] = [[title(creature.name), ", ", rarity_span(creature)], numbers]
    yields: Line = ""
    if supplies_in_use(world):
        yields = amounts_text(creature.yields)
        if not yielded_supplies(world):
            yields = muted("nothing yet: set it in the Bestiary")
    lines += key_values(("Wants", creature.wants), ("Yields", yields))
    if creature.notes:
        lines.append(creature.notes)
    return [*lines, *pinned_lines(world, creature)]
