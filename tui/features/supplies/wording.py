"""Words and charts for supplies."""

from rules.base.text import plural
from rules.derived.supplies import supply_key
from rules.records.supplies import SupplyChange
from rules.state.campaign import World
from rules.state.turn import Past
from rules.supplies.changes import supply_change_text, use_text
from rules.supplies.levels import Level, amounts_over_time, first_supply_day, levels
from tui.text.chart import WIDTH, chart, level_span
from tui.text.lines import Line, Span, key_values, section, title
from tui.text.listing import Listing
from tui.text.phrases import day_text
from tui.text.story import labelled_lines

_CHARTED_DAYS = 3 * (WIDTH - 1)  # over more, one column would hide a whole shortage
_LISTED = 3  # of a supply's latest records


def _lasts(world: World, level: Level) -> Line:
    if level.runs_out is None or level.days_left is None:
        return ""
    if level.is_short and level.store.short_since is not None:
        return Span(f"short since {world.almanac.short(level.store.short_since)}", "bad")
    text = f"{plural(level.days_left, 'day')}, short on {world.almanac.short(level.runs_out)}"
    return Span(text, level_span(level).role)


def _use(level: Level) -> str:
    store = level.store
    return f"{level.daily:,} a day, at {store.use:,} each" if store.per_person else use_text(store.use, False)


def level_listing(world: World, found: list[Level]) -> Listing:
    """Return a listing of supplies, with each one's daily use and how long it lasts."""
    return Listing(
        ("Supply", ">Amount", "Use", "Lasts"),
        found,
        lambda level: (level.name, f"{level.amount:,}", _use(level), _lasts(world, level)),
        "They keep no supplies.",
    )


def supply_records(world: World, party: int, supply: str | None = None) -> list[SupplyChange]:
    """Return a party's supply records up to the campaign's day, in order."""
    index = world.index()
    found = sorted(index.during(SupplyChange, 0, world.day, party), key=index.moment)
    return [each for each in found if supply is None or supply_key(each.supply) == supply_key(supply)]


def record_listing(world: World, found: list[SupplyChange]) -> Listing:
    return Listing(
        (">Record", ">Day", "What"),
        found,
        lambda each: (str(each.id), str(each.day), world.render(supply_change_text(each))),
        "Nothing is on record.",
    )


def _chart(world: World, party: int, level: Level) -> list[Line]:
    first = max(first_supply_day(world), level.day - _CHARTED_DAYS)
    days = sorted({first + round((level.day - first) * column / (WIDTH - 1)) for column in range(WIDTH)})
    points = amounts_over_time(world, party, level.name, days)
    return chart(points, level.day) if len({amount for _, amount in points}) > 1 else []


def supply_sections(world: World, party: int) -> list[Line]:
    """Return a section for each of a party's supplies: its use, its chart and its latest records."""
    lines: list[Line] = []
    for level in levels(world, party):
        about = key_values(("Use", _use(level) if level.daily else ""), ("Lasts", _lasts(world, level)))
        latest = labelled_lines(
            (world.almanac.short(each.day), each, world.render(supply_change_text(each)))
            for each in supply_records(world, party, level.name)[::-1][:_LISTED]
        )
        lines += section(f"{level.amount:,} {level.name}", [*about, *_chart(world, party, level), *latest])
    return lines


def record_lines(world: World, change: SupplyChange, past: Past | None) -> list[Line]:
    about = key_values(("On", day_text(world, change.day)), ("Now", "struck out" if change.retired else ""))
    return [title(f"Supply record {change.id}"), world.render(supply_change_text(change)), *about]
