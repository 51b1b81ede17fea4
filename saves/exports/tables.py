"""The campaign as tables. Creatures, regions and encounters import again unchanged."""

import re
from collections.abc import Callable

from rules.chase.outcome import hunters_text, result_text
from rules.encounters.ranges import range_text
from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.records.world import WORLD, Creature, Party, Raid, Region, Stock, Table
from rules.search.outcome import save_text
from rules.state.campaign import Campaign
from rules.state.history import latest, story
from rules.state.turn import Past
from saves.cells import joined
from saves.exports.formats import Cell, Grid

_CREATURE_COLUMNS = "name rarity lair wants seasons habitats regions count capacity quarry notes"
_HUNT_COLUMNS = "id party creature region started ended stage saves fate count"


def _numbers(stocks: list[Stock]) -> tuple[Cell, Cell]:
    capacities = [f"{stock.capacity} fixed" if stock.fixed else stock.capacity for stock in stocks]
    if len(stocks) == 1:
        return stocks[0].count, capacities[0]
    return "; ".join(str(stock.count) for stock in stocks), "; ".join(map(str, capacities))


def creatures(campaign: Campaign, past: Past) -> Grid:
    rows = []
    for c in campaign.active(Creature):
        homes, stocks = campaign.homes(c), campaign.stocks(c.id)
        places = [WORLD] if c.rarity.worldwide else [region.id for region in homes]
        numbers = _numbers([stocks[place] for place in places if place in stocks])
        lists = (joined(c.seasons), joined(c.habitats), joined(region.name for region in homes))
        rows.append((c.name, str(c.rarity), c.lair, c.wants, *lists, *numbers, c.quarry or None, c.notes))
    return Grid(
        [
            "name",
            "rarity",
            "lair",
            "wants",
            "seasons",
            "habitats",
            "regions",
            "count",
            "capacity",
            "quarry",
            "notes",
        ],
        rows,
    )


def regions(campaign: Campaign, past: Past) -> Grid:
    rows = [(r.name, r.biome, str(r.terrain), r.river, r.notes) for r in campaign.active(Region)]
    return Grid(("name", "biome", "terrain", "river", "notes"), rows)


def encounters(campaign: Campaign, past: Past) -> Grid:
    # "2 to 4", since a spreadsheet takes 2-4 for a date.
    rows = [
        (
            table.name,
            table.dice,
            re.sub(r"(?<=\d)-", " to ", range_text(row.low, row.high)),
            row.text,
            row.table,
        )
        for table in campaign.active(Table)
        for row in table.rows
    ]
    return Grid(("table", "dice", "roll", "encounter", "roll_on"), rows)


def raids(campaign: Campaign, past: Past) -> Grid:
    rows = [
        (
            r.id,
            campaign.the(Region, r.region).name,
            str(r.kind),
            r.day,
            campaign.almanac.short(r.day),
            r.until,
            r.notes,
        )
        for r in sorted(campaign.all(Raid), key=lambda raid: (raid.day, raid.id))
        if not r.retired
    ]
    return Grid(("id", "region", "kind", "day", "date", "until", "notes"), rows)


def hunt_row(campaign: Campaign, hunt: Hunt) -> dict[str, Cell]:
    return {
        "id": hunt.id,
        "party": campaign.the(Party, hunt.party).name,
        "creature": campaign.the(Creature, hunt.creature).name,
        "region": campaign.the(Region, hunt.region).name,
        "started": hunt.started,
        "ended": hunt.ended,
        "stage": "abandoned" if hunt.abandoned else str(hunt.stage),
        "saves": campaign.tell(" / ".join(map(save_text, hunt.saves))),
        "fate": hunt.fate and str(hunt.fate),
        "count": hunt.count,
    }


def hunts(campaign: Campaign, past: Past) -> Grid:
    rows = [list(hunt_row(campaign, h).values()) for h in sorted(latest(past(), Hunt), key=lambda h: h.id)]
    return Grid(_HUNT_COLUMNS.split(), rows)


def chases(campaign: Campaign, past: Past) -> Grid:
    rows = [
        (
            c.id,
            c.day,
            campaign.tell(hunters_text(c)),
            campaign.the(Region, c.region).name if c.region else "",
            result_text(c),
            c.glory,
        )
        for c in sorted(latest(past(), Chase), key=lambda chase: chase.id)
    ]
    return Grid(("id", "day", "hunters", "region", "result", "glory"), rows)


def journal(campaign: Campaign, past: Past, about: str = "", search: str = "") -> Grid:
    """In the order of the world's days, so that a late record stands where it happened."""
    entries = sorted(story(past, about, search, campaign), key=lambda entry: (entry.dated, entry.number))
    dates = {day: campaign.almanac.short(day) for day in {entry.dated for entry in entries}}
    rows = [(e.number, e.dated, dates[e.dated], e.kind, campaign.tell(e.text)) for e in entries]
    return Grid(("id", "day", "date", "kind", "text"), rows)


TABLES: dict[str, Callable[[Campaign, Past], Grid]] = {
    table.__name__: table for table in (creatures, regions, encounters, raids, hunts, chases, journal)
}
