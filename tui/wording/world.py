"""Words for the world: regions, raids, creatures, parties, tables and rulings."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from rules.base.record import Named, tag
from rules.base.text import fold, plural
from rules.chase.quarries import QUARRIES
from rules.encounters.checks import faults
from rules.encounters.ranges import range_text
from rules.records.rulings import RULINGS, Ruling, Rulings
from rules.records.scales import RaidKind
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Raid, Region, Stock, Table
from rules.search.modifiers import active_raids, last_penalty_day
from rules.search.outcome import encounter_table
from rules.state.campaign import Campaign
from rules.state.history import numbers, story
from rules.state.turn import Past
from rules.world.populations import deed_text, fallen
from tui.wording.chart import chart
from tui.wording.lines import Line, Span, facts, muted, section, title
from tui.wording.listing import Listing
from tui.wording.search import day_text, hunt_names

N = TypeVar("N", bound=Named)
_MOST = 40  # lines in one part of a description


def everyone(campaign: Campaign, kind: type[N]) -> list[N]:
    """The retired come last."""
    return sorted(campaign.all(kind), key=lambda record: (record.retired, record.name.casefold()))


def name_cell(record: Named) -> Line:
    return muted(f"{record.name} (retired)") if record.retired else record.name


def _names(campaign: Campaign, creatures: Iterable[int]) -> str:
    return ", ".join(campaign.the(Creature, creature).name for creature in creatures)


def _capped(lines: list[Line]) -> list[Line]:
    return lines if len(lines) <= _MOST else [*lines[:_MOST], muted(f"and {len(lines) - _MOST:,} more")]


def history_lines(campaign: Campaign, past: Past | None, record: Named) -> list[Line]:
    """Without `past` there is none: reading it is slow, so screens ask for it afterwards."""
    entries = (
        (e for e in story(past, tag(type(record), record.id)) if e.dated <= campaign.day) if past else ()
    )
    recent = sorted(islice(entries, _MOST), key=lambda entry: -entry.dated)
    return section("History", facts(*((f"Day {entry.dated}", campaign.tell(entry.text)) for entry in recent)))


def _penalty_text(campaign: Campaign, raid: Raid) -> str:
    last = last_penalty_day(campaign, raid)
    if last is None or raid.until is None or raid.until > campaign.day:
        return "-1 while it lasts"
    left = last - campaign.day
    return f"-1 for {plural(left, 'more day')}" if left > 0 else "-1 ends today" if left == 0 else "faded"


def trouble_text(campaign: Campaign, raid: Raid) -> str:
    day = campaign.day
    if raid.until is None or raid.until > day:
        return f"under siege for {plural(day - raid.day, 'day')}: -1"
    what = "siege lifted" if raid.kind is RaidKind.BESIEGED else raid.kind
    when = f"{plural(day - raid.until, 'day')} ago" if day > raid.until else "today"
    return f"{what} {when}: {_penalty_text(campaign, raid)}"


def regions(campaign: Campaign) -> Listing:
    raids = active_raids(campaign, campaign.day)

    def cells(region: Region) -> list[Line]:
        raid = raids.get(region.id)
        trouble = Span(f"{raid.kind}: {_penalty_text(campaign, raid)}", "bad") if raid else ""
        return [
            name_cell(region),
            region.biome,
            f"{region.terrain}{', river' if region.river else ''}",
            trouble,
        ]

    return Listing(
        ("Region", "Biome", "Terrain", "Trouble"), everyone(campaign, Region), cells, "No regions yet."
    )


def stock_cell(stock: Stock) -> Span:
    return Span(f"{stock.count:,} of {stock.capacity:,}", "bad" if stock.depleted else "")


def region_lines(campaign: Campaign, region: Region, past: Past | None) -> list[Line]:
    raid, table, times = (
        active_raids(campaign, campaign.day).get(region.id),
        encounter_table(campaign, region),
        region.terrain.multiplier,
    )
    game: list[Line] = [
        [f"{c.name}, {c.rarity}: ", stock_cell(stock), " in the world" if c.rarity.worldwide else ""]
        for c, stock in campaign.game(region.id)
    ]
    about = facts(
        ("Biome", region.biome + ("" if table else " (no encounter table)")),
        ("Terrain", f"{region.terrain}: {times} times the days, -{times} to Saves"),
        ("River", "yes: -1 to Saves" if region.river else ""),
        ("Trouble", Span(trouble_text(campaign, raid), "bad") if raid else ""),
        ("Notes", region.notes),
    )
    return [
        title(region.name),
        *about,
        *section("Game", _capped(game)),
        *history_lines(campaign, past, region),
    ]


def raid_state(campaign: Campaign, raid: Raid) -> Span:
    if raid.retired:
        return muted("struck out")
    counts = raid.counts_on(campaign.day, campaign.rulings.month_days)
    return Span(_penalty_text(campaign, raid), "bad") if counts else muted("faded")


def raids(campaign: Campaign) -> Listing:
    begun = (raid for raid in campaign.all(Raid) if raid.day <= campaign.day)
    return Listing(
        (">Raid", "Date", "Region", "Kind", "Now"),
        sorted(begun, key=lambda raid: (raid.day, raid.id), reverse=True),
        lambda r: (
            str(r.id),
            campaign.almanac.short(r.day),
            campaign.the(Region, r.region).name,
            r.kind,
            raid_state(campaign, r),
        ),
        "No raids yet.",
    )


def raid_lines(campaign: Campaign, raid: Raid) -> list[Line]:
    last = last_penalty_day(campaign, raid)
    lifted = (
        day_text(campaign, raid.until) if raid.kind is RaidKind.BESIEGED and raid.until is not None else ""
    )
    return [
        title(f"Raid {raid.id}: {campaign.the(Region, raid.region).name} {raid.kind}"),
        *facts(
            ("On", day_text(campaign, raid.day)),
            ("Lifted", lifted),
            ("-1 until", "a month after it is lifted" if last is None else day_text(campaign, last)),
            ("Now", raid_state(campaign, raid)),
            ("Notes", raid.notes),
        ),
    ]


def creatures(campaign: Campaign) -> Listing:
    def cells(creature: Creature) -> list[Line]:
        stocks = campaign.stocks(creature.id)
        total, low = campaign.total(creature), any(stock.depleted for stock in stocks.values())
        count = f"{'low ' * low}{total:,}" if total else "gone"
        alive = Span(count, "bad" if low else "") if stocks else muted("-")
        homes = ", ".join(region.name for region in campaign.homes(creature)[:12])
        return [name_cell(creature), creature.rarity, alive, homes or muted("nowhere yet")]

    return Listing(
        ("Creature", "Rarity", ">Alive", "Lives in"), everyone(campaign, Creature), cells, "No creatures yet."
    )


def population_lines(campaign: Campaign, creature: Creature) -> list[Line]:
    homes = campaign.homes(creature)
    if creature.rarity.worldwide:
        roams = f" in the world, roaming {', '.join(region.name for region in homes) or 'no region yet'}"
        return [[stock_cell(stock), roams] for stock in campaign.stocks(creature.id).values()]
    return _capped([[f"{r.name}: ", stock_cell(campaign.stocks(creature.id)[r.id])] for r in homes])


def creature_lines(campaign: Campaign, creature: Creature, past: Past | None) -> list[Line]:
    about = facts(
        ("Rarity", creature.rarity),
        ("Lair", "keeps one" if creature.lair else "none"),
        ("Wants", creature.wants),
        ("Seasons", ", ".join(creature.seasons)),
        ("Habitats", ", ".join(creature.habitats)),
        ("Quarry", QUARRIES[creature.quarry].name if creature.quarry else ""),
        ("Notes", creature.notes),
    )
    alive = population_lines(campaign, creature) or [muted("Not known in any region yet.")]
    curve = chart(numbers(past, creature.id), campaign.day) if past else []
    return [
        title(creature.name),
        *about,
        *section("Alive", alive),
        *section("Numbers over time", curve),
        *history_lines(campaign, past, creature),
    ]


def fallen_uniques(campaign: Campaign) -> Listing:
    falls = dict(fallen(campaign))
    return Listing(
        ("Unique", "Fate"),
        list(falls),
        lambda c: (c.name, campaign.tell(deed_text(fall)) if (fall := falls[c]) else "gone"),
        "Every Unique still lives.",
    )


def _doing(campaign: Campaign, party: Party) -> str:
    hunts = (hunt for hunt in campaign.all(Hunt) if hunt.party == party.id and hunt.ended is None)
    return "; ".join("after {1} in {2}".format(*hunt_names(campaign, hunt)) for hunt in hunts)


def parties(campaign: Campaign) -> Listing:
    return Listing(
        ("Party", ">Size", "Scout", "Doing"),
        everyone(campaign, Party),
        lambda p: (
            name_cell(p),
            f"{p.size:,}",
            "harpy" if p.harpy else "",
            _doing(campaign, p) or muted("free"),
        ),
        "No parties yet.",
    )


def party_lines(campaign: Campaign, party: Party, past: Past | None) -> list[Line]:
    lairs = (
        f"{_names(campaign, [x.creature])} in {campaign.the(Region, x.region).name}" for x in party.lairs
    )
    about = facts(
        ("Size", f"{party.size:,}{', with a harpy scout' if party.harpy else ''}"),
        ("Doing", _doing(campaign, party)),
        ("Facts", _names(campaign, party.facts)),
        ("Knows", _names(campaign, party.knows)),
        ("Bait", _names(campaign, party.bait)),
        ("Lairs", "; ".join(lairs)),
        ("Notes", party.notes),
    )
    return [title(party.name), *about, *history_lines(campaign, past, party)]


def tables(campaign: Campaign) -> Listing:
    used = Counter(fold(region.biome) for region in campaign.active(Region))
    return Listing(
        ("Table", "Dice", ">Rows", "Rolled on in"),
        everyone(campaign, Table),
        lambda t: (name_cell(t), t.dice, f"{len(t.rows):,}", plural(used[fold(t.name)], "region")),
        "No encounter tables yet.",
    )


def table_rows(table: Table) -> list[Line]:
    rows = (
        (range_text(x.low, x.high), f"{x.text} -> {x.table}".strip() if x.table else x.text)
        for x in table.rows
    )
    return facts(*rows)


def table_lines(campaign: Campaign, table: Table) -> list[Line]:
    warnings = [Span(fault, "warn") for fault in faults(campaign, table)]
    return [title(f"{table.name}, {table.dice}"), *warnings, *table_rows(table)]


def _values(ruling: Ruling) -> str:
    values = ruling.values
    return f"{values[0]} to {values[-1]}" if isinstance(values, range) else " or ".join(values)


def rulings(campaign: Campaign) -> Listing:
    return Listing(
        ("Ruling", "Value", "May be"),
        list(RULINGS.values()),
        lambda ruling: (ruling.name, Span(str(ruling.value(campaign.rulings)), "key"), _values(ruling)),
        "",
    )


def ruling_lines(campaign: Campaign, ruling: Ruling) -> list[Line]:
    usual = f"  (an empty world starts with {ruling.value(Rulings())})"
    return [[title(f"{ruling.name}: {ruling.value(campaign.rulings)}"), muted(usual)], ruling.reason]
