"""Files mean here what they mean in the tool that made them."""

import json
from datetime import date

import pytest

from tests.files.helpers import pipes, tables, warned, write
from tests.files.test_foundry import table
from tests.files.test_workbooks import xlsx


@pytest.mark.parametrize(
    ("text", "terrains"),
    [
        ("0101 plain\n0201 coast\ninclude default.txt", "clear water"),
        ("0101 water\n0101 forest\n0102 plain\n0102 water", "rough water"),
        ("0101 green hill\n0101 forest\n0102 plain water\ninclude gnomeyland.txt", "heavy water"),
        ("010101 forest\n010201 hill\n0101-0102 road", "rough rough"),
        ("\x1b[32m0101 forest\x1b[0m\n0102 sea", "rough water"),
        ("0101 light-grey grass cliffs0\n0102 cliffs", "clear rough"),
        ("hex,terrain\n0101,Thornwood\n0102,Fenway\n0103,shallows", "rough rough water"),
    ],
)
def test_a_maps_terrain(empty, text, terrains):
    empty(f"import map {write(text, 'map.txt')}")
    assert [row["terrain"] for row in empty("hex list")] == terrains.split()


@pytest.mark.parametrize("flags", ["", "--pointed"])
def test_axial_neighbours_stay_neighbours(empty, flags):
    from rules.map.atlas import Atlas

    around = [(3, 3), (1, 3), (2, 4), (2, 2), (3, 2), (1, 4)]  # the six neighbours of q=2, r=3
    write("q,r,terrain\n2,3,swamp\n" + "".join(f"{q},{r},plains\n" for q, r in around))
    empty(f"import map file.csv {flags}")
    atlas = Atlas(empty.ledger.campaign)
    [centre] = [key for key, found in atlas.hexes.items() if found.land == "swamp"]
    assert set(atlas.layout.neighbours(centre)) == atlas.hexes.keys() - {centre}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Encounter,Chance\nOwl,0.9\nElk,0.09\nRoc,0.01\nTotal,1",
            "1d100: 1 to 90 Owl / 91 to 99 Elk / 100 Roc",
        ),
        ("Encounter,%\nOwl,99.5\nRoc,0.5", "1d1000: 1 to 995 Owl / 996 to 1000 Roc"),
        ("Encounter,Chance\nOwl,2/3\nElk,0\nRoc,0.333333333333333", "1d3: 1 to 2 Owl / 3 Roc"),
        ("d100,Encounter\n01-99,Owl\n0,Roc", "1d100: 1 to 99 Owl / 100 Roc"),
        (pipes("Encounter", "1-4 Owl", "5 Elk", "6 A roc"), "1d6: 1 to 4 Owl / 5 Elk / 6 A roc"),
    ],
)
def test_odds_are_kept(empty, text, wanted):
    empty(f"import encounters {write(text)}")
    assert tables(empty) == {"file": wanted}


def test_odds_that_cannot_be_kept_are_refused(empty):
    empty.refused("import encounters " + write("Encounter,Chance\nOwl,0.9\nElk,"), "Row 3, column Chance")
    empty.refused("import encounters " + write("Encounter,Chance\nOwl,99.9999\nElk,0.0001"), "Round them")
    rows = [["d2", "Encounter", "Number"], [1, "Elk", 1], [2, "Owl", date(2026, 2, 8)]]
    empty.refused(f"import encounters {xlsx(rows, ())} --table 1", "Row 3, column Number", "date")


def test_tables_in_yaml(empty):
    write("moor:\n- {result: Pony, weight: 3}\n- {result: Dog, weight: 1}\nfen: {1-3: Eel, 4: Hag}", "a.yaml")
    empty("import encounters a.yaml --table all")
    assert tables(empty) == {"moor": "1d4: 1 to 3 Pony / 4 Dog", "fen": "1d4: 1 to 3 Eel / 4 Hag"}


def test_dice_rollers_counts_flags_and_faces(empty):
    cells = ["1|`dice: 1d4+1 [[#^two]]`", "2|`dice: [[#^two]]PIPEnodicePIPENight`", "3|`dice: 2d[3,5]` elk"]
    road = pipes("d3|Result", *cells).replace("PIPE", "\\|")
    write(f"# Road\n{road}\n# Two\n{pipes('Day|Night', 'Hare|Owl', 'Elk|Bat')}^two", "a.md")
    empty("import encounters a.md --table all")
    assert tables(empty)["Road"] == "1d3: 1 1d4+1 of -> Day / 2 -> Night / 3 2d3+4 elk"


def test_foundrys_inline_rolls(empty):
    source = table({"text": "[[/r 1d6x6]] imps"}, {"text": "[[/r 1d1]]{A pack} by the ford"})
    assert warned(empty(f"import encounters {write(json.dumps(source))}"), "shown, not rolled")
    assert [empty(f"encounter Wood --roll {n}")["result"] for n in (1, 2)] == [
        "1d6!6 imps",
        "A pack (1) by the ford",
    ]
    empty.refused(f"import encounters {write(json.dumps(source | {'formula': '1d6x6'}))}", "--dice")


def test_foundry_goes_by_weight_without_a_formula_and_rolls_again_in_a_gap(empty):
    results = {"text": "Owl", "weight": 3, "range": [1, 1]}, {"text": "Elk", "weight": 1, "range": [1, 1]}
    done = empty(f"import encounters {write(json.dumps(table(*results, formula='', replacement=False)))}")
    assert tables(empty) == {"Wood": "1d4: 1 to 3 Owl / 4 Elk"} and warned(done, "without replacement")
    gaps = table({"text": "Owl"}, {"text": "Elk", "range": [6, 6]}, formula="1d6")
    empty(f"import encounters {write(json.dumps(gaps))}")
    assert {empty("encounter Wood --roll 3")["result"] for _ in range(20)} == {"Owl", "Elk"}
