"""Making a map, and storing its hexes."""

import re
from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, one_line, plural
from rules.hexes.labels import Labels
from rules.hexes.layout import Bounds, Layout
from rules.map.atlas import Atlas
from rules.map.patches import Hex, corner_of, pack
from rules.records.map import HexMap, Patch, Site
from rules.state.turn import Turn

USUAL_MILES = 6
_LONGEST_SIDE = 999  # labels have at most three digits to a part


class WouldReplace(Refusal):
    """The GM has yet to confirm that the old map is to go."""


def hex_miles(miles: int) -> int:
    return check_range(miles, 1, limits.HEX_MILES, "A hex's width in miles")


def low_is_odd(low: str) -> bool:
    return choose("choice of low columns", low, {"even": False, "odd": True})


def within_limit(hexes: int) -> None:
    if hexes > limits.HEXES:
        raise Refusal(f"A map holds at most {limits.HEXES:,} hexes, not {hexes:,}. Use a part of it.")


def mark_used(turn: Turn) -> None:
    """From now on, forms ask about hexes and travel."""
    record = turn.campaign.get(HexMap)
    if record and not record.used:
        turn.put(replace(record, used=True))


def put_hexes(turn: Turn, hexes: Mapping[int, Hex]) -> None:
    atlas = Atlas(turn.campaign)
    patches: dict[int, dict[int, Hex]] = defaultdict(dict)
    for key, cell in hexes.items():
        patches[corner_of(key)][key] = cell
    for corner, changed in patches.items():
        turn.put(pack(corner, {**atlas.patch(corner), **changed}))


def put_site(turn: Turn, site: Site) -> None:
    if site != Site(site.hex):
        turn.put(site)
    elif old := turn.campaign.get(Site, site.hex):
        turn.remove(old)


def lay_map(turn: Turn, record: HexMap, hexes: Mapping[int, Hex]) -> HexMap:
    """Takes the place of any map before it."""
    old = turn.campaign.get(HexMap)
    for part in [*turn.campaign.all(Patch), *turn.campaign.all(Site)]:
        turn.remove(part)
    record = turn.put(replace(record, edition=old.edition + 1 if old else 1))
    put_hexes(turn, hexes)
    return record


def _size(text: str) -> Bounds:
    match = re.fullmatch(r"([0-9]{1,9}) ?(?:x|×|\*|by) ?([0-9]{1,9})", one_line(text[:40]).lower())
    if not match:
        raise Refusal(f"“{one_line(text[:40])}” is not a size. Give columns and rows, such as 20x15.")
    within_limit(int(match[1]) * int(match[2]))
    columns = check_range(int(match[1]), 1, _LONGEST_SIDE, "The number of columns")
    rows = check_range(int(match[2]), 1, _LONGEST_SIDE, "The number of rows")
    return Bounds(1, 1, columns, rows)


def new_map(
    turn: Turn,
    size: str,
    miles: int = USUAL_MILES,
    low: str = "even",
    pointed: bool = False,
    replacing: bool = False,
) -> HexMap:
    bounds = _size(size)
    record = HexMap(
        edition=1,
        layout=Layout(pointed, low_is_odd(low)),
        labels=Labels(digits=3 if max(bounds.columns, bounds.rows) > 99 else 2),
        bounds=bounds,
        miles=hex_miles(miles),
    )
    if turn.campaign.get(HexMap) and not replacing:
        raise WouldReplace(
            "The campaign has a map already. A new one takes its place, and clears the parties' hexes and "
            "what they have seen. Confirm that you want that.",
            field="replace",
        )
    turn.say("map", f"A new map: {bounds.columns} by {bounds.rows} hexes of {plural(miles, 'mile')}")
    return lay_map(turn, record, dict.fromkeys(bounds.every_key(), Hex()))


def edit_map(turn: Turn, miles: int | None = None, low: str | None = None) -> HexMap:
    """Corrects what a file could not say. Every hex keeps its label."""
    old = Atlas(turn.campaign).map
    new = replace(
        old,
        miles=old.miles if miles is None else hex_miles(miles),
        layout=old.layout if low is None else replace(old.layout, odd=low_is_odd(low)),
    )
    if new == old:
        return old
    shifted = "rows to the right" if new.layout.pointed else "columns low"
    turn.say("map", f"The map now has hexes of {plural(new.miles, 'mile')}, with {new.layout.low} {shifted}")
    return turn.put(replace(new, used=True))
