"""Files as rows of text. The kind of file is told from its content."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from rules.base import limits
from rules.base.refusal import Refusal
from saves.cells import unguarded
from saves.sheets.foundry import json_sheets
from saves.sheets.sheet import SPARE_ROWS, Sheet, sheet, text_of, too_many_rows
from saves.textfile import TOO_LARGE, decode, unfenced

_MOST_CELLS = 40_000_000
_MARKDOWN_RULE = re.compile(r"(?m)^[ \t>]*(\|[ \t]*:?-+:?[ \t]*\|[-:| \t]*|:?-{3,}:?[ \t]*\|[-:| \t]+)$")


def _reader(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)


def _fit(text: str, separator: str, is_known: Callable[[str], bool]) -> tuple[int, int]:
    """How well a separator suits the text: the headers that it uncovers, then its rows of equal width."""
    rows: list[list[str]] = []
    try:
        rows.extend(islice(_reader(text, separator), 60))
    except csv.Error:
        rows = rows or [[]]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max((sum(map(is_known, row)) for row in rows if len(row) > 1), default=0), max(
        widths.values(), default=0
    )


def _separated(text: str, is_known: Callable[[str], bool]) -> list[Sheet]:
    reader = _reader(text, max(",;\t|", key=lambda separator: _fit(text[:100_000], separator, is_known)))
    number = 0

    def rows() -> Iterator[tuple[int, Iterable[str]]]:
        nonlocal number
        for number, cells in enumerate(reader, 1):
            yield number, (unguarded(cell.strip()) for cell in cells)

    try:
        return [sheet("", rows())]
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} cannot be read ({error}). Check its quotation marks and length."
        ) from None


def _markdown(text: str) -> list[Sheet]:
    from markdown_it import MarkdownIt

    lines = re.split(r"\r\n?|\n", text)
    if sum("|" in line for line in lines) > limits.FILE_ROWS + SPARE_ROWS:
        raise too_many_rows()
    sheets, title, inside = [], "", ""
    rows: list[tuple[int, list[str]]] = []
    for token in MarkdownIt("commonmark").enable("table").parse(text):
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif token.type == "inline":
            parts = token.children or []
            words = "".join(
                re.sub(r"^<br ?/?>$", "\n", x.content) if x.type == "html_inline" else x.content
                for x in parts
            )
            if inside == "heading_open":
                title = words
            elif inside in ("th_open", "td_open"):
                rows[-1][1].append(words)
        elif token.type == "tr_close":
            # Markdown drops cells past the header's. Keeping them lets a stray | be reported.
            number, cells = rows[-1]
            cells += re.split(r"(?<!\\)\|", lines[number - 1].lstrip("> \t").removeprefix("|"))[len(cells) :]
        elif token.type == "table_close":
            sheets.append(sheet(title, rows))
            rows = []
        inside = token.type
    return sheets


def _refuse_vast(archive: zipfile.ZipFile) -> None:
    """A workbook is read as a full grid, so one far-off cell would fill the memory."""
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise Refusal(
            f"Unpacked, the workbook is {TOO_LARGE}. Save only the sheet that you need, or use CSV."
        )
    for name in archive.namelist():
        if "worksheets/" in name:
            cells = re.findall(rb'<c [^>]*?\br="([A-Z]+)([0-9]+)"[^>]*(?<!/)>', archive.read(name))
            height = max((int(row) for _, row in cells), default=0)
            if height > limits.FILE_ROWS + SPARE_ROWS:
                raise too_many_rows()
            if height * 26 ** max((len(column) for column, _ in cells), default=0) > _MOST_CELLS:
                raise Refusal(
                    "A sheet has cells far to the right of its table. Delete them, or save it as CSV."
                )


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _refuse_vast(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names
        }
    except (zipfile.BadZipFile, CalamineError, zlib.error, RuntimeError, EOFError):
        raise Refusal("The file is not a workbook that can be read. Save it again as xlsx or CSV.") from None
    return [
        sheet(
            "" if re.fullmatch(r"(Sheet|Feuil|Tabelle|Hoja) ?1?", name) else name,
            ((n, (unguarded(text_of(cell)) for cell in row)) for n, row in enumerate(grid, 1)),
        )
        for name, grid in grids.items()
    ]


def text_sheets(text: str, is_known: Callable[[str], bool]) -> list[Sheet]:
    """`is_known` tells a header, which is the best sign of the right separator."""
    if re.match(r"\s*(\{\s*[\"}]|\[\s*[{\]])", text := unfenced(text)):
        return json_sheets(text)
    if _MARKDOWN_RULE.search(text.replace("\r", "\n")):
        return _markdown(text)
    return _separated(text, is_known)


def file_sheets(data: bytes, is_known: Callable[[str], bool]) -> list[Sheet]:
    return _workbook(data) if data.startswith(b"PK\3\4") else text_sheets(decode(data), is_known)
