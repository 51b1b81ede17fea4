import json
import zipfile

import openpyxl
import pytest

from tests.files.helpers import write

BESTIARY = [
    ["Name", "Rarity", "Habitat", "Count"],
    ["Bête", "common", "forest, marsh", "120"],
    ["Wyrm", "unique", "Fen", ""],
]


def separated(rows, separator=",", end="\n"):
    return "".join(
        separator.join(f'"{cell}"' if separator in cell else cell for cell in row) + end for row in rows
    )


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save("file.xlsx")
    return "file.xlsx"


FORMS = {
    "clean": lambda: write(separated(BESTIARY)),
    "semicolons, cp1252": lambda: write(separated(BESTIARY, ";", "\r\n"), encoding="cp1252"),
    "tabs, utf-16": lambda: write(separated(BESTIARY, "\t"), encoding="utf-16"),
    "pipes, bom": lambda: write(separated(BESTIARY, "|"), encoding="utf-8-sig"),
    "old mac lines": lambda: write(separated(BESTIARY, end="\r")),
    "titles, gaps": lambda: write(
        separated([["Creatures", "", "", ""], [], BESTIARY[0], [""] * 4, *BESTIARY[1:]])
    ),
    "synonyms, case": lambda: write(
        separated([[" MONSTER ", "Frequency", "Environments", "Population"], *BESTIARY[1:]])
    ),
    "other columns": lambda: write(
        separated([[id_, *row, ""] for id_, row in zip(("", "1", "2"), BESTIARY, strict=True)])
    ),
    "markdown": lambda: write(
        "# Beasts\n\nProse.\n\n"
        + separated([BESTIARY[0], ["---"] * 4, *BESTIARY[1:]], " | ", " |\n").replace("Wyrm", "**Wyrm**")
    ),
    "markdown, old mac lines": lambda: write(separated([BESTIARY[0], ["---"] * 4, *BESTIARY[1:]], "|", "\r")),
    "code fence": lambda: write(f"```csv\n{separated(BESTIARY)}```\n"),
    "xlsx": lambda: workbook([["Read me"]], [["Beasts"], [], *BESTIARY]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_bestiary_reads_the_same_however_it_was_saved(gm, form):
    done = gm(f"import creatures {FORMS[form]()}")
    assert (done["added"], done["updated"], done["unchanged"]) == (2, 0, 0)
    assert ["read as Windows-1252" in warning for warning in done["warnings"]] == [True] * ("cp1252" in form)
    assert gm("population show Bête")["regions"] == {"Fen": 120, "Wood": 120}
    assert gm("population show Wyrm")["regions"] == {"Fen": 1}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "utf-8") for name in ("鬼", "é", "Ægir’s ox", "Волк", "🐗")]
    + [(name, "cp1252") for name in ("é", "Ægir’s ox", "Größe")],
)
def test_one_foreign_word_in_a_long_file_is_read_as_typed(gm, name, encoding):
    rows = "".join(f"beast {number},common,[/] {{{number}}} 1-3 -> --x\n" for number in range(40))
    file = write(f"Name,Rarity,Notes\n{name},rare,{name} {name} {name} {name}\n{rows}", encoding=encoding)
    gm(f"import creatures {file}")
    assert name in [creature["name"] for creature in gm("creature list")]


def test_an_import_is_one_action_and_a_dry_run_is_none(gm):
    before, file = gm("creature list"), FORMS["clean"]()
    assert gm(f"import creatures {file} --dry-run")["added"] == 2
    assert gm("creature list") == before
    assert gm(f"import creatures {file}", "undo", "creature list") == before


def test_importing_again_updates_and_keeps_what_play_has_done(gm):
    gm(f"import creatures {FORMS['clean']()}", "population set Wyrm 0", "population set Bête 30 --in Fen")
    write("name,wants,count,habitat\nbête,figs,120,Fen\nWyrm,,1,Fen")
    again = gm("import creatures file.csv --rarity rare")
    assert (again["added"], again["updated"]) == (0, 1)
    assert (gm("creature show Bête")["rarity"], gm.count("Bête", "Fen"), gm.count("Wyrm")) == (
        "common",
        30,
        0,
    )


def test_rows_that_share_a_name_are_kept_apart(empty):
    file = write("Id,Province,State\n1,Vell,A,\n2,Vell,B,\n")
    empty.refused(f"import regions {file} --biome moor", "Row 2", "--terrain")
    assert "row 3 is Vell (2)" in empty(f"import regions {file} --biome moor --terrain hills")["warnings"][0]
    assert empty(f"import regions {file}")["unchanged"] == 2


def test_a_row_of_totals_is_no_creature(gm):
    file = write("Name,Rarity,Habitat,Count\nSum,rare,Fen,3\nGnu,,Fen,4\nTotal,,,7\n")
    told = gm(f"import creatures {file} --rarity rare")
    assert (told["added"], told["warnings"]) == (
        2,
        ["Left out: file.csv, row 4 (“Total”). It is a row of totals."],
    )


def test_the_gm_may_overrule_a_column(gm):
    file = write("Beest,Number\nGnu,2d4\n")
    gm.refused(f"import creatures {file} --rarity rare", "--column name=")
    assert gm(f"import creatures {file} --rarity rare --column name=beest --column count=")["added"] == 1


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("creatures", "name,rarity\nGnu,rare\nYak,mythic", "Row 3, column rarity"),
        ("creatures", "name\nGnu", "--rarity"),
        ("creatures", "name,rarity,habitat,count\nGnu,rare,Fen,-4", "Row 2, column count"),
        ("creatures", "name,rarity,habitat,count\nGnu,common,Fen,1.200", "thousands"),
        ("creatures", "name,rarity,habitat,count\nGnu,unique,Fen,2", "only one"),
        ("creatures", "name,rarity\nGnu,rare\nAdder, Marsh,rare", "Row 3, column 3"),
        ("creatures", 'name,rarity\n"Gnu,rare\nYak,rare', "quotation"),
        ("creatures", "name,rarity\n", "no rows"),
        ("creatures", "", "no table"),
        ("regions", "name,biome,terrain,river\nA,b,clear,maybe", "Row 2, column river"),
        ("encounters", "d6,Encounter\n1,Owl\n04-Feb,Bear", "made a date"),
        ("encounters", "Table,d2,Encounter\nA,1-2,Roll on B\nB,1-2,Roll on the A table", "loop"),
        ("encounters", "Encounter,Forest,Swamp\nOwl,1-3,1\n,4-6,2-6", "Row 3, column Encounter"),
        ("encounters", '{"results": [', "JSON breaks"),
    ],
)
def test_a_fault_is_named_and_nothing_is_imported(gm, kind, text, words):
    gm.refused(f"import {kind} {write(text)}", words)


def test_the_limits(gm):
    write("name\n" + "x\n" * 50_001)
    gm.refused("import creatures file.csv --rarity rare", "50,000")
    gm.refused(f"import creatures {write('x' * (20 * 2**20 + 1))}", "20 MB")
    with zipfile.ZipFile("vast.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 21 * 2**20)
    gm.refused("import creatures vast.xlsx", "Unpacked", "20 MB")


def results(gm, table, *rolls):
    return [gm(f"encounter '{table}' --roll {roll}")["result"] for roll in rolls]


def test_ranges_as_gms_write_them(gm):
    gm(
        "import encounters {} --biome moor".format(
            write("d100;Result\n01–07;a\n8 to 11;b\n12-94;c\n95–00;d\n")
        )
    )
    assert results(gm, "moor", 1, 7, 8, 11, 12, 94, 95, 100) == list("aabbccdd")


def test_a_column_for_each_biome_either_way_round(gm):
    gm("import encounters {}".format(write("Encounter,Forest,Marsh\nOwl,1-3,—\nEel,4-6,1-6\n")))
    assert [results(gm, "forest", 3), results(gm, "marsh", 3)] == [["Owl"], ["Eel"]]
    assert (
        gm("import encounters {}".format(write("d2,Forest,Marsh\n1,Elk,Frog\n2+,Jay,Newt\n")))["updated"] == 2
    )
    assert [results(gm, "forest", 2), results(gm, "marsh", 1)] == [["Jay"], ["Frog"]]


def test_counts_are_rolled_when_drawn_and_gaps_and_overlaps_are_warned_of(gm):
    done = gm("import encounters {} --biome forest".format(write("d6,Encounter\n1-3,2d4 wolves\n3-5,Owl\n")))
    assert ["can roll 6" in done["warnings"][0], "overlap on 3" in done["warnings"][1]] == [True, True]
    drawn = set(results(gm, "forest", *[1] * 30))
    assert len(drawn) > 1 and drawn <= {f"{count} wolves" for count in range(2, 9)}


def test_the_gm_picks_among_the_tables_of_a_page(gm):
    table = "| d2 | Encounter |\n|---|---|\n| 1-2 | {} |\n"
    file = write(f"# Day\n\n{table.format('Lark')}\n# Night\n\n{table.format('Owl')}", "page.md")
    gm.refused(f"import encounters {file}", "1 Day", "2 Night", "--table")
    assert gm(f"import encounters {file} --table night")["added"] == 1
    assert results(gm, "Night", 1) == ["Owl"]


def test_foundry_pack_sources_are_unsorted_and_may_point_to_one_another(gm):
    rows = [
        {"range": [2, 2], "text": "Ruins", "collection": "RollTable", "resultId": "r"},
        {"range": [1, 1], "text": "<p>[[/r 1d1]] owls &amp; more</p>"},
    ]
    pack = [
        {"name": "Wood", "formula": "1d2", "embedded": rows},
        {"_id": "r", "name": "Old stones", "formula": "1d1", "results": [{"range": [1, 1], "text": "Ghost"}]},
    ]
    gm(f"import encounters {write(json.dumps(pack))} --table all")
    assert results(gm, "Wood", 1, 2) == ["1 owls & more", "Ghost"]


def test_a_members_facts_follow_a_creature_that_was_renamed(gm):
    gm("hunter add Aki --party Band --fact Stag", "export hunters --out hunters.csv")
    gm("creature edit Stag --name Elk")
    log = gm.log()
    assert gm("import hunters hunters.csv")["updated"] == 0
    assert gm.log() == log


@pytest.mark.parametrize(
    "noun, first, second",
    [
        ("topic", "--notes Father", "--notes Son"),
        ("region", "--biome marsh --terrain heavy", "--biome desert --terrain clear"),
        ("hunter", "--set hunting=4", "--set hunting=1"),
    ],
)
def test_an_old_export_leaves_alone_the_record_that_has_since_taken_a_name(gm, noun, first, second):
    gm(f"{noun} add Osk {first}", f"export {noun}s --out old.csv")
    gm(f"{noun} edit Osk --name Elder", f"{noun} add Osk {second}")
    log = gm.log()
    assert "Osk is Elder" in str(gm(f"import {noun}s old.csv")["warnings"])
    assert gm.log() == log


def test_an_old_export_does_not_reopen_a_topic(gm):
    gm("topic add Quest", "export topics --out old.csv", "topic close Quest")
    assert "stay closed" in str(gm("import topics old.csv")["warnings"])
    assert gm("export topics")[0]["closed"]
