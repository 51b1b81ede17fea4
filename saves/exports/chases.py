"""Chases as a sheet, one to a row."""

from rules.chase.dice import roll_text
from rules.chase.outcome import hunters_text, result_text
from rules.chase.quarries import QUARRIES, animal_of
from rules.derived.order import FOREVER
from rules.records.chase import Chase, Event, Hunter
from rules.records.world import Region
from rules.state.campaign import World
from saves.cells import Cell, Grid

_COLUMNS = (
    "id day hunters region result glory_points event quarry animal weapon "
    "track_leader track_roll track_total attack_leader attack_roll attack_total attack_tn "
    "damage_roll damage_total damage_needed"
)


def _row(world: World, chase: Chase) -> dict[str, Cell]:
    row: dict[str, Cell] = {
        "id": chase.id,
        "day": chase.day,
        "hunters": world.render(hunters_text(chase)),
        "region": world.require(Region, chase.region).name if chase.region else "",
        "result": world.render(result_text(chase)),
        "glory_points": chase.glory,
        "event": world.require(Event, chase.event).name if chase.event else "",
    }
    if strike := chase.strike:
        row |= {
            "quarry": QUARRIES[strike.quarry].name,
            "animal": animal_of(strike),
            "weapon": strike.weapon,
            "attack_tn": strike.tn,
            "damage_needed": strike.damage_needed or None,
        }
    for name, roll in chase.rolls.items():
        row |= {f"{name}_roll": roll_text(roll), f"{name}_total": roll.total}
        if roll.hunter:
            row[f"{name}_leader"] = world.require(Hunter, roll.hunter).name
    return row


def chases(world: World) -> Grid:
    """Return every chase that is not struck out, by number."""
    columns = _COLUMNS.split()
    found = sorted(world.index().during(Chase, 0, FOREVER), key=lambda chase: chase.id)
    rows = (_row(world, chase) for chase in found)
    return Grid(columns, [[row.get(column) for column in columns] for row in rows])
