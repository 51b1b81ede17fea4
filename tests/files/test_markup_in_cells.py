"""Markup inside a cell belongs to that cell."""

import pytest

from tests.files.helpers import pipes, tables, write

LOOT = pipes("d2|Item", "1|Horn", "2|Hide").strip()
NOTES = {"a table": f'Its "hoard":\n\n{LOOT}', "a list": "# Hoard\n- Horn\n- Hide"}


@pytest.mark.parametrize("form", ["csv", "md", "json"])
@pytest.mark.parametrize("notes", NOTES.values(), ids=NOTES)
def test_an_export_whose_notes_hold_markdown_comes_back_unchanged(gm, empty, notes, form):
    gm(f"region edit Wood --notes '{notes}'", f"export regions --out regions.{form}")
    empty(f"import regions regions.{form}")
    assert {row["name"]: row["notes"] for row in empty("export regions")} == {"Fen": "", "Wood": notes}


@pytest.mark.parametrize("notes", NOTES.values(), ids=NOTES)
def test_so_does_a_hex_key(glass, empty, notes):
    glass(f"hex set 0507 --notes '{notes}'", "export map --out key.csv")
    empty("import map key.csv")
    assert [row["notes"] for row in empty("hex list") if row["hex"] == "0507"] == [notes]


@pytest.mark.parametrize(
    ("cell", "row"),
    [
        ('Elk <span class="secret">is <span lang="fr">le</span> king</span> bull', "Elk bull %% is le king"),
        ("==Elk %%the king%%==", "Elk %% the king"),
    ],
)
def test_a_secret_goes_whole_to_the_notes(empty, cell, row):
    empty(f"import encounters {write(pipes('d2|Encounter', f'1|{cell}', '2|Owl'), 'Wood.md')}")
    assert tables(empty) == {"Wood": f"1d2: 1 {row} / 2 Owl"}


def test_a_marked_link_is_still_a_pointer(empty):
    wood, deep = pipes("d2|Encounter", "1|Elk", "2|==[[#Deep]]=="), pipes("d2|Encounter", "1|Eel", "2|Pike")
    note = write(f"# Wood\n{wood}\n# Deep\n{deep}", "note.md")
    empty(f"import encounters {note} --table all")
    assert tables(empty)["Wood"] == "1d2: 1 Elk / 2 -> Deep"
