"""A map file of any form. The form is told from the content."""

import csv
import gzip
import io
import os
import re
import zlib
from collections import deque
from collections.abc import Sequence
from pathlib import PurePath

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import one_line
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


def _is_sound(lines: list[str]) -> bool:
    try:
        deque(csv.reader(lines, strict=True), 0)
    except csv.Error:
        return False
    return True


def _without_run_ons(text: str) -> tuple[str, list[str]]:
    """Return CSV text without each cell whose open quotation mark takes in later rows, and where they were.

    Such a cell holds other hexes' secrets, and the cells after it belong to another row.
    """
    lines = io.StringIO(text, newline="").readlines()
    if _is_sound(lines):
        return text, []
    reader, kept, places, start = csv.reader(lines), io.StringIO(), [], 0
    try:
        for row in reader:
            own = lines[start : reader.line_num]
            run_on = [column for column, cell in enumerate(row) if _ROW_IN_CELL.search(cell)]
            if run_on and reader.line_num < len(lines) and not _is_sound(own):
                csv.writer(kept).writerow(row[: run_on[0]])
                kept.write("\n" * (len(own) - 1))  # later rows keep their numbers
                places.append(f"lines {start + 1} to {reader.line_num}")
            else:
                kept.writelines(own)
            start = reader.line_num
    except csv.Error:
        return text, []
    return kept.getvalue(), places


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
        text, run_ons = _without_run_ons(text)
        parsed = read_hex_key(reader.read_text(text, name), name, columns, has_header, pointed)
        for place in run_ons:
            parsed.leave_out(
                place, "They follow a quotation mark that is not closed. Close it, and import again."
            )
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
