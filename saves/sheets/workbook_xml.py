"""What the spreadsheet library omits: formulas with no saved value in xlsx, and merged cells in ods."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

CellPlace = tuple[int, int]  # a row and a column, from 0
CellRange = tuple[CellPlace, CellPlace]

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# A cell that has a formula, with its attributes and its saved value.
_FORMULA_CELL = re.compile(
    rb"<(?:\w+:)?c ([^<>]*+)(?<!/)><(?:\w+:)?f\b[^<]*+(?:</[\w:]+>)?(?:<[\w:]*v>([^<]*+))?"
)


def _uncalculated(xml: bytes) -> Iterator[CellPlace]:
    for attributes, value in _FORMULA_CELL.findall(xml):
        place = re.search(rb'\br="([A-Z]{1,3})([0-9]+)"', attributes)
        if place and not value and b't="str"' not in attributes:
            column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(place[1])))
            yield int(place[2]) - 1, column - 1


def uncalculated_cells(xlsx: ZipFile) -> dict[str, list[CellPlace]]:
    """Return the formulas with no saved value in each sheet, by its name."""
    links = fromstring(xlsx.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    return {
        sheet.get("name", ""): list(_uncalculated(xlsx.read(f"xl/{paths[value]}")))
        for sheet in fromstring(xlsx.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and paths.get(value)
    }


def _merged(table: Element) -> Iterator[CellRange]:
    row = 0
    for line in table.iter(f"{_ODS}table-row"):
        column = 0
        for cell in line:
            down, across = (int(cell.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns"))
            if (down, across) != (1, 1):
                yield (row, column), (row + down - 1, column + across - 1)
            column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        row += int(line.get(f"{_ODS}number-rows-repeated", 1))


def merged_cells(ods: ZipFile) -> dict[str, list[CellRange]]:
    """Return the merged cells in each sheet, by its name."""
    tables = fromstring(ods.read("content.xml")).iter(f"{_ODS}table")
    return {table.get(f"{_ODS}name", ""): list(_merged(table)) for table in tables}
