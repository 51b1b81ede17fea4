"""Text with a separator between cells: a comma, semicolon, tab or pipe."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from saves.cells import unescape_formula
from saves.sheets.sheet import MAX_CELLS, ReadHints, Sheet, filled_rows, too_many_cells, trim_columns

SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 20_000


class Fit(NamedTuple):
    """How well a text divides into columns."""

    separator: str
    known: int  # the most known headers in one row
    even: int  # its rows of equal width
    rows: int


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(limits.FILE_BYTES)
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _separator(sample: str) -> str:
    from clevercsv import Detector  # late: it is slow to import

    dialect = Detector().detect(sample, delimiters=list(SEPARATORS))
    return (dialect and dialect.delimiter) or ","


def column_fit(text: str, hints: ReadHints) -> Fit:
    """Return the text's separator, and how much like a table its first rows are."""
    separator = _separator(text[:_SAMPLE_CHARACTERS])
    rows = list(islice(filter(None, _rows(text[:100_000], separator, strict=False)), _SAMPLE_ROWS))
    wide = [row for row in rows if len(row) > 1]
    known = max((sum(map(hints.is_known, row[:200])) for row in wide), default=0)
    return Fit(separator, known, max(Counter(map(len, wide)).values(), default=0), len(rows))


def _requoted(text: str, separator: str) -> str:
    """Put quotation marks round each cell that only starts with a quoted word."""
    edge = re.escape(separator) + r"\r\n"
    cell = re.compile(rf'(?<![^{edge}]) ?(?:("(?:[^"]++|"")*+") *+(?![^{edge}])|("[^"\r\n]*+"[^{edge}]++))')
    return cell.sub(lambda found: found[1] or '"{}"'.format(found[2].replace('"', '""')), text)


def _numbered(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(_rows(text, separator), 1):
            if any(cells):
                yield number, [unescape_formula(cell.strip()) for cell in trim_columns(number, cells)]
    except csv.Error as error:
        raise csv.Error(f"Row {number + 1} cannot be read ({error})") from None


def csv_sheet(text: str, separator: str, hints: ReadHints) -> Sheet:
    """Read CSV text. If its quotation marks are wrong, it is requoted and read again."""
    if text.count(separator) > MAX_CELLS:
        raise too_many_cells()
    try:
        return Sheet("", filled_rows(_numbered(text, separator), hints.max_rows))
    except csv.Error:
        text = _requoted(text, separator)
    try:
        return Sheet("", filled_rows(_numbered(text, separator), hints.max_rows))
    except csv.Error as error:
        raise Refusal(f"{error}. Check its quotation marks.") from None
