"""The tables in a file, a folder or pasted text."""

import os
import re
from functools import cache, partial
from pathlib import Path, PurePath

from rules.base.refusal import Refusal
from saves.codepages import check_encoding, decoded, is_unicode
from saves.imports.choosing import fault_text, reason_to_skip
from saves.imports.headers import Headers
from saves.imports.kinds import is_known
from saves.imports.stacked import split_stacked
from saves.locations import path_from
from saves.sheets import folder
from saves.sheets.files import MARKDOWN, file_sheets, text_sheets
from saves.sheets.foundry import NearbyDocuments
from saves.sheets.front_matter import note_sheet
from saves.sheets.links import resolve_links
from saves.sheets.sheet import SPARE_ROWS, Progress, ReadHints, Sheet, too_many_rows
from saves.textfile import read_bytes

_ENDINGS = (*MARKDOWN, ".csv", ".tsv", ".txt", ".json", ".db", ".xlsx", ".xls", ".ods", ".ldb")


def _wanted(headers: Headers) -> ReadHints:
    return ReadHints(lambda text: is_known(text) or headers.knows(text), headers.rolled, headers.max_rows)


def _tables(sheets: list[Sheet], headers: Headers, title: str, file: str = "") -> list[Sheet]:
    """One file's sheets, each with a title, and set aside if it seems to be something else."""
    faults = [sheet._replace(file=file) for sheet in sheets if sheet.fault]
    sheets = [sheet._replace(title=sheet.title or title, file=file) for sheet in sheets if sheet.rows]
    if sum(len(sheet.rows) - 1 for sheet in sheets) > headers.max_rows + SPARE_ROWS:
        raise too_many_rows(headers.max_rows)
    sheets = [part for sheet in sheets for part in split_stacked(headers, sheet)]
    sheets = [
        sheet._replace(skip_reason=sheet.skip_reason or reason_to_skip(headers, sheet)) for sheet in sheets
    ]
    if all(sheet.skip_reason or sheet.shape == "list" for sheet in sheets):
        # In a note with no other table, any list under a heading is one.
        sheets = [x._replace(skip_reason="") if x.shape == "list" and x.anchors else x for x in sheets]
    return sheets + faults


def _ready(sheets: list[Sheet], stem: str, nothing: str) -> list[Sheet]:
    tables, faults = [x for x in sheets if not x.fault], [x for x in sheets if x.fault]
    if not tables:
        raise Refusal(" ".join([nothing, *map(fault_text, faults[:10])]))
    return resolve_links(tables, stem) + faults


def _note(data: bytes, file: str, headers: Headers, encoding: str | None) -> list[Sheet]:
    text, remarks = decoded(data, encoding)
    sheet = note_sheet(text, file)
    if sheet and "rarity" not in headers.fields:
        sheet = sheet._replace(skip_reason="")
    return [sheet._replace(title=PurePath(file).stem, remarks=(*remarks, *sheet.remarks))] if sheet else []


def _in_folder(
    path: Path, file: str, headers: Headers, encoding: str | None, beside: NearbyDocuments
) -> list[Sheet]:
    ending = path.suffix.lower()
    if ending == ".ldb":
        raise Refusal("A packed Foundry compendium cannot be read. Export its tables as JSON.")
    data = read_bytes(str(path))
    if encoding and is_unicode(data):
        encoding = None  # a folder may hold files of both sorts
    if headers.noted:
        return [x._replace(file=file) for x in _note(data, file, headers, encoding)]
    is_document = ending == ".json" and b'"_id"' in data and not re.search(rb'"(?:results|embedded)"', data)
    if is_document or (ending == ".db" and not data.startswith(b"{")):
        return []  # some other document of Foundry's, or a database
    sheets = _tables(file_sheets(data, _wanted(headers), file, encoding, beside), headers, path.stem, file)
    # Any text, and any settings file, can be read as rows.
    return [sheet for sheet in sheets if not (sheet.skip_reason and ending in (".txt", ".json", ".db"))]


def _folder_sheets(top: Path, headers: Headers, encoding: str | None, progress: Progress) -> list[Sheet]:
    files, passed = folder.list_files(top, MARKDOWN if headers.noted else _ENDINGS)
    packs = cache(folder.pack_documents)
    sheets, rows = [], 0
    for done, file in enumerate(files):
        progress(done, len(files))
        path = top / file
        try:
            found = _in_folder(path, file, headers, encoding, partial(packs, path.parent))
        except Refusal as refusal:
            passed[file] = str(refusal)
            continue
        sheets += found
        if (rows := rows + sum(len(sheet.rows) for sheet in found)) > folder.MAX_ROWS:
            raise folder.too_large(f"{folder.MAX_ROWS:,} rows of tables")
    sheets += [Sheet("", [], file=file, fault=fault) for file, fault in sorted(passed.items())]
    if headers.noted:
        return _ready(sheets, "", "No note in the folder has front matter to read. Import a table instead.")
    return _ready(sheets, "", "The folder holds no table. Check that it is the right one.")


def read_sheets(
    source: str,
    headers: Headers,
    encoding: str | None = None,
    progress: Progress = lambda done, total: None,
) -> list[Sheet]:
    """Every table there. One with no title of its own takes its file's name."""
    path = path_from(source)
    if encoding:
        check_encoding(encoding)
    if os.path.isdir(path):  # noqa: PTH112 (Path's own raises for a name too long)
        return _folder_sheets(path, headers, encoding, progress)
    data = read_bytes(source)
    beside = cache(partial(folder.pack_documents, path.parent))
    sheets = _tables(file_sheets(data, _wanted(headers), path.name, encoding, beside), headers, path.stem)
    if headers.noted and path.name.lower().endswith(MARKDOWN):
        has_table = any(not (sheet.skip_reason or sheet.fault) for sheet in sheets)
        sheets = sheets if has_table else _note(data, path.name, headers, encoding) or sheets
    nothing = (
        "The file holds no table. Give CSV, a spreadsheet, a Markdown table or list, or a Foundry RollTable."
    )
    return _ready(sheets, path.stem, nothing)


def pasted_sheets(text: str, title: str, headers: Headers) -> list[Sheet]:
    sheets = _tables(text_sheets(text, _wanted(headers)), headers, title)
    return _ready(
        sheets, title, "The text holds no table. Paste rows from a spreadsheet, or a Markdown table."
    )
