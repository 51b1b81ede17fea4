"""The campaign as sheets. Those that can be imported again are in saves/imports."""

from collections.abc import Callable

from rules.derived.order import FOREVER
from rules.map.atlas import Atlas
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Raid, Region
from rules.search.outcome import save_text
from rules.state.campaign import World
from rules.state.journal_lines import journal_lines
from rules.state.turn import Past
from rules.world.places import on_this_map
from rules.world.scheduled import raider_text
from saves.cells import Cell, Grid
from saves.exports.chases import chases
from saves.imports.kinds import KINDS

_HUNT_COLUMNS = "id party creature region started ended stage saves fate count"


def raids(world: World) -> Grid:
    """Return every raid that is not struck out, earliest first."""
    rows = [
        (
            r.id,
            world.require(Region, r.region).name,
            str(r.kind),
            r.day,
            world.almanac.short(r.day),
            r.until,
            r.notes,
            world.render(raider_text(r.by)),
            Atlas(world).label(r.hex) if on_this_map(world, r.hex, r.edition) else "",
        )
        for r in sorted(world.all(Raid), key=lambda raid: (raid.day, raid.id))
        if not r.retired
    ]
    return Grid(("id", "region", "kind", "day", "date", "until", "notes", "by", "hex"), rows).without_empty(
        "by", "hex"
    )


def hunt_row(world: World, hunt: Hunt) -> dict[str, Cell]:
    """Return a hunt's cells by column."""
    return {
        "id": hunt.id,
        "party": world.require(Party, hunt.party).name,
        "creature": world.require(Creature, hunt.creature).name,
        "region": world.require(Region, hunt.region).name,
        "started": hunt.started,
        "ended": hunt.ended,
        "stage": "abandoned" if hunt.abandoned else str(hunt.stage),
        "saves": world.render(" / ".join(map(save_text, hunt.saves))),
        "fate": hunt.fate and str(hunt.fate),
        "count": hunt.count,
    }


def hunts(world: World) -> Grid:
    """Return every hunt that is not struck out, by number."""
    rows = [
        list(hunt_row(world, h).values())
        for h in sorted(world.index().during(Hunt, 0, FOREVER), key=lambda h: h.id)
    ]
    return Grid(_HUNT_COLUMNS.split(), rows)


def journal(world: World, past: Past, about: str = "", search: str = "") -> Grid:
    """Return the journal in the order of the world's days, so that a late record stands where it happened."""
    entries = sorted(journal_lines(world, past, about, search), key=lambda entry: (entry.dated, entry.number))
    dates = {day: world.almanac.short(day) for day in {entry.dated for entry in entries}}
    rows = [(e.number, e.dated, dates[e.dated], e.kind, world.render(e.text)) for e in entries]
    return Grid(("id", "day", "date", "kind", "text"), rows)


TABLES: dict[str, Callable[[World], Grid]] = {
    **{name: kind.write for name, kind in KINDS.items()},
    **{table.__name__: table for table in (raids, hunts, chases)},
}


def sheet_named(world: World, past: Past, name: str) -> Grid:
    """Return the journal, or one of `TABLES`."""
    return journal(world, past) if name == "journal" else TABLES[name](world)
