"""A map file of any form. The form is told from the content."""

import csv
import gzip
import io
import os
import re
import zlib
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import first_few, one_line
from saves.codepages import decoded
from saves.imports.choosing import nothing_read
from saves.imports.reading import SourceReader
from saves.locations import path_from
from saves.maps.hex_key import HEADERS, read_hex_key
from saves.maps.hex_notes import hex_records
from saves.maps.parsed_map import ParsedMap
from saves.maps.text_mapper import is_text_mapper, read_text_mapper
from saves.maps.worldographer import read_worldographer
from saves.sheets.files import WORKBOOKS, plain_lines
from saves.textfile import read_bytes

_UNPACKED_BYTES = 2 * limits.FILE_BYTES  # its text has two bytes to a letter
_ROW_IN_CELL = re.compile(r"[\r\n][0-9]+,[^\r\n]*,")
_OTHER_KINDS = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"GIF8": "a GIF picture",
    b"RIFF": "a WebP picture",
    b"%PDF": "a PDF",
    b"\xac\xed": "a map of the first Hexographer, which Worldographer can convert",
}


def _unpacked(data: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("The Worldographer map is cut short or damaged. Save or copy it again.") from None
    if len(data) > _UNPACKED_BYTES:
        raise Refusal(f"Unpacked, the map is larger than {_UNPACKED_BYTES // 2**20} MB. Use a part of it.")
    return data


def _as_spreadsheets_read(text: str) -> tuple[str, list[str]]:
    """Read an unclosed quotation mark as a spreadsheet does, over the next lines, and warn of it."""
    with suppress(csv.Error):
        deque(csv.reader(io.StringIO(text, newline=""), strict=True), 0)
        return text, []
    try:
        rows = list(csv.reader(io.StringIO(text, newline="")))
    except csv.Error:
        return text, []
    run_on = [number for number, row in enumerate(rows[:-1], 1) if any(_ROW_IN_CELL.search(x) for x in row)]
    if not run_on:
        return text, []
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue(), [
        f"A quotation mark is not closed in row {first_few(map(str, run_on))}, "
        "so the lines after it came in as "
        "its notes, and not as hexes. Close it, and import again."
    ]


def _parsed(
    path: str, columns: Sequence[str], encoding: str | None, has_header: bool | None, pointed: bool
) -> ParsedMap:
    name = one_line(PurePath(path).name)[: limits.NAME]
    reader = SourceReader(HEADERS, encoding, hex_records)
    is_folder = os.path.isdir(path_from(path))  # noqa: PTH112 (Path's own raises for a name too long)
    if is_folder or (data := read_bytes(path)).startswith(WORKBOOKS):
        return read_hex_key(reader.read(path), name, columns, has_header, pointed)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refusal(f"The file is {kind}. Give a Worldographer map, Text Mapper's text or a hex key.")
    if data.startswith(b"\x1f\x8b"):
        return read_worldographer(decoded(_unpacked(data))[0], name)
    text, warnings = decoded(data, encoding)
    if text.lstrip().startswith(("<?xml", "<map", "<svg")):
        parsed = read_worldographer(text, name)
    elif is_text_mapper(lines := plain_lines(text)):
        parsed = read_text_mapper(lines, name)
    elif text.strip():
        text, run_on = _as_spreadsheets_read(text)
        parsed = read_hex_key(reader.read_text(text, name), name, columns, has_header, pointed)
        warnings += run_on
    else:
        raise Refusal("The file is empty. Check that it is the right one.")
    for warning in warnings:
        parsed.report.add_warning(warning, field=getattr(warning, "field", ""))
    return parsed


def read_map(
    path: str,
    columns: Sequence[str] = (),
    encoding: str | None = None,
    has_header: bool | None = None,
    pointed: bool = False,
) -> ParsedMap:
    """Read a map's file or folder. `columns`, `has_header` and `pointed` say how to read a hex key."""
    parsed = _parsed(path, columns, encoding, has_header, pointed)
    if not parsed.hexes:
        raise nothing_read(
            f"The {parsed.form} holds no hexes. Check that it is the right file.", parsed.report.problems
        )
    return parsed
