"""The starter world's map. It rolls no dice and adds no entry of its own."""

import tomllib
from pathlib import Path

from msgspec.structs import replace

from rules.hexes.layout import hex_key
from rules.map.atlas import Atlas
from rules.map.new_map import new_map, put_hexes
from rules.map.painting import Paint, hex_painter, set_hexes
from rules.records.map import Start
from rules.records.patches import Hex
from rules.records.world import Party
from rules.state.turn import Turn


def add_starter_map(turn: Turn) -> None:
    """Add the map of Glass, the starter world."""
    plan = tomllib.loads(Path(__file__).with_name("glass.toml").read_text("utf-8"))
    rows = [line.split() for line in plan["hexes"].splitlines()]
    record = new_map(turn, f"{len(rows[0])}x{len(rows)}")
    atlas = Atlas(turn.campaign.now)
    kinds = {letter: hex_painter(atlas, Paint(**paint))(Hex()) for letter, paint in plan["key"].items()}
    put_hexes(
        turn,
        {hex_key(x, y): kinds[letter] for y, row in enumerate(rows, 1) for x, letter in enumerate(row, 1)},
    )
    for stops in plan["roads"]:
        set_hexes(turn, stops, Paint(road=True), line=True)
    for stops in plan["rivers"]:
        set_hexes(turn, stops, Paint(river=True), line=True)
    for place in plan["places"]:
        set_hexes(turn, [place.pop("hex")], Paint(**place))
    starts = (
        Start(turn.campaign.named(Party, party).id, atlas.find(label))
        for party, label in plan["parties"].items()
    )
    turn.put(replace(record, used=False, starts=tuple(starts)))
