"""Hunters from a sheet, and back."""

from pathlib import Path

import pytest

from tests.chase.moves import sheet, take


def imported(gm, text, name="court.csv"):
    Path(name).write_text(text, "utf-8")
    return gm(f"import hunters {name}")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'name,perception,kyujutsu,animal-handling,weapon,party\nRyū,4,3,2,"yumi, falcon",Band\n'),
        (
            "a.tsv",
            "Player\tCharacter\tPer\tKyūjutsu\tAnimal Handling\tWeapons\tParty\n"
            "x\tRyū\t4.0\t3\t2\tBow and Falcon\tband\n",
        ),
        (
            "a.md",
            "| PC | PER | Kyujutsu | Falconry | Weapon(s) | Team |\n|-|-|-|-|-|-|\n"
            "| Ryū | 4 | 3 | 2 | yumi / falcon | Band |\n",
        ),
        (
            "a.json",
            '[{"name": "Ryū", "per": 4, "kyujutsu": 3, "animal_handling": 2, '
            '"weapons": ["yumi", "falcon"], "party": "Band"}]',
        ),
    ],
)
def test_headers_are_read_as_players_write_them(gm, name, text):
    assert imported(gm, text, name)["added"] == 1
    ranks, weapons, party = sheet(gm, "ryu", "ranks", "weapons", "party")
    assert [ranks[key] for key in ("perception", "kyujutsu", "animal-handling", "void", "spears")] == [
        4,
        3,
        2,
        2,
        0,
    ]
    assert (weapons, party) == (["yumi", "falcon"], "Band")


@pytest.mark.parametrize("form", ["csv", "md", "json"])
def test_an_export_imports_unchanged_and_into_another_campaign(court, empty, form):
    court(
        "hunter add '=A|*1' --weapon yari --weapon tanto --emphasis spears "
        "--bonus spears=-1k0+2 --bonus damage=1k1"
    )
    court("hunter add Dai --wounds 3 --glory 2.0 --arrow 'flesh cutter'", f"export hunters --out all.{form}")
    assert court(f"import hunters all.{form}")["unchanged"] == 5
    empty("party add Band --size 4", "party add Rivals --size 4", f"import hunters all.{form}")
    assert empty("hunter list") == court("hunter list")


def test_a_second_import_updates_and_keeps_what_the_sheet_lacks(court):
    take(court)
    court("chase glory 1 3", "hunter retire Cho")
    done = imported(court, "name,hunting,kyujutsu,glory\naki,5,,1\nBen,1,-,2\nCho,9,9,\n")
    assert (done["added"], done["updated"], len(done["warnings"])) == (0, 2, 2)
    ranks, glory = sheet(court, "Aki", "ranks", "glory_points")
    assert (ranks["hunting"], ranks["kyujutsu"], glory, *sheet(court, "Ben", "glory_points")) == (5, 2, 3, 20)


def test_a_sword_and_an_unknown_party_are_named_and_left_out(gm):
    warnings = imported(gm, "name,weapon,party\nAki,katana; yari,Crane\n")["warnings"]
    assert "katana" in warnings[0] and "Crane" in warnings[1]
    assert sheet(gm, "Aki", "weapons", "party") == (["yari"], None)


@pytest.mark.parametrize(
    ("header", "cell", "words"),
    [("hunting", "11", "0 to 10"), ("Per", "0", "1 to 10"), ("weapon", "yarri", "yari")],
)
def test_a_bad_cell_is_named_and_nothing_comes_in(gm, header, cell, words):
    good = "yumi" if header == "weapon" else "3"
    Path("bad.csv").write_text(f"name,{header}\nAki,{good}\nBen,{cell}\n")
    gm.refused("import hunters bad.csv", "Row 3", header, words)


def test_weapons_in_two_columns_and_gear_that_is_not_for_game(gm):
    text = 'Name,Weapon 2,Weapon 1,Spears\nAki,knives,"yumi, 20 arrows",n/a\nBen,yari,Tetsubō,2\n'
    [warning] = imported(gm, text)["warnings"]
    assert "Ben's Tetsubō" in warning
    assert [hunter["weapons"] for hunter in gm("hunter list")] == [["yumi", "tanto"], ["yari"]]


def test_a_name_without_its_accents_is_the_same_hunter_unless_both_are_listed(gm):
    gm("hunter add Ryū")
    done = imported(gm, "name,hunting\nRyu,4\n")
    assert (done["added"], done["updated"]) == (0, 1) and "Ryu is Ryū" in done["warnings"][0]
    assert imported(gm, "name,hunting\nRyu,1\nRyū,2\n")["added"] == 1
    assert {each["name"]: each["ranks"]["hunting"] for each in gm("hunter list")} == {"Ryu": 1, "Ryū": 2}


@pytest.mark.parametrize("corner", ["Name", "Hunter", "Trait", ""])
def test_a_sheet_on_its_side_is_refused(gm, corner):
    Path("side.csv").write_text(f"{corner},Aki,Ben\nPerception,3,4\nHunting,1,2\n")
    gm.refused("import hunters side.csv", "Transpose")


def test_hunters_from_the_front_matter_of_notes(gm):
    Path("court").mkdir()
    Path("court/Aki.md").write_text("---\ntype: pc\nPer: 4\nweapons: [yumi, tanto]\n---\nOf the Crane.\n")
    Path("court/Teahouse.md").write_text("---\nowner: Ben\n---\n")
    done = gm("import hunters court")
    assert done["added"] == 1 and "Teahouse" in done["warnings"][0]
    ranks, weapons = sheet(gm, "Aki", "ranks", "weapons")
    assert (ranks["perception"], weapons) == (4, ["yumi", "tanto"])


def test_a_bonus_column_is_read_where_it_names_a_skill(gm):
    imported(gm, "Name,Bonus\nAki,Hunting +1k0; damage +2\n")
    assert "Bonus" in imported(gm, "Name,Bonus\nAki,Luck\n")["warnings"][0]
    assert sheet(gm, "Aki", "bonuses") == ({"hunting": "+1k0", "damage": "+2"},)
