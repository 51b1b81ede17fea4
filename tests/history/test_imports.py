"""Importing a file again revives nothing."""

from pathlib import Path

import pytest

from tests.table import GM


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
