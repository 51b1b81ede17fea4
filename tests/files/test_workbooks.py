"""Spreadsheets as they are saved."""

import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.files.helpers import tables, warned

ROWS = [
    ["Name", "Rarity", "Habitat", "Pop"],
    ["Gnu", "rare", "forest", "3E+00"],
    ["Yak", None, None, "#REF!"],
]
ODS = (
    '<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" '
    'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">'
    '<office:body><office:spreadsheet><table:table table:name="Beasts">{}</table:table>'
    "</office:spreadsheet></office:body></office:document-content>"
)


def xlsx(rows=ROWS, merged=("B2:B3", "C2:C3")):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.create_sheet("Cut").sheet_state = "hidden"
    for row in (["Name", "Rarity"], ["Roc", "rare"]):
        book["Cut"].append(row)
    book.save("file.xlsx")
    return "file.xlsx"


def cell(text, more=""):
    return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'


def ods(rows=None, more=""):
    tall, covered = (
        'table:number-rows-spanned="2"',
        '<table:covered-table-cell table:number-columns-repeated="2"/>',
    )
    error = cell("#REF!", 'office:string-value="" calcext:value-type="error"')
    rows = rows or [
        "".join(map(cell, ROWS[0])),
        cell("Gnu") + cell("rare", tall) + cell("forest", tall) + cell("3"),
        cell("Yak") + covered + error,
    ]
    with zipfile.ZipFile("file.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", ODS.format("".join(f"<table:table-row {more}>{x}</table:table-row>" for x in rows))
        )
    return "file.ods"


def xls():
    return Path(__file__).with_name("beasts.xls")


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_merged_cells_error_cells_and_hidden_sheets(gm, book):
    gm.refused(f"import creatures '{book()}' --column count=Pop", "#REF! in D3")
    done = gm(f"import creatures '{book()}' --table all")
    assert done["added"] == 2 and warned(done, "#REF! in D3")
    assert book is ods or warned(done, "hidden", "Cut")
    assert (gm.count("Gnu", "Wood"), gm.count("Yak", "Wood")) == (3, 4)


def test_a_hidden_sheet_comes_when_it_is_chosen(gm):
    assert gm(f"import creatures {xlsx()} --table Cut")["added"] == 1
    assert gm("creature show Roc")["rarity"] == "rare"


def test_a_formula_with_no_saved_value_is_named(gm):
    assert warned(gm(f"import creatures {xlsx([ROWS[0], ['Gnu', 'rare', 'forest', '=2*3']], ())}"), "D2")


def test_a_merged_title_is_no_header_and_a_merged_result_is_in_both_biomes(empty):
    rows = [["Beasts"], ["d2", "Wood", "Fen"], [1, "Owl"], [2, "Elk", "Eel"]]
    empty(f"import encounters {xlsx(rows, ('A1:C1', 'B3:C3'))} --table 1")
    assert tables(empty) == {"Wood": "1d2: 1 Owl / 2 Elk", "Fen": "1d2: 1 Owl / 2 Eel"}


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped only on Linux")
def test_a_small_file_that_stands_for_a_vast_grid_is_refused(gm):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "Name"
    book.save("far.xlsx")
    gm.refused("import creatures far.xlsx", "far from")
    repeated = ods(
        [cell("x" * 5000, 'table:number-columns-repeated="1000"')], 'table:number-rows-repeated="4000"'
    )
    gm.refused(f"import creatures {repeated}", "too large")
