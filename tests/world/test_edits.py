"""An edit changes what it names, and nothing else."""

import pytest

import tui


@pytest.mark.parametrize(
    ("thing", "flag", "key", "value"),
    [
        ("creature", "--notes Tusks", "notes", "Tusks"),
        ("creature", "--wants acorns", "wants", "acorns"),
        ("creature", "--no-lair", "lair", False),
        ("region", "--notes Oaks", "notes", "Oaks"),
        ("region", "--biome heath", "biome", "heath"),
        ("region", "--terrain swamp", "terrain", "heavy"),
        ("region", "--river", "river", True),
        ("party", "--notes Loud", "notes", "Loud"),
        ("party", "--size 9", "size", 9),
        ("party", "--harpy", "harpy", True),
        ("party", "--fact Stag", "facts", ["Stag"]),
        ("party", "--knows Stag", "knows", ["Stag"]),
        ("party", "--bait Stag", "bait", ["Stag"]),
    ],
)
def test_one_field_changes(gm, thing, flag, key, value):
    name = {"creature": "boar", "region": "Wood", "party": "Band"}[thing]
    before = gm(f"{thing} show {name}")
    gm(f"{thing} edit {name} {flag}")
    assert gm(f"{thing} show {name}") == before | {key: value}


def test_a_renamed_creature_keeps_its_counts(gm):
    gm("creature edit boar --name hog")
    assert gm.count("hog") == 200


def test_several_are_edited_at_once(gm):
    gm("region add Crag --biome hills --terrain rough", "region edit Wood Fen --biome heath")
    assert [region["biome"] for region in gm("region list")] == ["hills", "heath", "heath"]
    gm("creature add hare --rarity common", "creature edit boar hare --habitat hills")
    assert (gm.count("boar", "Crag"), gm.count("hare", "Crag")) == (120, 120)


def test_a_legend_made_rare_keeps_its_numbers(gm):
    gm("creature add wyrm --rarity legendary", "population set wyrm 6 --in Wood --in Fen")
    gm("creature edit wyrm --rarity rare")
    assert gm("population show wyrm")["regions"] == {"Wood": 3, "Fen": 3}


def test_a_region_shows_its_own_game_and_what_roams_there(gm, capsys):
    gm(
        "creature add eel --rarity common --habitat Fen",
        "creature add wyrm --rarity legendary --habitat Wood",
    )
    assert tui.main(["-c", str(gm.folder), "region", "show", "Wood"]) == 0
    shown = capsys.readouterr().out
    assert "boar" in shown and "wyrm" in shown and "eel" not in shown


def test_an_unusual_count_is_set_with_a_warning_that_gives_the_usual(gm):
    gm("creature add wyrm --rarity legendary")
    [warning] = gm("population set wyrm 9 --in Fen")["warnings"]
    assert "2 to 6 in the world" in warning and gm.count("wyrm") == 9


def test_an_edit_of_an_old_note_is_undone(gm):
    gm("note 'The miller lies'", "advance 2", "notes edit 1 --text 'The miller is honest'", "undo")
    assert [note["text"] for note in gm("notes list")] == ["The miller lies"]


def test_an_evening_keeps_its_title(gm):
    gm("evening 'The long night'")
    assert "The long night" in gm.log()[-1]


def test_a_note_that_is_struck_out_is_not_told_again(gm):
    gm("note 'The miller lies'")
    assert "miller" not in gm("notes retire 1")["text"]


def test_a_region_with_no_capacity_regrows_nothing(gm):
    gm("ruling set regrowth on", "population set boar 0 --in Wood --capacity 0", "advance 360")
    assert gm.count("boar", "Wood") == 0


def test_a_creature_is_removed_from_one_region_alone(gm):
    gm("population remove boar --in Fen")
    assert gm("population show boar")["regions"] == {"Wood": 100}
