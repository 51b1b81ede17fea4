"""Making and painting a map by command, and the starter world's."""

import re
import shlex
from pathlib import Path

import pytest

import tui
from rules.map.atlas import Atlas
from rules.records.map import HexMap
from rules.world.places import map_in_use


def hexes(gm):
    return {row["hex"]: row for row in gm("hex list")}


def test_a_new_map_is_all_clear_and_past_99_has_three_digits(empty):
    empty.refused("hex list", "no map", "map new")
    assert (
        empty("map new 3x2 --miles 12 --low odd").items() >= {"hexes": 6, "miles": 12, "low": "odd"}.items()
    )
    assert list(hexes(empty)) == ["0101", "0102", "0201", "0202", "0301", "0302"]
    assert {(x["terrain"], x["road"], x["region"]) for x in empty("hex list")} == {("clear", False, None)}
    empty.refused("map new 100x2", "--replace")
    empty("map new 100x2 --replace")
    assert list(hexes(empty))[::199] == ["001001", "100002"]
    assert empty.ledger.campaign.require(HexMap).edition == 2
    empty("undo")
    assert len(hexes(empty)) == 6


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("map new 257x256 --replace", "65,536"),
        ("map new 0x5 --replace", "columns"),
        ("map new wide --replace", "20x15"),
        ("map new 5x5 --miles 0 --replace", "miles"),
        ("map new 5x5 --low left --replace", "even"),
        ("hex set 0101 0909 --road", "0101 to 0505"),
        ("hex set 0101 --terrain roguh", "rough"),
        ("hex set 0101 --region Wod", "Wood"),
        ("hex set 0101", "Nothing was given"),
        ("map grow --least 26", "smaller"),
    ],
)
def test_bad_input_is_refused_with_the_remedy(gm, line, words):
    gm("map new 5x5")
    gm.refused(line, words)


def test_a_stroke_sets_only_what_is_given_and_is_one_undo(gm):
    gm(
        "map new 12x12",
        "hex set 0101 0909 --terrain swamp --region wood --river --name Mire --secret --notes Eels",
    )
    before = hexes(gm)
    gm("hex set 0101 0909 1212 --road --no-river")
    assert hexes(gm)["0909"] == before["0909"] | {"road": True, "river": False}
    assert (
        before["0909"].items()
        >= {"terrain": "heavy", "land": "swamp", "region": "Wood", "name": "Mire"}.items()
    )
    assert not any("Mire" in line or "Eels" in line for line in gm.log())
    gm("undo")
    assert hexes(gm) == before
    gm("region edit Wood --name Weald")
    assert hexes(gm)["0101"]["region"] == "Weald"
    gm("region retire Weald")
    assert hexes(gm)["0101"]["region"] is None
    gm("region restore Weald")
    assert [row["hex"] for row in gm("hex list --region Weald")] == ["0101", "0909"]


def test_a_fill_stops_at_other_land_and_regions_grow_from_what_is_left(gm):
    gm("map new 7x3", "hex set 0301 0303 --line --terrain water", "hex set 0601 0602 0603 --terrain forest")
    assert gm("hex set 0101 --fill --region Fen")["hexes"] == 6
    assert gm("map grow --least 3")["regions"] == ["Plains 0401", "Forest 0601", "Plains 0701"]
    assert [hexes(gm)[label]["region"] for label in ("0203", "0302", "0503")] == ["Fen", None, "Plains 0401"]
    assert gm("region show 'Forest 0601'").items() >= {"biome": "forest", "terrain": "rough"}.items()
    gm("undo")
    assert len(gm("region list")) == 2


def test_painting_a_hex_saves_as_much_on_a_large_map_as_on_a_small(empty):
    sizes = []
    for size, label in (("10x10", "1010"), ("256x256", "100100")):
        empty(f"map new {size} --replace", f"hex set {label} --terrain hills")
        sizes.append(len(empty.ledger.head.packed))
    assert sizes[1] < 1.1 * sizes[0] < 1_000


def test_the_starter_map_has_every_region_and_waits_to_be_used(glass):
    campaign = glass.ledger.campaign
    assert {row["region"] for row in glass("hex list")} - {None} == {x["name"] for x in glass("region list")}
    homes = [Atlas(campaign).region_of(start.hex).name for start in campaign.require(HexMap).starts]
    assert homes == ["Elderwood", "Barley Vale"]
    glass("map show", "export map", "hex set 0101 --terrain water")
    assert len(glass.log()) == 1 and not map_in_use(glass.ledger.campaign)
    glass("hex set 0101 --road")
    assert map_in_use(glass.ledger.campaign)


def test_the_manual(capsys):
    page = (Path(__file__).parents[2] / "docs" / "map.md").read_text("utf-8")
    steps = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL)).split("$ gamewarden ")[1:]
    assert len(steps) > 5
    for command, *shown in map(str.splitlines, steps):
        assert tui.main(shlex.split(command)) == 0, (command, capsys.readouterr().err)
        printed = capsys.readouterr().out
        assert all(line in printed for line in shown), (command, printed)


def test_a_map_grows_without_loss_and_shrinks_only_where_nothing_is_painted_or_known(gm):
    gm("map new 4x4", "hex set 0202 --terrain swamp --name Mill", "party place Band 0101", "advance 5")
    before = gm("hex list")
    assert gm("map edit --size 101x6")["hexes"] == 606
    assert [each for each in gm("hex list") if each in before] == before
    assert gm("travel plan Band 101.01")["miles"] == 600
    gm("hex set 0906 --notes Cairn", "fog reveal Band 1201")
    gm.refused("map edit --size 11x6", "1201")
    gm.refused("map edit --size 12x5", "0906")
    assert gm("map edit --size 12x6")["hexes"] == gm("map show --on 2")["hexes"] == 72


def test_growing_gives_every_land_hex_a_region_whose_biome_is_its_land(gm):
    gm("map new 8x3", "hex set 0101 --fill --terrain swamp", "hex set 0601 0603 --line --terrain water")
    gm("hex set 0202 0702 --terrain hills", "hex set 0701 0703 0801 0802 0803 --terrain water")
    assert gm("map grow")["regions"] == ["Swamp 0101", "Hills 0702"]
    assert gm("region show 'Swamp 0101'")["biome"] == "swamp"
    assert gm("hex show 0202")["region"] == "Swamp 0101"
    assert all(each["region"] or each["terrain"] == "water" for each in gm("hex list"))


def test_growing_takes_in_the_hexes_of_a_retired_region(gm):
    gm(
        "map new 4x1",
        "hex set 0101 0201 0301 --region Wood",
        "hex set 0401 --region Fen",
        "region retire Fen",
    )
    assert gm("map grow", "hex show 0401")["region"] == "Wood"
