"""Encounter tables as GMs lay them out, in CSV, in Markdown and as pasted text."""

import pytest

from tests.files.helpers import pipes, tables, warned, write

TWO = "1d4: 1 to 2 Owl / 3 to 4 Elk"
FLAT = "1d2: 1 Owl / 2 Elk"
THREE = "1d3: 1 Owl / 2 Elk / 3 Jay"
BELL = "2d2: 2 Owl / 3 Elk / 4 Jay"
PAIR = pipes("d4|Encounter", "1-2|Owl", "3-4|Elk")

CSV = {
    "no header": ("1-2,Owl\n3-4,Elk", TWO),
    "no header, under a title": ("Night\n\n1-2,Owl\n3-4,Elk", TWO),
    "no header, rolls last": ("Owl,1-2\nElk,3-4", TWO),
    "no header, a result like a header": ("Owl,1\nMonster,2\nElk,3", "1d3: 1 Owl / 2 Monster / 3 Elk"),
    "no header, no rolls": ("Owl\nElk\nJay", THREE),
    "no header, commas": ("An owl, asleep\nAn elk", "1d2: 1 An owl, asleep / 2 An elk"),
    "a list on one line": ("1) Owl 2) Elk 3) Jay", THREE),
    "a list on one line, with ranges": ("1. Owl; 2-3. Elk; 4. Jay", "1d4: 1 Owl / 2 to 3 Elk / 4 Jay"),
    "a list within a row": (
        "1. Owl 1) tame 2) wild 3) stuffed\n2. Elk",
        "1d2: 1 Owl 1) tame 2) wild 3) stuffed / 2 Elk",
    ),
    "no header, counts": ("2 owls\n3 elk\nA jay", "1d3: 1 2 owls / 2 3 elk / 3 A jay"),
    "no header, halves": ("1,Owl,3,Jay\n2,Elk,4,Eel", "1d4: 1 Owl / 2 Elk / 3 Jay / 4 Eel"),
    "no header, a third column": ("1,Owl,tame\n2,Elk,", "1d2: 1 Owl %% tame / 2 Elk"),
    "rolls under #": ("#,Encounter\n1-2,Owl\n3-4,Elk", TWO),
    "rolls under No.": ("No.,Encounter\n1-2,Owl\n3-4,Elk", TWO),
    "rolls under Number": ("Number,Encounter\n1-2,Owl\n3-4,Elk", TWO),
    "a count under #": ("#,Encounter,d4\n1d6,Owl,1-2\n1,Elk,3-4", "1d4: 1 to 2 1d6 Owl / 3 to 4 1 Elk"),
    "rolls in the middle": ("Encounter,Woods,Mood\nOwl,1-2,calm\nElk,3-4,shy", TWO),
    "numbers that are no rolls": ("Encounter,Morale\nOwl,9\nElk,7\nJay,7", THREE),
    "a range that is no roll": ("Encounter,Range\nOwl,far\nElk,near", FLAT),
    "the only words are details": ("d4,Details\n1-2,Owl\n3-4,Elk", TWO),
    "the only words are terrain": ("d4,Terrain\n1-2,Owl\n3-4,Elk", TWO),
    "terrain names no table": ("d4,Encounter,Terrain\n1-2,Owl,wood\n3-4,Elk,moor", TWO),
    "a description is not the name": (
        "d2,Beast,Description\n1,Owl,wise\n2,Elk,",
        "1d2: 1 Owl %% wise / 2 Elk",
    ),
    "the GM's column": ("d2,Woods,GM notes\n1,Owl,a spy\n2,Elk,", "1d2: 1 Owl %% a spy / 2 Elk"),
    "the result of the dice": ("Result,Effect\n1-2,Owl\n3-4,Elk", TWO),
    "rolls under # with a gap": ("#,Encounter\n1-2,Owl\n4,Elk", "1d4: 1 to 2 Owl / 4 Elk"),
    "ranges that are no rolls": ("Encounter,Pack\nOwl,2-12\nElk,1-2\nJay,1-6", THREE),
    "rising numbers that are no rolls": ("Encounter,Speed\nOwl,30\nElk,40\nJay,60", THREE),
    "from and to": ("Min,Max,Encounter\n1,2,Owl\n3,4,Elk", TWO),
    "open ends": ("d4,Encounter\n<3,Owl\n>2,Elk", "1d4: 2 or less Owl / 3+ Elk"),
    "halves": ("Roll,Result,Roll,Result\n1,Owl,3,Jay\n2,Elk,,", THREE),
    "chances": ("Encounter,%\nOwl,70\nElk,30", "1d100: 1 to 70 Owl / 71 to 100 Elk"),
    "several rolls": ('d4,Encounter\n"1,4",Owl\n2 or 3,Elk', "1d4: 1 Owl / 2 Elk / 3 Elk / 4 Owl"),
    "spreadsheet numbers": ("d2,Encounter\n1E+00,Owl\n2.0,Elk", FLAT),
    "a footnote": ("d4,Encounter\n1-2,Owl\n3-4,Elk\nRoll twice at night", TWO),
    "a header printed again": ("d4,Encounter\n1-2,Owl\n\nd4,Encounter\n3-4,Elk", TWO),
    "a dash for nothing": ("d4,Encounter\n1-2,—\n3-4,Elk", "1d4: 1 to 2 Nothing / 3 to 4 Elk"),
    "dice among words": ("Day (d2+d3),Encounter\n2-3,Owl\n4-5,Elk", "1d2+1d3: 2 to 3 Owl / 4 to 5 Elk"),
    "dice in the title": ("Woods (2d2)\n\nRoll,Encounter\n2,Owl\n3,Elk\n4,Jay", BELL),
    "fate dice": ("1dF,Encounter\n-1,Owl\n0,Elk\n+1,Jay", "1dF: -1 Owl / 0 Elk / 1 Jay"),
    "numbered": ("1. Owl\n2. Elk\n3. Jay", THREE),
    "numbered with tabs": ("1-2\tOwl\n3-4\tElk", TWO),
    "numbered, under dice": ("2d2 Encounter\n2 Owl\n3 Elk\n4 Jay", BELL),
    "numbered, with dashes": ("1–2 – Owl\n3–4 – Elk", TWO),
    "numbered, with commas": ("1) Owl, old\n2) Elk, red", "1d2: 1 Owl, old / 2 Elk, red"),
    "numbered, with counts": ("1 2d4 owls\n2 1d6 elk", "1d2: 1 2d4 owls / 2 1d6 elk"),
    "numbered, wrapped at a number": (
        "1 An owl and\n2 mice\n2 Elk\n3 Jay",
        "1d3: 1 An owl and 2 mice / 2 Elk / 3 Jay",
    ),
    "numbered, wrapped at a hyphen": ("1. A long-\neared owl\n2. Elk", "1d2: 1 A long-eared owl / 2 Elk"),
    "numbered, with a gap": ("1. Owl\n2. Elk\n4. Jay", "1d4: 1 Owl / 2 Elk / 4 Jay"),
    "numbered, on lines of their own": ("1-2\nOwl\n3-4\nElk", TWO),
    "numbered, above prose": ("1. Owl\n2. Elk\n\nThe wood is old.", FLAT),
    "bullets": ("• Owl\n• Elk", FLAT),
}

MARKDOWN = {
    "front matter": (f"---\ntitle: Other\ntags: [a]\n---\n{PAIR}", TWO),
    "a block id": (f"{PAIR}^wood\nMore words.", TWO),
    "a block id as a row": (f"{PAIR}| ^wood | |\n", TWO),
    "a callout": ("> [!table]- Night\n" + "".join(f"> {line}\n" for line in PAIR.splitlines()), TWO),
    "in an HTML block": (f"<details>\n{PAIR}</details>", TWO),
    "commented out": (f"%%\n{pipes('d2|Encounter', '1-2|Roc')}%%\n\n{PAIR}", TWO),
    "a comment": (
        pipes("d2|Encounter", "1|Owl %%a spy%%", "2|Elk <!-- shy -->"),
        "1d2: 1 Owl %% a spy / 2 Elk %% shy",
    ),
    "styles": (pipes("**d2**|Encounter", "**1**|==*Owl*==", "2|<b>Elk</b> ~~or Roc~~ ![[elk.png]]"), FLAT),
    "signs": (
        pipes("d2|Encounter", "1|2d6*10 a, 1d4*2 b", "2|<a wolf> HD 2*"),
        "1d2: 1 2d6*10 a, 1d4*2 b / 2 <a wolf> HD 2*",
    ),
    "wikilinks": ("| d2 | Encounter |\n|-|-|\n| 1 | [[Birds/Tawny|Owl]] |\n| 2 | [[Deer/Elk.md]] |", FLAT),
    "dice cells": (
        "| `dice: d2` | Result |\n|-|-|\n"
        "| 1 | `dice:1d4\\|noform\\|avg` (`d4`) owls |\n| 2 | `encounter: 2d6: Elk` |",
        "1d2: 1 1d4 owls / 2 2d6 Elk",
    ),
    "the first row as a header": (pipes("1-2|Owl", "3-4|Elk"), TWO),
    "one column": (pipes("Woods", "Owl", "Monster"), "1d2: 1 Owl / 2 Monster"),
    "one column under dice": (pipes("2d2", "Owl", "Elk", "Jay"), BELL),
    "a table among lists": (f"{PAIR}\n## Advice\n\n- Be fair.\n- Be quick.", TWO),
    "bullets": ("- Owl\n- Elk", FLAT),
    "bullets with rolls": ("* **1-2:** Owl\n* **3-4:** Elk", TWO),
    "bullets with counts": ("- 1 owl\n- 2 elk", "1d2: 1 1 owl / 2 2 elk"),
    "bullets for 2d2": ("Roll 2d2:\n\n- Owl\n- Elk\n- Jay", BELL),
    "a list all of ones": ("1. Owl\n1. Elk\n1. Jay\n^wood", THREE),
    "a list pasted from a page": ("1.\xa0Owl\n2. Elk\n3.Jay", THREE),
    "a link with spaces": ("1. [Owl](My notes/owl.md)\n2. [Elk](elk.md#top)", FLAT),
    "a list that goes on": ("1. Owl\n2. Elk\n\nAt night:\n\n3. Jay", THREE),
    "lines in a fence": ("So.\n```\n1-2 Owl\n3-4 Elk\n```", TWO),
    "a nested list": ("1. Owl\n   - a spy\n2. Elk", "1d2: 1 Owl %% a spy / 2 Elk"),
    "a list with a range": ("1. Owl\n2-3. Elk\n4. Jay", "1d4: 1 Owl / 2 to 3 Elk / 4 Jay"),
    "ranges as paragraphs": ("**1-2** Owl\n\n**3-4** Elk", TWO),
}


@pytest.mark.parametrize("form", CSV)
def test_a_table_is_read_however_it_is_laid_out(empty, form):
    text, wanted = CSV[form]
    empty(f"import encounters {write(text)} --biome wood")
    assert tables(empty) == {"wood": wanted}


@pytest.mark.parametrize("form", MARKDOWN)
def test_markdown_is_read_as_it_is_written(empty, form):
    text, wanted = MARKDOWN[form]
    heading = "" if text.startswith("---") else "# Wood\n\n"
    empty(f"import encounters {write(heading + text, 'Wood.md')}")
    assert tables(empty) == {"Wood": wanted}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Day\nd2,Encounter\n1,Owl\n2,Elk\n\nNight\nd2,Encounter\n1,Bat\n2,Rat"),
        ("a.csv", "Day\n1,Owl\n2,Elk\nNight\n1,Bat\n2,Rat"),
        ("a.csv", "d2,Day,d2,Night\n1,Owl,1,Bat\n2,Elk,2,Rat"),
        ("a.csv", "d2,Day\n1,Owl\n2,Elk\n\nd2,Night\n1,Bat\n2,Rat"),
        ("a.csv", "Day,Night\nOwl,Bat\nElk,Rat"),
        ("a.txt", "Day\n1. Owl\n2. Elk\n\nNight\n1. Bat\n2. Rat"),
        ("a.txt", "Day\nd2 Result\n1 Owl\n2 Elk\nNight\nd2 Result\n1 Bat\n2 Rat"),
        ("a.md", "# Wood\n- Day\n  1. Owl\n  2. Elk\n- Night\n  1. Bat\n  2. Rat"),
        ("a.md", "Day:\n1. Owl\n2. Elk\n\nNight:\n1. Bat\n2. Rat"),
        ("Day.md", f"{pipes('d2|Result', '1|Owl', '2|Elk')}\n{pipes('d2|Night', '1|Bat', '2|Rat')}"),
        ("a.md", "# Day\n- Owl\n- Elk\n# Night\n1. Bat\n2. Rat"),
        (
            "a.md",
            f"# Wood\n**Day**\n{pipes('d2|Result', '1|Owl', '2|Elk')}"
            f"**Night**\n{pipes('d2|Result', '1|Bat', '2|Rat')}",
        ),
    ],
)
def test_several_tables_in_one_file(empty, name, text):
    empty(f"import encounters {write(text, name)} --table all")
    assert tables(empty) == {"Day": FLAT, "Night": "1d2: 1 Bat / 2 Rat"}


@pytest.mark.parametrize("dice", ["1d4!", "d4/d6", "3k2", "1d4ro"])
def test_dice_that_cannot_be_rolled_are_named(empty, dice):
    file = write(f"{dice},Encounter\n1-2,Owl\n3-4,Elk")
    empty.refused(f"import encounters {file}", dice, "--dice")
    assert warned(empty(f"import encounters {file} --dice d4"), dice)


@pytest.mark.parametrize("grid", [True, False])
def test_a_d44_with_a_place_for_each_die(empty, grid):
    faces = "1234"
    if grid:
        write("d44,1,2,3,4\n" + "".join(f"{a},x{a}1,x{a}2,x{a}3,x{a}4\n" for a in faces))
    else:
        write(
            "d4,d4,Result\n" + "".join(f"{a if b == '1' else ''},{b},x{a}{b}\n" for a in faces for b in faces)
        )
    empty("import encounters file.csv")
    assert tables(empty) == {"file": "d44: " + " / ".join(f"{a}{b} x{a}{b}" for a in faces for b in faces)}


def test_dice_in_a_title_are_refused_only_where_they_are_surely_dice(empty):
    empty.refused("import encounters " + write("# Wood (1d2!)\n1. Owl\n2. Elk", "a.md"), "1d2!")
    assert empty("import encounters " + write("Roll,Result\n1,Owl\n2,Elk", "export_5d41c.csv"))["added"] == 1


def test_a_modifier_is_named_and_the_dice_are_kept(empty):
    write("2d2+CHA,Result\n2,Owl\n3,Elk\n4,Jay")
    assert warned(empty("import encounters file.csv"), "2d2+cha")
    assert tables(empty) == {"file": BELL}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "Owl,1-3,—\nElk,4-6,1-6", "no header"),
        ("a.md", "# Wood\n\nOnly prose, and no more.\n\n- [ ] Buy dice\n- [ ] Ring Sam", "no table"),
        ("a.md", "| d2 | Encounter |\n|---|---|---|\n| 1 | Owl |", "line 1"),
        ("a.json", '// Mine\n{"results": []}', "JSON breaks at line 1"),
        ("a.csv", "d6," + "a," * 1000, "1,000 columns"),
        ("a.html", "<table>\n<tr><td>Owl</td></tr>\n</table>", "HTML"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(empty, name, text, words):
    empty.refused(f"import encounters {write(text, name)}", words)


def test_a_rows_notes_reach_the_gm_and_no_player(gm):
    write("d1,Encounter,Notes\n1,A pedlar,He is the duke's spy")
    gm("import encounters file.csv --biome forest")
    assert warned(gm("encounter forest --record"), "spy") and warned(gm.hunt("1,1"), "spy")
    recap = gm("recap Band --all")["markdown"]
    assert "A pedlar" in recap and "spy" not in recap + "".join(gm.log())


def test_a_rows_notes_outlast_an_edit_and_an_export(empty):
    empty("table add wood --row '1 Owl -> far %% a spy' --row '2 Elk \\%% shy'")
    wanted = {"wood": "1d2: 1 Owl -> far %% a spy / 2 Elk %% shy"}
    assert [row["notes"] for row in empty("table show wood")["rows"]] == ["a spy", ""]
    for form in ("csv", "md", "json"):
        empty(f"export encounters --out out.{form}")
        assert (empty(f"import encounters out.{form}")["unchanged"], tables(empty)) == (1, wanted)
