"""An edit to a region, creature, hunter, hex or ruling holds from its day, and no earlier."""

import pytest

from rules.map.atlas import Atlas, Spot
from tests.drivers import playing
from tui.features.map.forms import hex_form

RED = "'Red Company'"


def modifiers(reply):
    return {each["label"]: each["value"] for each in reply["modifiers"]}


@pytest.mark.parametrize(
    ("flags", "terrain"),
    [("", {"rough terrain": -2}), ("--on 0", {"clear terrain": -1})],
    ids=["now", "always"],
)
def test_a_party_that_is_behind_is_judged_by_the_terrain_of_its_day(glass, flags, terrain):
    hunt = glass(f"hunt start {RED} boar Elderwood --days 2")["id"]
    edit = glass("advance 50 --party Wardens", f"region edit Elderwood --terrain clear {flags}")
    assert flags or not any("new terrain" in warning for warning in edit["warnings"])
    save = glass(f"next --party {RED}", f"hunt save {hunt} --dice 4,4 --find-die 1")
    assert terrain.items() <= modifiers(save).items()


def test_a_party_that_is_behind_searches_by_the_rarity_of_its_day(glass):
    glass("advance 50 --party Wardens", "creature edit boar --rarity rare")
    assert glass(f"hunt plan {RED} boar Elderwood")["days"] == 2
    assert glass("hunt plan Wardens boar Elderwood")["days"] == 14


def test_a_late_chase_uses_the_hunters_sheet_of_its_day(glass):
    glass("advance 10", "hunter edit Akane --set hunting=6 --wounds 10")
    chase = glass("chase start Akane --region Elderwood --on 3")["id"]
    track = glass(f"chase track {chase} --total 19")
    assert (track["pool"], track["quarries"]) == ("6k3", [1, 2])


def test_a_late_edit_changes_only_its_own_fields_and_yields_to_a_later_one(glass):
    glass("advance 10", "hunter edit Akane --set hunting=6")
    glass("hunter edit Akane --set hunting=4 --wounds 5 --on 3")
    sheets = [glass(f"hunter show Akane --on {day}") for day in (2, 3, 10)]
    assert [(each["ranks"]["hunting"], each["wounds"]) for each in sheets] == [(3, 0), (4, 5), (6, 5)]


def test_a_later_ruling_does_not_hide_the_doubt_that_a_struck_out_raid_raises(glass):
    raid = glass("raid add Elderwood")["id"]
    hunt = glass("advance 18", "hunt start Wardens boar Elderwood")["id"]
    glass("next", f"hunt save {hunt} --dice 3,4", "ruling set month-days 14", f"raid retire {raid}")
    assert [(each["was"], each["now"]) for each in glass("doubt list")] == [("failure", "seven")]


def test_a_late_hunt_goes_by_the_rulings_of_its_day(glass):
    glass("raid add Elderwood", "advance 40", "ruling set month-days 14")
    assert glass("hunt plan Wardens boar Elderwood --on 18")["net"] == -1
    glass("ruling set month-days 14 --on 0")
    assert glass("hunt plan Wardens boar Elderwood --on 18")["net"] == 0


def test_players_who_are_behind_read_a_hexs_name_of_their_day(glass, tmp_path):
    def their_map():
        glass("export map --party Wardens --out map.csv --force")
        return (tmp_path / "map.csv").read_text(encoding="utf-8")

    glass(f"advance 50 --party {RED}", "hex set 0507 --name 'Ashes of the Lodge'")
    assert "Warden's Lodge" in their_map() and "Ashes" not in their_map()
    glass("catchup")
    assert "Ashes of the Lodge" in their_map()


def test_repainting_a_seen_hex_leaves_the_past_alone(glass):
    glass("advance 10", "hex set 0507 --region Thornmere")
    assert glass("party show Wardens --on 2")["region"] == "Elderwood"
    assert glass("party show Wardens")["region"] == "Thornmere"


def test_an_edit_to_a_hex_that_nobody_has_seen_was_always_so(glass):
    glass("advance 10", "hex set 1905 --region Thornmere", "party place Wardens 1905 --on 2")
    assert glass("party show Wardens --on 2")["region"] == "Thornmere"


def test_renaming_reaches_the_past_and_the_rest_of_the_edit_does_not(glass):
    glass("advance 10", "region edit Elderwood --name Oldwood --terrain clear")
    assert glass("region show Oldwood --on 2")["terrain"] == "rough"
    assert glass("party show Wardens --on 2")["region"] == "Oldwood"


def test_the_past_view_of_a_siege_does_not_show_its_later_lifting(glass):
    glass("raid add Elderwood --kind besieged", "advance 10", "raid lift Elderwood")
    assert [glass(f"raid list --on {day}")[0]["until"] for day in (5, 9, 10)] == [None, None, 10]


def test_a_table_is_edited_from_a_day_and_its_new_name_reaches_every_version(gm):
    gm("table add ruins --row '1-2 A wall'", "table add forest --row '1-2 Stones -> ruins'", "advance 5")
    gm("table edit forest --row '1-2 Bones -> ruins'", "table edit ruins --name barrows")
    rows = [gm(f"table show forest --on {day}")["rows"][0] for day in (4, 5)]
    assert [(row["text"], row["table"]) for row in rows] == [("Stones", "barrows"), ("Bones", "barrows")]


def test_a_renamed_biome_keeps_its_table_for_a_party_that_is_behind(gm):
    gm("table add forest --row '1-2 A pedlar'", "advance 9 --party Rivals", "region biome forest woods")
    gm("hunt start Band boar Wood", "next --party Band")
    assert gm("hunt save 1 --dice 1,1")["encounter"] == "A pedlar"
    assert gm("region show Wood --on 1")["biome"] == "woods"


async def test_the_hex_form_gives_an_edit_an_earlier_day_while_a_party_is_behind(glass):
    glass("advance 9 --party 'Red Company'")
    async with playing(glass.folder) as player:
        hex_form(player.app.ui, Spot(Atlas(player.app.ui.world).find("0507")))
        await player.keys("ctrl+u", "'Ashes")
        await player.click("From")
        await player.keys("'0", "ctrl+s")
    assert glass("hex show 0507 --on 0")["name"] == "Ashes"
