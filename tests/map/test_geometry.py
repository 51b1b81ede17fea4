"""Hexes in every layout, against plain geometry, and routes against a search of another kind."""

from itertools import pairwise, product
from math import dist, inf, isclose
from random import Random

import pytest

from rules import Refusal
from rules.hexes.labels import Labels
from rules.hexes.lands import Ground, guess_ground
from rules.hexes.layout import Bounds, Layout, hex_key, position
from rules.hexes.picture import Picture, Tile
from rules.hexes.road_lines import exit_sides
from rules.map.atlas import Atlas
from rules.map.new_map import replace_map
from rules.map.routes import find_route, miles_to_regions
from rules.records.map import HexMap
from rules.records.patches import Hex
from rules.records.world import Region
from rules.state.turn import Turn

LAYOUTS = [Layout(pointed, odd) for pointed, odd in product((False, True), repeat=2)]
TIMES = {"clear": 1, "rough": 2, "heavy": 3, "mountainous": 4, "extreme": 5}


def middle(layout, key):
    column, row = position(key)
    line = row if layout.pointed else column
    shift = 0.5 if line % 2 == (1 if layout.odd else 0) else 0
    return (column + shift, row * 0.75**0.5) if layout.pointed else (column * 0.75**0.5, row + shift)


def touch(layout, one, other):
    return isclose(dist(middle(layout, one), middle(layout, other)), 1)


def toll(left, entered, miles):
    if left.road and entered.road:
        return miles
    if entered.ground == "water":
        return inf
    return miles * TIMES[entered.ground] + (5 * TIMES[entered.ground] if entered.river else 0)


def cheapest(layout, hexes, miles, start):
    """Bellman and Ford's way: relax every step until nothing changes."""
    steps = [(a, b, toll(hexes[a], hexes[b], miles)) for a in hexes for b in hexes if touch(layout, a, b)]
    best = dict.fromkeys(hexes, inf) | {start: 0}
    while better := {b: best[a] + cost for a, b, cost in steps if best[a] + cost < best[b]}:
        best |= better
    return best


def atlas_of(gm, layout, hexes, miles=6):
    ledger = gm.ledger
    turn = Turn(ledger.campaign, Random(0), ledger.past)
    record = HexMap(edition=1, layout=layout, labels=Labels(), bounds=Bounds.around(hexes), miles=miles)
    replace_map(turn, record, hexes)
    return Atlas(turn.campaign)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_neighbours_distances_and_lines_agree_with_the_plane(layout):
    keys = Bounds(-3, -3, 4, 4).every_key()
    for start in (hex_key(0, 0), hex_key(1, 1), hex_key(-1, 0), hex_key(0, -1)):
        assert set(layout.neighbours(start)) == {key for key in keys if touch(layout, start, key)}
        assert all(touch(layout, *pair) for pair in pairwise(layout.neighbours(start)))
        for end in keys:
            steps = next(reach for reach in range(12) if end in layout.within(start, reach))
            line = layout.line(start, end)
            assert layout.distance(start, end) == steps == len(line) - 1
            assert line[-1] == end and all(touch(layout, *pair) for pair in pairwise(line))


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_routes_are_the_cheapest_on_random_maps(gm, layout):
    reached = blocked = 0
    for seed in range(6):
        rng = Random(seed)
        grounds = [*Ground, Ground.WATER, Ground.WATER]
        hexes = {
            key: Hex(
                rng.choice(grounds), rng.random() < 0.3, rng.random() < 0.2, region=rng.choice((0, 0, 0, 1))
            )
            for key in Bounds(-2, 5, 7, 11).every_key()
            if rng.random() < 0.9
        }
        miles = rng.choice((1, 6, 24))
        atlas = atlas_of(gm, layout, hexes, miles)
        assert atlas.hexes == hexes
        start, stop = rng.sample(sorted(hexes), 2)
        best, onward = (cheapest(layout, hexes, miles, each) for each in (start, stop))
        for end in hexes:
            if best[end] == inf:
                blocked += 1
                with pytest.raises(Refusal, match="no way"):
                    find_route(atlas, start, end)
                continue
            reached += 1
            route = find_route(atlas, start, end)
            assert (route.hexes[0], route.hexes[-1], route.miles) == (start, end, best[end])
            for (a, b), (before, after) in zip(pairwise(route.hexes), pairwise(route.costs), strict=True):
                assert touch(layout, a, b) and after - before == toll(hexes[a], hexes[b], miles)
            if best[stop] + onward[end] < inf:
                assert find_route(atlas, start, end, [stop]).miles == best[stop] + onward[end]
        nearest = min(best[key] for key, cell in hexes.items() if cell.region)
        if nearest < inf:
            assert find_route(atlas, start, atlas.world.require(Region, 1)).miles == nearest
            assert miles_to_regions(atlas, start, False)[1] == nearest
    assert reached > 50 and blocked > 50


def route(gm, start, end):
    atlas = Atlas(gm.ledger.campaign)
    return find_route(atlas, atlas.find(start), atlas.find(end))


def test_the_worked_example_with_and_without_a_road(empty):
    empty("map new 4x1", "hex set 0201 --terrain rough", "hex set 0301 --terrain heavy --river")
    assert route(empty, "0101", "0401").costs == (0, 12, 45, 51)
    empty("hex set 0101 0401 --line --road")
    assert route(empty, "0101", "0401").miles == 18


def test_a_refusal_names_the_water_where_it_is_narrowest(empty):
    empty("map new 5x3", "hex set 0201 0202 0301 0302 0303 0401 0402 --terrain water")
    with pytest.raises(Refusal, match=r"water blocks it, at its narrowest at 0303\."):
        route(empty, "0101", "0501")
    with pytest.raises(Refusal, match="0201 is water"):
        route(empty, "0101", "0201")
    empty("hex set 0203 0303 0403 --road")
    assert route(empty, "0103", "0503").miles == 24


@pytest.mark.parametrize(
    ("labels", "place", "label", "typed"),
    [
        (Labels(), (3, 4), "0304", ["304", "3,4", "03.04", " #0304", "０３０４", "003004"]),
        (Labels(), (-1, -2), "-01-02", []),
        (Labels(), (100, 4), "100.04", []),
        (Labels(3), (3, 104), "003104", ["3104"]),
        (Labels(3, "."), (2, 8), "002.008", ["2.8", "002008"]),
        (Labels(1, ",", row_first=True), (2, 10), "10,2", ["10, 2"]),
        (Labels(1, lettered=True), (28, 7), "AB7", ["ab 7"]),
    ],
)
def test_labels_are_written_and_read(labels, place, label, typed):
    assert labels.of(hex_key(*place)) == label
    assert {labels.read(text) for text in (label, *typed)} == {hex_key(*place)}


@pytest.mark.parametrize(
    ("terrain", "lands"),
    [
        ("clear", "Flat Farmland; Plains, Imperial Highway; grassland; light-soil town"),
        ("rough", "hills; desert; marsh; forest; Flat Forest Deciduous Heavy; Cliffs/Lake"),
        ("heavy", "dunes; forested hills; snowy hills; swamp; dark-green fir-hill; heavy"),
        ("mountainous", "mountain; Mountain Volcano Extinct"),
        ("extreme", "forested mountain; Mountains Snowcapped; fir-mountains"),
        ("water", "Water Kelp Heavy; blue water; Lake"),
        (None, "Arcane Sink; blank; "),
    ],
)
def test_land_words_follow_the_terrain_table(terrain, lands):
    assert {guess_ground(land) for land in lands.split("; ")} == {terrain}


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_a_drawn_road_joins_all_that_touch_and_makes_no_triangles(layout):
    for seed in range(20):
        rng = Random(seed)
        bounds = Bounds(1, 1, 7, 7)
        tiles = {key: Tile(Ground.CLEAR, road=True) for key in bounds.every_key() if rng.random() < 0.5}
        picture = Picture(layout, Labels(), bounds, 6, tiles)
        links = {
            key: {layout.neighbours(key)[side] for side in exit_sides(picture, key, "road")} for key in tiles
        }
        for key, ends in links.items():
            assert all(key in links[end] and not ends & links[end] for end in ends)
            joined = {key}
            while more := {end for each in joined for end in links[each]} - joined:
                joined |= more
            assert tiles.keys() & layout.neighbours(key) <= joined
