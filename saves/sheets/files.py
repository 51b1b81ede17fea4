"""The tables in one file's text. Its format is told from its content."""

import re
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.encounters.ranges import read_range
from saves.left_out import LeftOut
from saves.sheets.csv_text import SEPARATORS, Fit, column_fit, csv_sheet
from saves.sheets.documents import document_sheets, is_json, is_yaml, json_documents, top_documents
from saves.sheets.foundry import NearbyDocuments, foundry_sheets, is_table
from saves.sheets.numbered_lines import numbered_sheets
from saves.sheets.sheet import ReadHints, Row, Sheet, too_many_rows
from saves.sheets.yaml_text import yaml_documents

MARKDOWN = (".md", ".markdown")
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how their files start
MAX_LINES = 1_100_000  # a spreadsheet may save all its rows, filled or not
LONGEST_LINE = 1_000_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in text that was copied from a terminal
_RULE = re.compile(r"(?m)^[ \t>]*+(\|[ \t]*+:?-++:?[ \t]*+\|[-:| \t]*+|:?-{3,}+:?[ \t]*+\|[-:| \t]++)$")
_SHORT_RULE = re.compile(r"(?m)(?:\A|^[^|\n]*+\n)[^|\n]*+\|.*+\n *+:?-++:? *+\|[-:| ]++$")
_HEADING = re.compile(r"(?m)\A---$|^#{1,6} [^,;\t\n]*+$")
_ITEM = re.compile(r"(?m)^[> ]*+(?:[-*+]|[0-9]++[.)]) ")
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"(?:[^"]++|"")*+"(?![^,;\t\n])')
_OTHER_FORMATS = re.compile(r"(?i)\s*+(?:<!doctype|<html|<table|<\?xml|%PDF|\{\\rtf)")


class FileContent(NamedTuple):
    sheets: list[Sheet]
    by_lines: bool = False  # the sheets' rows are numbered by the text's lines, and may not cover them all
    is_note: bool = False  # it is Markdown
    is_document: bool = False  # it is JSON or YAML
    ignored: tuple[LeftOut, ...] = ()
    unread: tuple[LeftOut, ...] = ()


def plain_lines(text: str) -> str:
    """Return the text with plain line ends, and without a terminal's colour codes."""
    return _COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _is_markdown(text: str, name: str) -> bool:
    if name.lower().endswith(MARKDOWN):
        return True
    text = _QUOTED_CELL.sub("", text)  # the notes in a CSV file may hold Markdown of their own
    if _RULE.search(text) or _SHORT_RULE.search(text):
        return True
    return bool(_HEADING.search(text) and _ITEM.search(text))


def _line_rows(text: str, hints: ReadHints) -> list[Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 2 * hints.max_rows:  # a row may take two lines
        raise too_many_rows(hints.max_rows)
    return [Row(number, [re.sub(r"^[-*•▪◦]\s+", "", line.strip())]) for number, line in lines]


def _are_sentences(text: str, fit: Fit) -> bool:
    """Return whether the text's commas are punctuation, and do not separate cells."""
    sample = text[:20_000]
    if re.search(rf'(?m)^"|[\t|]|{re.escape(fit.separator)}(?! )', sample):
        return False
    return not any(read_range(cell.strip()) for cell in re.split(r"[,;\n]", sample))


def _plain_text(text: str, hints: ReadHints, is_note: bool) -> FileContent:
    first_cells = re.split(f"[{SEPARATORS}]", text.lstrip().partition("\n")[0][:2_000])
    if is_note and not (len(first_cells) > 1 and any(map(hints.is_known, first_cells))):
        return FileContent([], True, is_note)
    fit = column_fit(text, hints)
    if is_note and not (fit.known and fit.even * 2 > fit.rows):
        return FileContent([], True, is_note)
    in_columns = fit.known > 1 or (fit.even == fit.rows and (fit.known or fit.separator in "\t|"))
    if hints.rolled and not in_columns:
        rows = _line_rows(text, hints)
        # Text from a book may have one tab after each roll. More tabs mean columns.
        if not re.search(r"\t[^\t\n]*\t", text[:20_000]) and (sheets := numbered_sheets(rows)):
            return FileContent(sheets, by_lines=True)
        if _are_sentences(text, fit):
            return FileContent([Sheet("", rows)], by_lines=True)
    return FileContent([csv_sheet(text, fit.separator, hints)])


def _documents(text: str, hints: ReadHints, nearby: NearbyDocuments) -> FileContent:
    from_json = is_json(text)
    values = json_documents(text, hints.max_rows) if from_json else yaml_documents(text)
    documents = top_documents(values)
    if any(is_table(x) and (from_json or "formula" in x) for x in documents):
        sheets, ignored = foundry_sheets(documents, nearby, hints.max_rows)
    else:
        sheets, ignored = document_sheets(values, hints, as_records=not (from_json or hints.rolled))
    return FileContent(sheets, is_document=True, ignored=tuple(ignored))


def read_text(text: str, hints: ReadHints, name: str = "", nearby: NearbyDocuments = dict) -> FileContent:
    """Return the tables in text that `plain_lines` has cleaned. `name` is its file's, if it has one."""
    if is_json(text) or is_yaml(text, name):
        return _documents(text, hints, nearby)
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"The file has more than {MAX_LINES:,} lines. Split it, and import each part.")
    if max(map(len, text.split("\n"))) > LONGEST_LINE:
        raise Refusal(f"The file has a line of more than {LONGEST_LINE:,} characters. Break it into rows.")
    is_note = _is_markdown(text, name)
    if is_note and (hints.rolled or "|" in text):
        from saves.sheets.markdown import markdown_sheets

        sheets, unread = markdown_sheets(text, hints)
        if sheets or unread:
            return FileContent(sheets, True, is_note, unread=tuple(unread))
    elif not is_note and _OTHER_FORMATS.match(text):
        raise Refusal("HTML, XML, PDF and RTF are not read. Copy the table into a text file, or export JSON.")
    return _plain_text(text, hints, is_note)
