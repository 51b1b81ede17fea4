"""An import uses each part of its source, or lists it as left out. Where it would have to guess, it asks."""

from random import Random

import pytest

from rules.base.refusal import Refusal
from tests.drivers import playing
from tests.files.helpers import pipes, tables, write

SOURCES = [
    ("creatures", "a.csv", "My beasts\nName,Rarity,HP\nElk,rare,9\n,,later\nEel,common,2\nTotal,,11\n"),
    (
        "creatures",
        "a.md",
        "---\ntitle: All\n---\n# Beasts\nIntro.\n## Elk\nrarity:: rare\nShy.\n## Eel\nRarity: rare\nWet.\n",
    ),
    (
        "creatures",
        "a.md",
        "---\ntags: [monster]\nsize: big\n---\nShy.\n```statblock\nrare_01: Rare\nac: 3\n```\n",
    ),
    ("creatures", "a.yaml", "version: 2\nbeasts:\n- name: Elk\n  rarity: rare\n  hp: 9\n- name: Eel\n"),
    (
        "regions",
        "a.md",
        (
            f"# Lands\nIntro.\n\n"
            f"{pipes('Name|Biome|Terrain|Lord', 'Fen|marsh|heavy|Osk', 'Tor|hills|rough|Una')}"
        ),
    ),
    ("hunters", "a.csv", "Name,Per,Clan\nAki,3,Crane\nBen,4,Crab\n"),
    ("topics", "a.md", "# People\n## Osk\nkind:: lord\nCruel.\n## Una\nKind.\n"),
    (
        "encounters",
        "a.md",
        (
            f"# Wood\nDark.\n\n{pipes('d2|Result|Mood', '1|Owl|calm', '2|Elk|shy')}\n"
            f"## Tips\n- Be fair\n- Be quick\n"
        ),
    ),
    (
        "encounters",
        "a.txt",
        "Page 4.\nOld notes.\nThe wood\n1. Owl\n2. Elk\nand its calf\n3. Jay\n\nThe end.\n",
    ),
    (
        "map",
        "a.md",
        "# Key\nIntro.\n## 0101 Owl Wood\nterrain:: forest\nOwls.\n## 0102 Hills\nGoats.\n# Credits\nMe.\n",
    ),
    ("map", "a.csv", "Hex,Terrain,Danger,Author\n0101,forest,high,me\n0102,sea,low,you\nend,,,\n"),
    (
        "map",
        "a.txt",
        (
            "# mine\n0101 forest\n0102 hill\n0103 sea\n010401 "
            "cave\n0101-0102 road\n0101-0103 border\ninclude x.txt\n"
        ),
    ),
]


def outcome(gm, kind, name, lines):
    """All that the GM learns from an import, apart from its warnings."""
    write("\n".join(lines), name)
    flags = {"creatures": "--rarity common", "encounters": "--table all"}.get(kind, "")
    try:
        done = gm(f"import {kind} {name} {flags}")
    except Refusal as refusal:
        return str(refusal)
    world = gm("hex list" if kind == "map" else f"export {kind}")
    gm("undo")
    return world, done["left_out"]


@pytest.mark.parametrize(
    ("kind", "name", "text"), SOURCES, ids=[f"{kind} {name}" for kind, name, _ in SOURCES]
)
def test_removing_or_adding_a_line_changes_the_result_or_what_is_left_out(empty, kind, name, text):
    rng, lines = Random(text), text.split("\n")
    whole = outcome(empty, kind, name, lines)
    assert not isinstance(whole, str), whole
    worded = [place for place, line in enumerate(lines) if any(map(str.isalnum, line))]
    for place in rng.sample(worded, min(len(worded), 6)):
        # Lines keep their numbers, so that a mere shift in `left_out` cannot pass for a change.
        assert outcome(empty, kind, name, [*lines[:place], "", *lines[place + 1 :]]) != whole, lines[place]
    for addition in rng.sample(["Zebra", "zebra: 7", "## Zebra", "- Zebra", "Zebra,rare", "0909 zebra"], 3):
        assert outcome(empty, kind, name, [*lines, addition]) != whole, addition


def test_each_unused_file_row_column_and_heading_is_listed(empty):
    write("My beasts\nMonster,HP,Ideas\nRat,2,\nKelpie,20,\n,,wight later", "v/list.csv")
    write("", "v/map.png")
    write("x", "v/.trash/old.csv")
    write('"', "v/bad.csv")
    done = empty("import creatures v --rarity common")
    assert (done["added"], done["fallbacks"][0][:18]) == (2, "2 of 2 took common")
    assert sorted(part["where"] for part in done["left_out"]) == [
        ".trash",
        "bad.csv",
        "list.csv, column HP",
        "list.csv, column Ideas",
        "list.csv, row 1 (“My beasts”)",
        "list.csv, row 5 (“wight later”)",
        "map.png",
    ]
    write(f"# Notes\nOld.\n## Wood\n{pipes('d1|Result', '1|Owl')}", "a.md")
    assert [part["where"] for part in empty("import encounters a.md")["left_out"]] == [
        "a.md, lines 1-2 (“# Notes”)"
    ]


def test_an_export_leaves_nothing_out(glass):
    for kind in ("regions", "creatures", "encounters", "map"):
        assert glass(f"export {kind} --out {kind}.csv", f"import {kind} {kind}.csv")["left_out"] == []


def test_in_a_folder_a_bad_row_or_file_of_any_kind_does_not_stop_the_rest(empty):
    write("name,biome,terrain\nFen,marsh,heavy\nTor,hills,crystal", "v/a.csv")
    write("name,biome,terrain,river\nVale,wood,clear,maybe", "v/b.csv")
    done = empty("import regions v --table all")
    assert done["added"] == 1
    assert [part["where"] for part in done["left_out"]] == [
        "b.csv, row 2, column river",
        "a.csv, row 3, column terrain",
    ]


@pytest.mark.parametrize("text", ["elk,forest,beast,12\neel,marsh,beast,3", "elk,rare\neel,rare", "elk\neel"])
def test_a_sheet_that_may_have_no_header_is_asked_about(empty, text):
    for flags in ("", "--column name=1"):
        empty.refused(f"import creatures {write(text)} --rarity rare {flags}", "--no-header")
    assert empty("import creatures file.csv --rarity rare --header --column name=1 --dry-run")["added"] == 1
    assert empty("import creatures file.csv --rarity rare --no-header")["added"] == 2


def test_so_is_a_table_whose_header_reads_like_a_row(empty):
    write(pipes("The ferryman|He wants a coin", "The kelpie|It offers a ride"), "Fen.md")
    empty.refused("import encounters Fen.md", "--no-header")
    empty("import encounters Fen.md --no-header")
    assert tables(empty) == {
        "Fen": "1d2: 1 The ferryman %% He wants a coin / 2 The kelpie %% It offers a ride"
    }


def test_a_list_among_prose_is_a_table_only_by_number(empty):
    write("# Encounters\n## The ferry\nHe wants silver.\n## The gate\n- Talks fail.\n- They fight.", "a.md")
    for flags in ("", "--table all"):
        empty.refused(f"import encounters a.md {flags}", "--table NUMBER")
    assert empty("import encounters a.md --table 1")["added"] == 1


async def test_the_preview_asks_and_shows_what_is_left_out(gm):
    gm("population take boar 97 --in Wood")
    write("boar,forest,100\nelk,forest,9")
    write("name,habitat,count,HP\nboar,Wood,100,3", "stock.csv")
    async with playing(gm.folder) as player:
        await player.keys("i", "'cre", "enter", "'file.csv", "enter")
        await player.sees("Header", "may have none")
        await player.keys("'there", "enter", "'rare")
        await player.sees("1 added", "1 of 2 took rare", "column 3")
        await player.keys("escape", "i", "'cre", "enter", "'stock.csv", "enter")
        await player.sees("Counts", "3 now")
        await player.keys("'take", "ctrl+s")
        await player.sees("column HP")
    assert gm.count("boar", "Wood") == 100


def test_a_heading_among_the_rows_is_no_creature(empty):
    write("Name,Rarity\nElk,rare\n\nMarsh beasts\nEel,common\n\nOwl\n")
    done = empty("import creatures file.csv --rarity common")
    assert [creature["name"] for creature in empty("creature list")] == ["Eel", "Elk", "Owl"]
    assert [part["where"] for part in done["left_out"]] == ["file.csv, row 4 (“Marsh beasts”)"]


def test_comment_lines_above_a_header_are_no_headings(empty):
    write("# Saved: today\n# By: me\nMonster,HP\nElk,2\nEel,3\n")
    empty("import creatures file.csv --rarity common")
    assert [creature["name"] for creature in empty("creature list")] == ["Eel", "Elk"]
