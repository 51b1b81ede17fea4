"""Reading a file, a folder or pasted text into sheets."""

import os
import re
from collections.abc import Callable
from functools import cache, partial
from itertools import dropwhile
from pathlib import Path, PurePath

from rules.base.refusal import Advice, Refusal
from rules.base.text import one_line
from saves.codepages import check_encoding, decoded, is_unicode
from saves.imports.choosing import nothing_read, reason_to_skip
from saves.imports.headers import Headers
from saves.imports.kinds import is_known
from saves.imports.notes import MarkdownNote, record_sheets, yaml_records
from saves.imports.stacked import split_stacked
from saves.left_out import LeftOut
from saves.locations import path_from
from saves.sheets import folder
from saves.sheets.exported_vault import VaultList, export_state, read_vault_list, without_generated_text
from saves.sheets.files import MARKDOWN, WORKBOOKS, plain_lines, read_text
from saves.sheets.foundry import NearbyDocuments
from saves.sheets.links import resolve_links
from saves.sheets.sheet import MAX_NOTE_LINES, SPARE_ROWS, Progress, ReadHints, Sheet, Source, too_many_rows
from saves.textfile import read_bytes, unfenced

# Takes the note, its file's name, the kind, the note's tables, and whether it is in a folder.
RecordFinder = Callable[[MarkdownNote, str, Headers, list[Sheet], bool], list[Sheet]]
_SHEET_ENDINGS = (*MARKDOWN, ".csv", ".tsv", ".xlsx", ".xls", ".ods")
# Almost any file of these types can be read as rows, so they count only where they suit the kind.
_OTHER_ENDINGS = (".txt", ".json", ".db", ".yaml", ".yml")
_PASTED = "pasted text"
_TEMPLATES = re.compile(r"(?i)(?:^|/)[\W\d_z]*templates?/")  # a folder, which may be numbered
_HAS_WORDS = re.compile(r"(?!\s*\^[\w-]+\s*$).*?[^\W_]")


class _GeneratedNote(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "It is a report from an exported vault. To import such records, export them as a sheet."
        )


def _vault_list(folder: Path) -> VaultList | None:
    try:
        return read_vault_list(folder)
    except OSError:  # the folder above the one that is imported may belong to someone else
        return None


def _vault_around(section: Path) -> tuple[VaultList | None, str]:
    """Return the list of the exported vault that holds this folder, if one does, and the folder's name."""
    section = Path(os.path.normpath(section.absolute()))
    return _vault_list(section.parent), section.name


class SourceReader:
    """Reads one source for one kind of import."""

    def __init__(
        self, headers: Headers, encoding: str | None = None, find_records: RecordFinder = record_sheets
    ) -> None:
        if encoding:
            check_encoding(encoding)
        self._headers, self._encoding, self._find_records = headers, encoding, find_records
        self._hints = ReadHints(
            lambda text: is_known(text) or headers.knows(text), headers.rolled, headers.max_rows, headers.key
        )
        self._source = Source()
        self._vault_around = cache(_vault_around)

    def _tables(self, sheets: list[Sheet], title: str, file: str) -> list[Sheet]:
        """Return the sheets with titles, split where they are stacked, and marked if they do not suit."""
        headers = self._headers
        sheets = [sheet._replace(title=sheet.title or title, file=file) for sheet in sheets if sheet.rows]
        if sum(len(sheet.rows) - 1 for sheet in sheets) > headers.max_rows + SPARE_ROWS:
            raise too_many_rows(headers.max_rows)
        sheets = [part for sheet in sheets for part in split_stacked(headers, sheet)]
        sheets = [x._replace(skip_reason=x.skip_reason or reason_to_skip(headers, x)) for x in sheets]
        if all(sheet.skip_reason or sheet.shape == "list" for sheet in sheets):
            # In a note with no other table, a list under a heading is one.
            return [
                x._replace(skip_reason="") if x.shape == "list" and x.anchors and not x.is_guess else x
                for x in sheets
            ]
        return sheets

    def _has_header(self, table: Sheet) -> bool:
        """Return whether plain text is surely rows. Lines that start with # above them are then comments."""
        headers, top = self._headers, table.rows[:50]
        if any(len(headers.guess(row.cells)) > 1 for row in top):
            return True
        rows = list(dropwhile(lambda row: row.cells[0].startswith("#"), top))
        has_headings = any(re.match("#+ ", row.cells[0]) for row in rows)
        return bool(rows) and not has_headings and headers.key in headers.guess(rows[0].cells)

    def _with_records(
        self, text: str, is_note: bool, name: str, file: str, tables: list[Sheet]
    ) -> list[Sheet]:
        """Return a text's records, with the tables that are not inside them."""
        if not is_note and (any(map(self._has_header, tables)) or text.count("\n") > MAX_NOTE_LINES):
            return tables
        found = self._find_records(
            MarkdownNote(text), name, self._headers, tables if is_note else [], bool(file)
        )
        records = [x._replace(title=x.title or PurePath(name).stem or _PASTED, file=file) for x in found]
        if not is_note:  # plain text is rows, unless it has sections
            return [sheet for sheet in records if sheet.shape == "records"] or tables
        taken = set().union(*(sheet.all_lines() for sheet in records if not sheet.skip_reason))
        outside = [table for table in tables if not table.all_lines() <= taken]
        if any(not table.skip_reason for table in outside):
            others = [
                x._replace(skip_reason="its sections", is_guess=True) for x in records if x.shape != "note"
            ]
            return [*tables, *others]
        return records if taken or file else [*tables, *records]

    def _add_text(self, text: str, name: str, file: str = "", nearby: NearbyDocuments = dict) -> list[Sheet]:
        text = plain_lines(text if "```statblock" in text else unfenced(text))
        if file and self._headers.signs and name.lower().endswith(MARKDOWN) and text.startswith("---"):
            # Most notes of a vault are one record each, and parsing their tables would double the time.
            found = self._find_records(MarkdownNote(text), name, self._headers, [], True)
            if found and found[0].shape == "note" and not found[0].skip_reason:
                return [found[0]._replace(file=file)]
        content = read_text(text, self._hints, name, nearby)
        sheets = self._tables(content.sheets, PurePath(name).stem or _PASTED, file)
        if content.is_document:
            sheets = [yaml_records(x, self._headers, name) if x.has_records else x for x in sheets]
        elif self._headers.signs:
            sheets = self._with_records(text, content.is_note, name, file, sheets)
        source = self._source
        if content.by_lines or any(sheet.rows[0].last for sheet in sheets):
            lines = enumerate(text.split("\n"), 1)
            source.lines[file] = {n: line.strip()[:60] for n, line in lines if _HAS_WORDS.match(line)}
        source.ignored += [LeftOut(source.where(file, x), why) for x, why in content.ignored if sheets]
        if not any(sheet.has_records for sheet in sheets):
            source.unread += [LeftOut(source.where(file, place), why) for place, why in content.unread]
        return sheets

    def _read_file(self, path: Path, file: str, nearby: NearbyDocuments) -> list[Sheet]:
        data, encoding = read_bytes(str(path)), self._encoding
        if data.startswith(WORKBOOKS):
            from saves.sheets.workbook import workbook_sheets

            return self._tables(workbook_sheets(data, self._headers.max_rows), path.stem, file)
        if file and path.suffix.lower() == ".db" and not data.startswith(b"{"):
            return []  # a database
        is_foundrys = file and self._headers.rolled and b'"_id"' in data
        if is_foundrys and not re.search(rb'"(?:results|embedded)"', data):
            return []  # another document of Foundry's, such as a result that is read with its table
        if file and encoding and is_unicode(data):
            encoding = None  # a folder may hold files of both sorts
        text, remarks = decoded(data, encoding)
        vault, section = self._vault_around(path.parent)
        if exported := export_state(vault, f"{section}/{path.name}", data):
            if section != "Topics":
                raise _GeneratedNote
            text = without_generated_text(text)
        sheets = self._add_text(text, path.name, file, nearby)
        return [x._replace(remarks=(*remarks, *x.remarks), exported=exported) for x in sheets]

    def _read_folder(self, top: Path, progress: Progress) -> list[Sheet]:
        source = self._source
        files, source.unread, source.ignored = folder.list_files(
            top, (*_SHEET_ENDINGS, *_OTHER_ENDINGS, ".ldb")
        )
        packs = cache(folder.pack_documents)
        sheets, rows = [], 0
        for done, file in enumerate(files):
            progress(done, len(files))
            path = top / file
            try:
                if file.lower().endswith(".ldb"):
                    raise Refusal("A packed Foundry compendium cannot be read. Export its tables as JSON.")
                found = self._read_file(path, file, partial(packs, path.parent))
                if _TEMPLATES.search(file):
                    found = [x._replace(skip_reason="a template", is_guess=True) for x in found]
            except _GeneratedNote as reason:
                source.ignored.append(LeftOut(file, str(reason)))
                continue
            except Refusal as refusal:
                source.unread.append(LeftOut(file, Advice(one_line(str(refusal)), refusal.field)))
                continue
            if file.lower().endswith(_OTHER_ENDINGS) and all(sheet.skip_reason for sheet in found):
                found = []
            if not found:
                source.ignored.append(LeftOut(file, "It holds no table or record of this kind."))
            sheets += found
            if (rows := rows + sum(len(sheet.rows) for sheet in found)) > folder.MAX_ROWS:
                raise folder.too_large(f"{folder.MAX_ROWS:,} rows of tables")
        return sheets

    def _finished(self, sheets: list[Sheet], nothing: str) -> Source:
        if not sheets:
            raise nothing_read(nothing, self._source.unread)
        self._source.sheets = resolve_links(sheets, PurePath(self._source.name).stem)
        return self._source

    def read(self, path_text: str, progress: Progress = lambda done, total: None) -> Source:
        """Read a file or a folder. A sheet with no title of its own takes its file's name."""
        path = path_from(path_text)
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises for a name too long)
            sheets = self._read_folder(path, progress)
            if not sheets and (_vault_list(path) or _vault_around(path)[0]):
                raise _GeneratedNote
            return self._finished(
                sheets, "The folder holds no table or note. Check that it is the right one."
            )
        self._source.name = one_line(path.name)
        sheets = self._read_file(path, "", cache(partial(folder.pack_documents, path.parent)))
        return self._finished(
            sheets, "The file holds no table. Give CSV, a spreadsheet, Markdown, YAML or JSON."
        )

    def read_text(self, text: str, name: str = "") -> Source:
        """Read pasted text, or the text of the file with this name."""
        self._source.name = one_line(name) or _PASTED
        sheets = self._add_text(text, name)
        return self._finished(sheets, "The text holds no table. Give rows from a spreadsheet, or Markdown.")
