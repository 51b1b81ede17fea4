"""What the spreadsheet library reads as empty: errors, formulas with no saved value, and merges in ods."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring

from saves.cells import UNCALCULATED

_XLS_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_XLS_SHEET, _XLS_END, _XLS_FORMULA, _XLS_CONSTANT = 0x85, 0x0A, 0x06, 0x205
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ELEMENT = rb"<(?:\w+:)?"
_CELL = re.compile(
    _ELEMENT + rb"c ([^<>]*+)(?<!/)>(" + _ELEMENT + rb"f\b[^<]*+(?:</[\w:]+>)?)?(?:<[\w:]*v>([^<]*+))?"
)


@dataclass
class Errors:
    cells: dict[tuple[int, int], str] = field(default_factory=dict)  # by row and column, from 0
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)


def _xlsx_sheet(xml: bytes) -> Errors:
    errors = Errors()
    if not re.search(rb'"e"|[<:]f[ >]', xml):
        return errors
    for attributes, formula, value in _CELL.findall(xml):
        failed = b't="e"' in attributes
        if not failed and (value or not formula or b't="str"' in attributes):
            continue
        if place := re.search(rb'\br="([A-Z]{1,3})([0-9]+)"', attributes):
            column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(place[1])))
            errors.cells[int(place[2]) - 1, column - 1] = value.decode() if failed else UNCALCULATED
    return errors


def _xlsx(archive: zipfile.ZipFile) -> dict[str, Errors]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    return {
        sheet.get("name", ""): _xlsx_sheet(archive.read(f"xl/{paths[value]}"))
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and paths.get(value)
    }


def _ods_table(table: Element) -> Errors:
    errors, row = Errors(), 0
    for line in table.iter(f"{_ODS}table-row"):
        column, height = 0, int(line.get(f"{_ODS}number-rows-repeated", 1))
        for cell in line:
            width = int(cell.get(f"{_ODS}number-columns-repeated", 1))
            down, across = (int(cell.get(f"{_ODS}number-{way}-spanned", 1)) for way in ("rows", "columns"))
            if (down, across) != (1, 1):
                errors.merged.append((row, column, row + down - 1, column + across - 1))
            if cell.get(_ODS_TYPE) == "error":
                places = ((row + r, column + c) for r in range(height) for c in range(width))
                errors.cells.update(dict.fromkeys(places, "".join(cell.itertext()).strip()))
            column += width
        row += height
    return errors


def _records(stream: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    while place + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, place)
        if kind == _XLS_END:
            return
        yield kind, stream[place + 4 : place + 4 + size]
        place += 4 + size


def _xls_sheet(stream: bytes, place: int) -> Errors:
    errors = Errors()
    for kind, body in _records(stream, place):
        if kind == _XLS_CONSTANT and body[7]:
            errors.cells[struct.unpack_from("<HH", body)] = _XLS_ERRORS.get(body[6], "#N/A")
        elif kind == _XLS_FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
            errors.cells[struct.unpack_from("<HH", body)] = _XLS_ERRORS.get(body[8], "#N/A")
    return errors


def _xls(data: bytes, names: list[str]) -> dict[str, Errors]:
    from olefile import OleFileIO  # type: ignore[import-untyped]

    file = OleFileIO(io.BytesIO(data))
    stream = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts = (int.from_bytes(body[:4], "little") for kind, body in _records(stream, 0) if kind == _XLS_SHEET)
    return {name: _xls_sheet(stream, start) for name, start in zip(names, starts, strict=False)}


def cell_errors(data: bytes, names: list[str]) -> dict[str, Errors]:
    """Return the error cells and merged cells of each sheet, by its name."""
    if not data.startswith(b"PK"):
        return _xls(data, names)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        tables = fromstring(archive.read("content.xml")).iter(f"{_ODS}table")
        return {table.get(f"{_ODS}name", ""): _ods_table(table) for table in tables}
    return _xlsx(archive) if "xl/workbook.xml" in archive.namelist() else {}
