import csv
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import tui
from tests.drivers import GM

AWKWARD = ["=1+2", "a|b", "*x* <b>&amp; [y](z) \\", 'Vell, "East"; 2/3', "鬼", "'@x", "1. `one`"]
KINDS = ("regions", "creatures", "encounters")


def awkward(gm):
    for name in AWKWARD:
        for line in (
            ("region", "add", name, "--biome", name, "--terrain", "hills", "--notes", f"{name}\n\nmore"),
            ("creature", "add", name, "--rarity", "rare", "--habitat", name, "--wants", name, "--no-lair"),
            ("table", "add", name, "--row", f"1-5 {name}", "--row", "6+ Roll on forest -> hills"),
            ("note", name),
        ):
            tui.run(*line, campaign=gm.folder)
    gm(
        "population set boar 7 --in Elderwood",
        "population set oni 2 --in Elderwood --capacity 5",
        "population set Simurgh 0",
        "creature add ghost --rarity legendary",
    )


@pytest.mark.parametrize("form", ["csv", "md", "json"])
def test_the_world_survives_export_and_import_unchanged(glass, tmp_path, form):
    awkward(glass)
    copy = GM(tmp_path / "copy")
    for kind in KINDS:
        glass(f"export {kind} --out {kind}.{form}")
        copy(f"import {kind} {kind}.{form}")
        assert glass(f"import {kind} {kind}.{form}")["updated"] == 0
    for listing in (
        "region list",
        "creature list",
        "table list",
        "population show boar",
        "population show oni",
    ):
        assert copy(listing) == glass(listing)
    assert [copy(f"export {kind}") for kind in KINDS] == [glass(f"export {kind}") for kind in KINDS]


def test_no_cell_is_a_formula(glass):
    awkward(glass)
    for kind in (*KINDS, "journal"):
        glass(f"export {kind} --out out.csv --force")
        with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert "'=1+2" in cells
        assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_the_chronicle_keeps_the_gms_text_as_text(glass):
    awkward(glass)
    tokens = MarkdownIt().enable("table").parse(glass("export chronicle")["markdown"])
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.content for part in parts if part.type != "text"} == {"<br>"}
    assert set(AWKWARD) <= {part.content for part in parts}
    assert "ordered_list_open" not in {token.type for token in tokens}


def test_history_as_tables(gm):
    gm("raid add Fen --on -2")
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 2", "export hunts --out hunts.md")
    assert [(row["region"], row["day"]) for row in gm("export raids")] == [("Fen", -2)]
    assert [(row["party"], row["fate"], row["count"]) for row in gm("export hunts")] == [
        ("Band", "killed", 2)
    ]
    gm.refused("export hunts --out hunts.md", "already exists")
