"""Importing a file again revives nothing."""

import json
from pathlib import Path

import pytest

from tests.drivers import GM


@pytest.mark.parametrize("ending", ["csv", "md", "json"])
def test_an_export_that_is_imported_again_changes_no_count(glass, ending):
    glass(f"export creatures --out beasts.{ending}", "population take bear 3 --in Elderwood")
    assert glass(f"import creatures beasts.{ending}")["updated"] == 0
    assert glass.count("bear", "Elderwood") == 5


def test_nor_does_it_after_the_kill_that_it_showed_was_amended(glass):
    take = glass("population take bear 2 --in Elderwood")["id"]
    glass(
        "export creatures --out beasts.csv",
        f"population amend {take} --count 3",
        "import creatures beasts.csv",
    )
    assert glass.count("bear", "Elderwood") == 5


@pytest.mark.parametrize(
    ("later", "count"),
    [("population retire {}", 8), ("undo", 8), ("population take bear 1 --in Elderwood --on 2", 5)],
)
def test_nor_after_a_kill_was_struck_out_undone_or_entered_late(glass, later, count):
    take = glass("advance 5", "population take bear 2 --in Elderwood")["id"]
    glass("export creatures --out beasts.csv", later.format(take), "import creatures beasts.csv")
    assert glass.count("bear", "Elderwood") == count


def test_only_the_counts_that_the_gm_changed_in_an_export_are_new(gm):
    gm(
        "export creatures --out beasts.csv",
        "population take boar 3 --in Wood",
        "population take boar 3 --in Fen",
    )
    file = Path("beasts.csv")
    file.write_text(file.read_text("utf-8").replace("100; 100", "80; 100", 1), "utf-8")
    gm("import creatures beasts.csv")
    assert gm("population show boar")["regions"] == {"Fen": 80, "Wood": 97}
    gm("population take boar 1 --in Fen", "import creatures beasts.csv")
    assert gm.count("boar", "Fen") == 79


def test_a_typed_file_counts_again_only_when_it_has_changed(gm):
    def imported(count):
        Path("beasts.csv").write_text(f"name,habitat,count\nboar,Wood,{count}\n")
        return gm("import creatures beasts.csv")["updated"], gm.count("boar", "Wood")

    assert imported(60) == (1, 60)
    gm("population take boar 5 --in Wood")
    assert imported(60) == (0, 55)
    assert imported(55) == (0, 55)
    gm("population take boar 5 --in Wood")
    assert imported(55) == (0, 50)
    assert imported(100) == (1, 100)


def test_another_campaigns_export_is_news(glass, tmp_path):
    glass("population take bear 3 --in Elderwood", "export creatures --out beasts.csv")
    other = GM(tmp_path / "other", "")
    other("import creatures beasts.csv")
    assert other.count("bear", "Elderwood") == 5


def edit(old, new, name="beasts.csv"):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), "utf-8")


def bears(glass, *lines):
    glass(*lines)
    return glass.count("bear", "Elderwood")


def test_an_export_edited_to_the_count_of_the_day_counts_only_once(glass):
    glass("export creatures --out beasts.csv", "population take bear 3 --in Elderwood")
    edit(",8; 6; 10,", ",5; 6; 10,")
    glass("import creatures beasts.csv", "population take bear 2 --in Elderwood")
    assert bears(glass, "import creatures beasts.csv") == 3


def test_two_exports_that_are_edited_alike_each_count_once(glass):
    for name in ("first.csv", "second.csv"):
        glass("population take bear 3 --in Elderwood", f"export creatures --out {name}")
        edit(",5; 6; 10,", ",8; 6; 10,", name)
        assert bears(glass, f"import creatures {name}") == 8
    glass("population take bear 1 --in Elderwood")
    assert bears(glass, "import creatures first.csv", "import creatures second.csv") == 7


def test_an_old_export_puts_back_no_capacity_and_no_removed_stock(glass):
    glass(
        "export creatures --out beasts.csv",
        "population set bear 12 --in Elderwood",
        "population remove bear --in Thornmere",
        "import creatures beasts.csv",
    )
    assert glass("population show bear")["capacities"] == {"Elderwood": 12, "Shard Peaks": 6}


def test_a_count_raised_in_an_export_raises_the_capacity_unless_that_is_edited_too(glass):
    glass("export creatures --out beasts.csv")
    edit(",8; 6; 10,8; 6; 10,", ",11; 9; 10,8; 7; 12,")
    glass("import creatures beasts.csv")
    shown = glass("population show bear")
    assert list(shown["regions"].values()) == [11, 9, 10]
    assert list(shown["capacities"].values()) == [11, 7, 12]


def test_an_import_that_was_undone_is_news_again(glass, tmp_path):
    glass("population take bear 3 --in Elderwood", "export creatures --out beasts.csv")
    other = GM(tmp_path / "other", "")
    assert bears(other, "import creatures beasts.csv", "undo") == 8
    assert bears(other, "import creatures beasts.csv") == 5


def test_the_chronicle_leaves_out_what_only_an_import_reads(glass):
    glass("export chronicle --out all.md")
    text = Path("all.md").read_text("utf-8")
    assert "| 8; 6; 10 |" in text and "Elderwood=8" not in text


KINDS = ("regions", "creatures", "encounters", "hunters")


def test_exports_are_matched_to_what_was_renamed_since(glass):
    glass("hunter add Aki --party Wardens", "table add road --row '1 Mud' --row '2 -> forest'")
    glass(*(f"export {kind} --out {kind}.csv" for kind in KINDS), "export map --out map.csv")
    glass(
        "creature edit Simurgh --name Roc",
        "creature edit Roc --name Anzu",
        "region edit Elderwood --name Oldwood",
        "table edit forest --name woods",
        "hunter edit Aki --name Asuka",
        "party edit Wardens --name Rangers",
        "population set Anzu 0",
        "population take bear 3 --in Oldwood",
    )
    before = [glass(f"export {kind}") for kind in KINDS]
    for kind in (*KINDS, "map"):
        done = glass(f"import {kind} {kind}.csv")
        assert (done["added"], done["updated"]) == (0, 0), kind
    assert [glass(f"export {kind}") for kind in KINDS] == before
    assert any("Simurgh is Anzu" in text for text in glass("import creatures creatures.csv")["warnings"])


def test_a_name_that_has_passed_to_another_creature(gm):
    gm("export creatures --out old.csv", "creature edit Stag --name King", "creature add Stag --rarity rare")
    gm("population set King 0", "export creatures --out new.csv")
    for file in ("old.csv", "new.csv"):
        assert gm(f"import creatures {file}")["updated"] == 0
    assert (gm("creature show Stag")["rarity"], gm.count("King")) == ("rare", 0)


def test_an_old_name_is_new_if_the_renaming_was_undone_or_both_names_are_listed(gm):
    Path("a.csv").write_text("name\nKing\n")
    gm("creature edit Stag --name King", "undo")
    assert gm("import creatures a.csv --rarity rare --dry-run")["added"] == 1
    Path("a.csv").write_text("name\nStag\nKing\n")
    assert gm("creature edit Stag --name King", "import creatures a.csv --rarity rare")["added"] == 1


def release_1_export(gm):
    rows = [{key: x for key, x in row.items() if key != "exported"} for row in gm("export creatures")]
    Path("beasts.json").write_text(json.dumps(rows))
    return "beasts.json"


def own_file(gm):
    Path("own.csv").write_text("name,habitat,count\nbear,Elderwood,8\n")
    return "own.csv"


@pytest.mark.parametrize("source", [release_1_export, own_file])
def test_a_count_that_may_be_new_or_old_is_asked_about(glass, source):
    file = source(glass)
    assert glass(f"import creatures {file} --dry-run")["added"] == 0
    glass("population take bear 5 --in Elderwood")
    glass.refused(f"import creatures {file}", "bear in Elderwood (3 now, 8 in the file)", "--counts replace")
    assert bears(glass, f"import creatures {file} --counts keep") == 3
    assert bears(glass, f"import creatures {file} --counts replace") == 8
    glass("population take bear 1 --in Elderwood")
    assert any("--counts replace" in text for text in glass(f"import creatures {file}")["warnings"])
    assert bears(glass, "status") == 7


def test_a_release_1_export_puts_back_no_capacity_and_no_removed_stock_unasked(glass):
    file = release_1_export(glass)
    glass("population set bear 12 --in Elderwood", "population remove bear --in Thornmere")
    glass.refused(f"import creatures {file}", "Elderwood", "Thornmere")
    glass(f"import creatures {file} --counts keep")
    assert glass("population show bear")["capacities"] == {"Elderwood": 12, "Shard Peaks": 6}
