"""The tables in a file, or in pasted text."""

from pathlib import PurePath

from rules.base import limits
from rules.base.refusal import Refusal
from saves.imports.kinds import is_known
from saves.sheets.files import file_sheets, text_sheets
from saves.sheets.sheet import SPARE_ROWS, Sheet, too_many_rows
from saves.textfile import read_bytes


def _titled(sheets: list[Sheet], title: str) -> list[Sheet]:
    if not (sheets := [each for each in sheets if each.rows]):
        raise Refusal(
            "The file holds no table. Give CSV, TSV, xlsx, a Markdown table or a Foundry RollTable."
        )
    if sum(len(each.rows) - 1 for each in sheets) > limits.FILE_ROWS + SPARE_ROWS:
        raise too_many_rows()
    return [Sheet(each.title or title, each.rows) for each in sheets]


def read_sheets(source: str) -> list[Sheet]:
    """Every table in the file. One with no title of its own takes the file's name."""
    return _titled(file_sheets(read_bytes(source), is_known), PurePath(source).stem)


def pasted_sheets(text: str, title: str = "Pasted") -> list[Sheet]:
    return _titled(text_sheets(text, is_known), title)
