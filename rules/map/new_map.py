"""Making a map, and storing its hexes."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, first_few, one_line, plural
from rules.derived.order import FOREVER, end_of
from rules.hexes.labels import Labels
from rules.hexes.layout import Bounds, Layout
from rules.map.atlas import Atlas
from rules.records.map import HexMap, Site
from rules.records.patches import Hex, Patch, corner_of, pack, unpack
from rules.records.travel import Journey
from rules.records.world import Party
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.places import map_in_use, whereabouts

USUAL_MILES = 6
_LONGEST_SIDE = 999  # labels have at most three digits to a part


class WouldReplace(Refusal):
    """A refusal to replace the map until the GM confirms that."""


def hex_miles(miles: int) -> int:
    """Return a hex's width, or refuse one that is out of range."""
    return check_range(miles, 1, limits.HEX_MILES, "A hex's width in miles")


def low_is_odd(low: str) -> bool:
    """Parse "even" or "odd", and return whether the odd columns are the low ones."""
    return choose("choice of low columns", low, {"even": False, "odd": True})


def check_hex_count(hexes: int) -> None:
    if hexes > limits.HEXES:
        raise Refusal(f"A map holds at most {limits.HEXES:,} hexes, not {hexes:,}. Use a part of it.")


def mark_used(turn: Turn) -> None:
    """Mark the map as in use, so that forms ask about hexes and travel."""
    record = turn.campaign.get(HexMap)
    if record and not record.used:
        turn.put(replace(record, used=True), day=record.since)


def atlas_to_edit(turn: Turn, on: str | None = None) -> Atlas:
    """Move the turn to the day of an edit to the map, and return the map of that day."""
    since = Atlas(turn.campaign.now).map.since
    turn.move_to(max(played_day(turn.world, on, "An edit"), since))
    return Atlas(turn.world)


def _seen_by_any(turn: Turn, keys: Collection[int]) -> set[int]:
    campaign, seen = turn.campaign, set[int]()
    for party in campaign.all(Party):
        state = whereabouts(campaign, end_of(campaign.party_day(party.id)))
        seen |= state.seen.get(party.id, frozenset()).intersection(keys)
    return seen


def _days_of_edit(turn: Turn, keys: Collection[int], exact: bool) -> list[tuple[int, Collection[int]]]:
    """Return each day on which to store an edit, with its hexes.

    A hex that no party has seen was always so, unless the day is `exact`. The turn's own day comes last, with
    every hex, since an edit of a day between may hide the first.
    """
    since = turn.campaign.require(HexMap).since
    if exact or turn.today <= since:
        return [(max(turn.today, since), keys)]
    return [(since, set(keys) - _seen_by_any(turn, keys)), (turn.today, keys)]


def put_hexes(turn: Turn, hexes: Mapping[int, Hex | None], exact: bool = False) -> None:
    """Store hexes as edits to the map of the turn's day. None removes one."""
    for day, keys in _days_of_edit(turn, hexes, exact):
        patches: dict[int, dict[int, Hex | None]] = defaultdict(dict)
        for key in keys:
            patches[corner_of(key)][key] = hexes[key]
        world = turn.world_on(max(day, turn.today))
        for corner, old in [(corner, world.get(Patch, corner)) for corner in patches]:
            _put_edit(turn, old, pack(corner, {**(unpack(old) if old else {}), **patches[corner]}), day)


def put_site(turn: Turn, site: Site, exact: bool = False) -> None:
    """Save a hex's name and notes as an edit to the map of the turn's day."""
    for day, keys in _days_of_edit(turn, [site.hex], exact):
        if keys:
            _put_edit(turn, turn.world_on(max(day, turn.today)).get(Site, site.hex), site, day)


def _put_edit(turn: Turn, old: Patch | Site | None, new: Patch | Site, day: int) -> None:
    if new == (old or new.blank):
        return
    if old and new == new.blank:
        turn.remove(old, day)
    elif old is None and turn.campaign.get(type(new), new.key):
        turn.put(new, was=new.blank, day=day)
    else:
        turn.put(new, was=old, day=day)


def replace_map(turn: Turn, record: HexMap, hexes: Mapping[int, Hex]) -> HexMap:
    """Put a map in the place of any other. Earlier days keep one that was in use."""
    campaign = turn.campaign
    old, since = campaign.get(HexMap), campaign.day if map_in_use(campaign.now) else 0
    turn.move_to(since)
    for part in [*campaign.all(Patch), *campaign.all(Site)]:
        turn.remove(part)
    record = turn.put(replace(record, edition=old.edition + 1 if old else 1, since=since))
    put_hexes(turn, hexes)
    return record


def _size(text: str) -> Bounds:
    match = re.fullmatch(r"([0-9]{1,9}) ?(?:x|×|\*|by) ?([0-9]{1,9})", one_line(text[:40]).lower())
    if not match:
        raise Refusal(
            f"“{one_line(text[:40])}” is not a size. Give columns and rows, such as 20x15.", value=text
        )
    check_hex_count(int(match[1]) * int(match[2]))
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
    """Make a map of clear hexes. It replaces an existing one only with `replacing`."""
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
    return replace_map(turn, record, dict.fromkeys(bounds.every_key(), Hex()))


def _known_hexes(turn: Turn, keys: Collection[int]) -> set[int]:
    """Return those of some hexes that a party has seen, has entered, or is to pass through."""
    state = whereabouts(turn.campaign, end_of(FOREVER))
    known = set[int]().union(*state.seen.values(), *state.visited.values(), *state.found.values())
    for journey in turn.campaign.all(Journey):
        known.update(journey.hexes)
    return known.intersection(keys)


def _resized(turn: Turn, atlas: Atlas, size: str) -> Bounds:
    """Add or cut hexes at the right and the bottom, so that every label stays. Return the new bounds."""
    old, asked = atlas.map.bounds, _size(size)
    new = Bounds(old.left, old.top, old.left + asked.columns - 1, old.top + asked.rows - 1)
    cut = [key for key in atlas.hexes if not new.contains(key)]
    lost = _known_hexes(turn, cut)
    lost.update(key for key in cut if atlas.hexes[key] != Hex() or turn.campaign.get(Site, key))
    if lost:
        raise Refusal(
            f"That would cut off {plural(len(lost), 'hex', 'hexes')} that you painted or a party knows: "
            f"{first_few(map(atlas.label, sorted(lost)))}. Give a larger size.",
            field="size",
        )
    added = {key: Hex() for key in new.every_key() if not old.contains(key)}
    turn.move_to(atlas.map.since)
    put_hexes(turn, dict.fromkeys(cut) | added)
    return new


def edit_map(turn: Turn, miles: int | None = None, low: str | None = None, size: str | None = None) -> HexMap:
    """Correct the map's scale, layout or size, on every day. Each hex keeps its label."""
    atlas = Atlas(turn.campaign.now)
    old = atlas.map
    new = replace(
        old,
        miles=old.miles if miles is None else hex_miles(miles),
        layout=old.layout if low is None else replace(old.layout, odd=low_is_odd(low)),
        bounds=old.bounds if size is None else _resized(turn, atlas, size),
    )
    if new == old:
        return old
    shifted = "rows to the right" if new.layout.pointed else "columns low"
    hexes = f"{new.bounds.columns} by {new.bounds.rows} hexes of {plural(new.miles, 'mile')}"
    turn.say("map", f"The map now has {hexes}, with {new.layout.low} {shifted}", on=turn.campaign.day)
    return turn.put(replace(new, used=True), day=old.since)
