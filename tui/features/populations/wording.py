"""Listings and descriptions of populations."""

from collections.abc import Iterable

from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import WORLD, Creature, Stock
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.sightings import unique_state
from rules.world.populations import count_history, counting_facts, fact_text
from rules.world.takes import Captives
from tui.text.chart import chart, gauge
from tui.text.lines import Line, Span, key_values, muted, title, width_of
from tui.text.listing import Listing
from tui.text.phrases import capped, day_text, regrowth_note

_SIGNS = {
    Effect.KILL: Span("x", "bad"),
    Effect.CAPTURE: Span("x", "bad"),
    Effect.COUNT: Span("=", "key"),
    Effect.ARRIVAL: Span("+", "good"),
    Effect.RELEASE: Span("+", "good"),
}
_LEGEND = {"x": "taken", "=": "counted", "+": "came"}


def stock_cell(stock: Stock) -> Span:
    """Return a count against its capacity, such as "22 of 24", in red if it is depleted."""
    if stock.count and not stock.capacity:
        return Span(f"{stock.count:,}")
    return Span(f"{stock.count:,} of {stock.capacity:,}", "bad" if stock.depleted else "")


def rarity_span(creature: Creature, text: str = "") -> Span:
    """Return a creature's rarity, or other text, in the colour of that rarity."""
    return Span(text or creature.rarity, "" if creature.rarity is Rarity.COMMON else creature.rarity)


def stock_gauge(stock: Stock) -> list[Span]:
    """Return a gauge and the count, as in "■■■■■· 22 of 24"."""
    return [*gauge(stock.count, stock.capacity), Span(" "), stock_cell(stock)]


def name_column(names: Iterable[str]) -> int:
    """Return the width for a column of names. One very long name does not push the rest aside."""
    return min(max(map(width_of, names), default=0), 20) + 1


def padded(name: str, width: int) -> Span:
    """Return the spaces that follow a name in a column."""
    return Span(" " * max(width - width_of(name), 1))


def population_lines(world: World, creature: Creature, gauges: bool = False) -> list[Line]:
    """Return a creature's count in each region, or in the world."""

    def count(stock: Stock) -> list[Span]:
        return stock_gauge(stock) if gauges else [stock_cell(stock)]

    homes, stocks = world.homes(creature), world.stocks(creature.id)
    if creature.rarity.worldwide:
        if (state := unique_state(world, creature)) and not world.total(creature):
            return [state.text[0].upper() + state.text[1:]]
        roams = f" in the world, roaming {', '.join(region.name for region in homes) or 'no region yet'}"
        return [[*count(stock), roams] for stock in stocks.values()]
    width = name_column(region.name for region in homes)
    lines: list[Line] = []
    for region in homes:
        stock, gap = stocks[region.id], padded(region.name, width) if gauges else Span(": ")
        lines.append([Span(region.name), gap, *count(stock), regrowth_note(world, stock)])
    return capped(lines)


def facts_in(world: World, creature: Creature, region: int | None) -> list[PopulationFact]:
    """Return the facts that change a creature's count in a region, or with None anywhere."""
    found = counting_facts(world, creature.id)
    if region is None or creature.rarity.worldwide:
        return found
    return [fact for fact in found if region in fact.regions or WORLD in fact.regions]


def chart_lines(
    world: World,
    creature: Creature,
    region: int | None = None,
    counts: list[tuple[int, int]] | None = None,
) -> list[Line]:
    """Return a chart of its numbers in a region, or in all, with a mark under each take, count and arrival.

    `counts` are those numbers, if the caller has them already.
    """
    found = facts_in(world, creature, region)
    marks = [(fact.day, _SIGNS[fact.effect]) for fact in found if fact.effect in _SIGNS]
    lines = chart(counts or count_history(world, creature.id, region), world.day, marks)
    signs = {sign.text for _, sign in marks}
    legend = "  ".join(f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in signs)
    return [*lines, muted(legend)] if lines else []


def fact_source(fact: PopulationFact) -> str:
    """Return where a fact comes from, such as "hunt 3"."""
    if fact.hunt:
        return f"hunt {fact.hunt}"
    if fact.chase:
        return f"chase {fact.chase}"
    return f"record {fact.id}" if fact.id else "release 1"


def fact_listing(world: World, found: list[PopulationFact]) -> Listing:
    return Listing(
        (">Day", "From", "What"),
        found,
        lambda fact: (str(fact.day), fact_source(fact), world.render(fact_text(fact))),
        "Nothing is on record.",
    )


def fact_lines(world: World, fact: PopulationFact, past: Past | None) -> list[Line]:
    about = key_values(("On", day_text(world, fact.day)), ("Now", "struck out" if fact.retired else ""))
    return [title(f"Population record {fact.id}"), world.render(fact_text(fact)), *about]


def held_text(held: Captives) -> str:
    """Return who holds some captives, such as "2 by Wardens"."""
    if held.recipient:
        return f"held by {held.recipient}"
    return f"{held.number:,} by {held.party.name if held.party else 'no party'}"


def captive_listing(held: list[Captives]) -> Listing:
    return Listing(
        ("Creature", "Held"), held, lambda each: (each.creature.name, held_text(each)), "No creature is held."
    )
