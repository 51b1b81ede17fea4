"""Real files, against the results listed beside them. Skipped where the files are absent."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "tables"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the sample tables in ../shared are absent")


def bring(gm, kind, file, flags=""):
    return gm(f"import {kind} '{FOLDER / file}' {flags}")


def test_bestiaries(gm):
    gm("region add Tor --biome hills --terrain hills")
    assert bring(gm, "creatures", "made-up-bestiary-excel.csv")["added"] == 3
    assert gm("population show 'Sanglier doré'")["regions"] == {"Tor": 120, "Wood": 120}
    assert gm.count("Bête du Gué") == 1
    assert bring(gm, "creatures", "made-up-bestiary-tabs.csv", "--rarity rare")["added"] == 3
    assert gm("creature show 'Adder, Marsh'")["name"] == "Adder, Marsh"


def test_a_pipe_bestiary_is_one_creature_a_row(empty):
    rows = (FOLDER / "bestiary_itdr_pipe.csv").read_text("utf-8").strip().splitlines()
    assert bring(empty, "creatures", "bestiary_itdr_pipe.csv", "--rarity rare")["added"] == len(rows) - 1


def test_encounter_tables(empty):
    assert bring(empty, "encounters", "made-up-encounters-matrix.csv")["added"] == 2
    assert [empty(f"encounter swamp --roll {n}")["result"] for n in (56, 100)] == ["Charcoal burners", "Oni"]
    assert "50" in bring(empty, "encounters", "made-up-encounters-gap.csv", "--biome mire")["warnings"][0]
    assert "Mire toad" in empty("encounter mire --roll 0")["result"]
    bring(empty, "encounters", "made-up-encounters.md")
    assert empty("encounter hills --roll 12")["result"] == "Forest witch"
    empty.refused(f"import encounters '{FOLDER / 'enc_cairn_forest.md'}'", "several tables")


def test_foundry(empty):
    assert "101" in bring(empty, "encounters", "foundry_forest_d100.json", "--biome forest")["warnings"][0]
    assert len(empty("table show forest")["rows"]) == 100
    assert bring(empty, "encounters", "foundry_export_location.json")["added"] == 1


def test_a_map_export(empty):
    assert (
        bring(empty, "regions", "made-up-regions-map-export.csv", "--biome moor --terrain clear")["added"]
        == 3
    )
