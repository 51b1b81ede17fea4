"""The tables in one file. Its format is told from its content."""

import re

from rules.base.refusal import Refusal
from rules.encounters.ranges import read_range
from saves.codepages import decoded
from saves.sheets.csv_text import Fit, best_separator, csv_sheet
from saves.sheets.documents import is_json, json_documents, rows_sheet, unwrapped
from saves.sheets.foundry import NearbyDocuments, foundry_sheets, is_table
from saves.sheets.numbered_lines import numbered_sheets
from saves.sheets.sheet import ReadHints, Row, Sheet, too_many_rows
from saves.textfile import unfenced

MARKDOWN = (".md", ".markdown")
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how their files start
MAX_LINES = 1_100_000  # a spreadsheet may save all its rows, filled or not
LONGEST_LINE = 1_000_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # as text copied from a terminal has
_RULE = re.compile(r"(?m)^[ \t>]*+(\|[ \t]*+:?-++:?[ \t]*+\|[-:| \t]*+|:?-{3,}+:?[ \t]*+\|[-:| \t]++)$")
_SHORT_RULE = re.compile(r"(?m)(?:\A|^[^|\n]*+\n)[^|\n]*+\|.*+\n *+:?-++:? *+\|[-:| ]++$")
_HEADING = re.compile(r"(?m)\A---$|^#{1,6} [^,;\t\n]*+$")
_ITEM = re.compile(r"(?m)^[> ]*+(?:[-*+]|[0-9]++[.)]) ")
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"(?:[^"]++|"")*+"(?![^,;\t\n])')
_OTHER_FORMATS = re.compile(
    r"(?i)\A\s*+(?:<!doctype|<html|<table|<\?xml|%PDF|\{\\rtf)|^_key: .?!tables", re.M
)


def _is_markdown(text: str, name: str) -> bool:
    if name.lower().endswith(MARKDOWN):
        return True
    text = _QUOTED_CELL.sub("", text)  # the notes in a CSV file may hold Markdown of their own
    return bool(
        _RULE.search(text) or _SHORT_RULE.search(text) or (_HEADING.search(text) and _ITEM.search(text))
    )


def _lines(text: str, hints: ReadHints) -> list[Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 2 * hints.max_rows:  # a row may take two lines
        raise too_many_rows(hints.max_rows)
    return [Row(number, [re.sub(r"^[-*•▪◦]\s+", "", line.strip())]) for number, line in lines]


def _are_sentences(text: str, fit: Fit) -> bool:
    """Whether its commas are punctuation."""
    sample = text[:20_000]
    if re.search(rf'(?m)^"|[\t|]|{re.escape(fit.separator)}(?! )', sample):
        return False
    return not any(read_range(cell.strip()) for cell in re.split(r"[,;\n]", sample))


def _plain_text(text: str, hints: ReadHints, in_note: bool) -> list[Sheet]:
    lines = re.sub(r"\r\n?", "\n", text)
    fit = best_separator(text, hints)
    if in_note and not (fit.known and fit.even * 2 > fit.rows):
        return []
    in_columns = fit.known > 1 or (fit.even == fit.rows and (fit.known or fit.separator in "\t|"))
    if hints.rolled and not in_columns:
        rows = _lines(lines, hints)
        # A tab after each roll is a book's doing, unless there are more.
        if not re.search(r"\t[^\t\n]*\t", lines[:20_000]) and (sheets := numbered_sheets(rows)):
            return sheets
        if _are_sentences(lines, fit):
            return [Sheet("", rows)]
    return [csv_sheet(text, fit.separator, hints)]


def text_sheets(text: str, hints: ReadHints, name: str = "", beside: NearbyDocuments = dict) -> list[Sheet]:
    if is_json(text := unfenced(text)):
        documents = unwrapped(json_documents(text, hints.max_rows))
        if any(map(is_table, documents)):
            return foundry_sheets(documents, beside, hints.max_rows)
        return [rows_sheet(documents, hints.max_rows)]
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(f"The file has more than {MAX_LINES:,} lines. Split it, and import each part.")
    text = _COLOUR.sub("", text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    if max(map(len, lines.split("\n"))) > LONGEST_LINE:
        raise Refusal(f"The file has a line of more than {LONGEST_LINE:,} characters. Break it into rows.")
    in_note = _is_markdown(lines, name)
    if in_note:
        from saves.sheets.markdown import markdown_sheets

        if sheets := markdown_sheets(lines, hints):
            return sheets
    elif _OTHER_FORMATS.search(lines):
        raise Refusal(
            "HTML, XML, PDF, RTF and YAML are not read. Copy the table into a text file, or export JSON."
        )
    return _plain_text(text, hints, in_note)


def file_sheets(
    data: bytes,
    hints: ReadHints,
    name: str = "",
    encoding: str | None = None,
    beside: NearbyDocuments = dict,
) -> list[Sheet]:
    if data.startswith(WORKBOOKS):
        from saves.sheets.workbook import workbook_sheets

        return workbook_sheets(data, hints.max_rows)
    text, remarks = decoded(data, encoding)
    return [x._replace(remarks=(*remarks, *x.remarks)) for x in text_sheets(text, hints, name, beside)]
