"""Tables among a GM's other notes, with columns and headings that say more than the rolls."""

import pytest

from tests.files.helpers import pipes, tables, warned, write

TWO = "1d4: 1 to 2 Owl / 3 to 4 Elk"
COUNTED = "1d2: 1 2d4 Owl / 2 1 Elk"
BELL = "2d2: 2 Owl / 3 Elk / 4 Jay"
THREE = "1. Owl\n2. Elk\n3. Jay"
TABLE = pipes("d4|Encounter", "1-2|Owl", "3-4|Elk")
ONE_TABLE = {
    "a sort before the description": (pipes("d4|Type|Description", "1-2|Bird|Owl", "3-4|Deer|Elk"), TWO),
    "a repeated word before it": (pipes("d4|Mood|Description", "1-2|Shy|Owl", "3-4|Shy|Elk"), TWO),
    "a price beside the result": (
        pipes("d2|Ware|Price", "1|Pot|1 coin", "2|Pan|2 coins"),
        "1d2: 1 Pot %% 1 coin / 2 Pan %% 2 coins",
    ),
    "a name among other words": (pipes("d4|Encounter Name|Stance", "1-2|Owl|Calm", "3-4|Elk|Shy"), TWO),
    "counts under No.": (pipes("d2|Monster|No.", "1|Owl|2d4", "2|Elk|1"), COUNTED),
    "counts under # Appearing": (pipes("d2|Monster|# Appearing", "1|Owl|2d4", "2|Elk|1"), COUNTED),
    "a place for each row": (pipes("d4|Region|Encounter", "1-2|Fen|Owl", "3-4|Moor|Elk"), TWO),
    "a terrain for each row": (
        pipes("#|Terrain|Encounter", "1|Fen|Owl", "2|Moor|Elk"),
        "1d2: 1 Owl / 2 Elk",
    ),
    "a page break": (f"{pipes('d4|Result', '1-2|Owl')}\n\\page\n\n{pipes('d4|Result', '3-4|Elk')}", TWO),
    "an admonition": (f"````ad-note\ntitle: Beasts\n\n{TABLE}````", TWO),
    "advice beside it": (f"{TABLE}## Using this table\n- Roll at dusk\n- Be kind", TWO),
    "headings that explain its rows": (f"{TABLE}## Encounters\n### 1. Owl\nWise.\n### 2. Elk\nShy.", TWO),
    "rolls in brackets": ("- [1-2] Owl\n- [3-4] Elk", TWO),
    "rolls after the word": ("- Roll 1-2: Owl\n- Roll 3-4: Elk", TWO),
    "rolls before an equals sign": ("- 1-2 = Owl\n- 3-4 = Elk", TWO),
    "rolls with no space": ("1-2:Owl\n3-4:Elk", TWO),
    "dice after those of the check": (f"Roll 1d6 at dusk, and on a 1 roll 2d2:\n\n{THREE}", BELL),
    "dice in an earlier paragraph": (f"Roll 2d2 at dusk.\n\nThey are seen far off.\n\n{THREE}", BELL),
    "dice to click": (f"`dice: 2d2`\n\n{THREE}", BELL),
}


@pytest.mark.parametrize("form", ONE_TABLE)
def test_a_note_gives_its_one_table(empty, form):
    text, wanted = ONE_TABLE[form]
    write(f"# Wood\n\n{text}", "a.md")
    empty("import encounters a.md")
    assert tables(empty) == {"Wood": wanted}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            pipes("Region|d2|Encounter", "Fen|1|Eel", "|2|Pike", "Moor|1-2|Elk"),
            {"Fen": "1d2: 1 Eel / 2 Pike", "Moor": "1d2: 1 to 2 Elk"},
        ),
        (
            pipes("Area|Chance|Encounter", "Fen|70|Eel", "Fen|30|Pike", "Moor|5|Elk", "Moor|95|Owl"),
            {"Fen": "1d100: 1 to 70 Eel / 71 to 100 Pike", "Moor": "1d100: 1 to 5 Elk / 6 to 100 Owl"},
        ),
        (
            pipes("d2|Result (day)|Result (night)", "1-2|Elk|Bat"),
            {"Wood: Result (day)": "1d2: 1 to 2 Elk", "Wood: Result (night)": "1d2: 1 to 2 Bat"},
        ),
        (
            pipes("d2|Sign|Type", "1|Ash|Lane", "2|Fur|Ford"),
            {"Sign": "1d2: 1 Ash / 2 Fur", "Type": "1d2: 1 Lane / 2 Ford"},
        ),
        (f"# Fen\n## Day\n{TABLE}# Moor\n## Day\n{TABLE}", {"Fen: Day": TWO, "Moor: Day": TWO}),
        (f"{TABLE}\nDeep fen\n\n{TABLE}\n{TABLE}", {"Wood": TWO, "Deep fen": TWO, "Wood (15)": TWO}),
        (
            "# Road (d4)\n## 1. Owl\nIt hoots.\n- Wise\n- Old\n## 2-4. Elk",
            {"Road (d4)": "1d4: 1 Owl %% It hoots. / 2 to 4 Elk"},
        ),
    ],
)
def test_tables_are_told_apart_and_named(empty, text, wanted):
    empty(f"import encounters {write(text, 'Wood.md')} --table all")
    assert tables(empty) == wanted


@pytest.mark.parametrize(
    ("text", "word"),
    [(f"Roll 2d6.\n\n{THREE}", "names the dice 2d6"), ("- Owl (9%)\n- Elk (10%)", "add up to 19")],
)
def test_odds_are_not_flattened_in_silence(empty, text, word):
    write(f"# Wood\n{text}", "a.md")
    empty.refused("import encounters a.md", word)
    assert empty("import encounters a.md --dice 1d2")["added"] == 1


@pytest.mark.parametrize(
    "rows", ["- Owl (90%)\n- Elk (10%)", "- 90% Owl\n- 10 %: Elk", "- Owl - 90%\n- Elk, 10% chance"]
)
def test_percentages_in_the_text_that_add_up_to_100_are_the_chances(empty, rows):
    write(f"# Wood\n{rows}", "a.md")
    assert not warned(empty("import encounters a.md"), "one chance")
    assert [empty(f"encounter Wood --roll {roll}")["result"] for roll in (1, 90, 91, 100)] == [
        "Owl",
        "Owl",
        "Elk",
        "Elk",
    ]
