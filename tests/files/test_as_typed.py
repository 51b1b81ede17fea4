"""Files as GMs type them: remarks beside a value, keyed YAML, inline tags, and sheets about the file."""

import re
from random import Random

import openpyxl
import pytest

from rules.encounters.counts import roll_counts
from rules.hexes.land_text import split_land_cell
from tests.files.helpers import tables, write


def fields(rows, *keys):
    return {row[keys[0]]: tuple(row[key] for key in keys[1:]) for row in rows}


def left_out(done):
    return " ".join(each["where"] for each in done["left_out"])


@pytest.mark.parametrize(
    ("cell", "land", "prose"),
    [
        ("Swamp, goblin camp", "Swamp", "goblin camp"),
        ("forest/hills/hill giant lair", "forest/hills", "hill giant lair"),
        ("Sludge Forest, elves", "Sludge Forest", "elves"),
        ("Plains bandit ambush", "Plains", "bandit ambush"),
        ("Hills, Imperial Highway", "Hills, Imperial Highway", ""),
        ("Forest, deciduous", "Forest, deciduous", ""),
        ("Sea of broken glass", "Sea of broken glass", ""),
    ],
)
def test_a_remark_after_the_land_is_prose(cell, land, prose):
    assert split_land_cell(cell) == (land, prose)


def test_remarks_in_a_hex_keys_fields_reach_no_player(empty):
    key = (
        "- **0101** Owl Wood\n*Terrain: forest*\n  Region: The SECRET lich rules here.\n"
        "- **0102** Pit\n  Terrain: Hills, hiding SECRET tombs | Region: Vale\n"
        "- **0201, 0202** Plains. SECRET\n"
    )
    assert "line 6" in left_out(empty(f"import map {write(key, 'key.md')}"))
    hexes = empty("hex list")
    assert fields(hexes, "hex", "land", "region") == {"0101": ("forest", None), "0102": ("Hills", "Vale")}
    assert [each["notes"].count("SECRET") for each in hexes] == [1, 1]
    empty("party add P --size 2", "party place P 0101")
    seen = str(empty("export map --party P --format json"))
    assert "Hills" in seen and "SECRET" not in seen


def test_a_remark_after_a_regions_land_is_no_biome(empty):
    empty("import regions " + write("Name;Terrain\nFen;swamp, where the lich hides\nDry;desert. Ghouls.\n"))
    assert fields(empty("export regions"), "name", "biome", "notes") == {
        "Fen": ("swamp", "where the lich hides"),
        "Dry": ("desert", "Ghouls."),
    }


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("a.md", "## Elk\nRarity: rare | Habitat: forest\n## Eel\nRarity: Common.", ""),
        ("a.md", "- Elk (rare)\n- Eel", "--table 2"),
        ("a.md", "# Monsters\n1. **Elk** - HD 2, AC 7\nRarity: rare\n2. **Eel** - HD 1, AC 9", ""),
        ("a.md", "## Elk\n``` statblock\nrarity: rare # for now\n```\n## Eel\nRarity: common", ""),
        ("a.yaml", "- Elk: {<<: [{rarity: rare}, {rarity: unique}]}\n- Eel: {hp: 1}\n", ""),
        ("a.yaml", "beasts:\n  Elk: {rarity: rare}\n  Eel:\n", ""),
        ("a.yaml", "- {name: Elk, rarity: rare}\n---\n- name: Eel\n", ""),
    ],
)
def test_a_rarity_is_read_however_it_is_typed(empty, name, text, flags):
    empty(f"import creatures {write(text, name)} --rarity common {flags}")
    assert fields(empty("export creatures"), "name", "rarity") == {"Elk": ("rare",), "Eel": ("common",)}


def test_a_notes_inline_tags_count_and_a_folder_of_templates_does_not(empty):
    write("#monster #rarity/unique\n\nAngry.", "vault/Tusker.md")
    write("---\nrarity: common\n---\n## Looks", "vault/99 Templates/Monster.md")
    assert "Monster.md" in left_out(empty("import creatures vault"))
    assert fields(empty("export creatures"), "name", "rarity") == {"Tusker": ("unique",)}


def test_a_structure_that_is_a_guess_is_refused(empty):
    note = write("She owes the duke.\n## Looks\nOld.\n## Goals\nMoney.", "Marra.md")
    empty.refused(f"import topics {note}", "the whole file as one topic")
    empty.refused(f"import creatures {note} --rarity common", "the whole file as one creature")
    diary = write("# Session 4\n- They went north\n- Bob died\n", "s.md")
    empty.refused(f"import encounters {diary}", "may not be a table")
    sideways = write("Name,Elk,Eel\nRarity,rare,common\nHabitat,forest,marsh\n")
    empty.refused(f"import creatures {sideways} --rarity common", "Transpose")


def test_a_topics_links_lead_where_they_do_in_obsidian(empty):
    write("Rich.", "vault/People/Duke.md")
    write("Kill [[People/Duke#Guards|him]].", "vault/Quests/Duke.md")
    write("See [[Quests/Duke]] and [it](../Quests/Duke.md#End).", "vault/Places/Hall.md")
    empty("import topics vault", "import topics " + write("## Osk\nOwes [[#Ida]].\n## Ida\nPoor.", "cast.md"))
    notes = fields(empty("topic list"), "name", "notes")
    assert notes["Duke (2)"] == ("Kill [[Duke|him]].",)
    assert notes["Hall"] == ("See [[Duke (2)]] and [[Duke (2)|it]].",)
    assert notes["Osk"] == ("Owes [[Ida]].",)


@pytest.mark.parametrize("dash", ["", "- "])
def test_yaml_keys_may_be_rolls(empty, dash):
    text = f"Fen:\n  {dash}dice: 2d4\n  {dash}2-5: Eels\n  {dash}6-8: A hag\n"
    empty(f"import encounters {write(text, 'a.yaml')}")
    assert tables(empty) == {"Fen": "2d4: 2 to 5 Eels / 6 to 8 A hag"}


def test_a_wrapped_line_that_starts_with_a_label_is_no_hex(empty):
    empty("import map " + write("0101 Forest. See\n0203 for the key.\n0102 Swamp. Eels.\n", "a.txt"))
    assert fields(empty("hex list"), "hex", "notes") == {
        "0101": ("See\n0203 for the key.",),
        "0102": ("Eels.",),
    }


def test_a_sheet_about_the_workbook_is_no_table(empty):
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    for line in ("How to use these tables", "Roll once a day.", "Have fun"):
        book.active.append([line])
    fen = book.create_sheet("Fen")
    for line in ("Eel", "Heron"):
        fen.append([line])
    book.save("book.xlsx")
    assert "Read me" in left_out(empty("import encounters book.xlsx --table all"))
    assert tables(empty) == {"Fen": "1d2: 1 Eel / 2 Heron"}


def test_a_count_in_brackets_is_rolled_on_either_side_of_its_noun():
    rolled = roll_counts("(2d4) frogs, eels [1d4] and a bite [1d6], after: (1d6) days", Random(1))
    assert re.fullmatch(r"\([2-8]\) frogs, eels \[[1-4]\] and a bite \[1d6\], after: \(1d6\) days", rolled)
