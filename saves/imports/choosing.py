"""Which of the sheets in a file or a folder are imported."""

import re
from collections.abc import Sequence

from rules.base.refusal import Refusal
from rules.base.text import name_key, one_line, plural
from saves.imports.header_row import column_cells, header_index
from saves.imports.headers import Headers, header_key
from saves.imports.rolls import are_consecutive
from saves.left_out import LeftOut
from saves.sheets.sheet import Sheet, Source

_MAX_LISTED = 60  # of one file's sheets
_ABOUT_THE_FILE = re.compile(
    r"(?i)[\W\d]*(?:(?:read[ _-]?me|instructions?|how to|about|start here)\b.*|intro(?:duction)?|notes?|help"
    r"|info|credits?|licen[cs]e|change ?log|contents|index|cover)\W*"
)


class MustChoose(Refusal):
    """Lists the sheets, for the GM to choose among."""

    def __init__(self, source: Source, cause: str = "") -> None:
        sheets, in_folder = source.sheets, bool(source.sheets[0].file)
        lines = [_label(sheet) for sheet in sheets]
        if not in_folder and len(lines) > _MAX_LISTED:
            lines[_MAX_LISTED:] = [f"and {len(lines) - _MAX_LISTED:,} more"]
        lines += [f"Not read: {where}: {why}" for where, why in source.unread]
        if any(not sheet.skip_reason for sheet in sheets):
            held = "several tables. Choose by number, as in 2 or 1,3,5-8, or take all"
            field = "table NUMBER, table all"
        else:
            held = "nothing that is clearly right. To take any of these, choose by number, as in 1 or 1-8"
            field = "table NUMBER"
        super().__init__(
            f"{cause}The {'folder' if in_folder else 'file'} holds {held}:\n  " + "\n  ".join(lines),
            field=field,
        )


def nothing_read(text: str, faults: list[LeftOut]) -> Refusal:
    """Return the refusal for a source that gave nothing, with the first few causes."""
    fields = dict.fromkeys(filter(None, (getattr(why, "field", "") for _, why in faults[:5])))
    return Refusal(
        " ".join([text, *(f"{where}: {why}" for where, why in faults[:5])]), field=", ".join(fields)
    )


def _label(sheet: Sheet) -> str:
    about = ", ".join(
        filter(None, (plural(len(sheet.rows), "record" if sheet.has_records else "line"), sheet.skip_reason))
    )
    return one_line(f"{sheet.number} {sheet.title[:60]} ({about}){f' in {sheet.file}' if sheet.file else ''}")


def reason_to_skip(headers: Headers, sheet: Sheet) -> str:
    """Return why the sheet seems to be of another kind, if it does."""
    if sheet.has_records:
        return ""
    if len(sheet.rows) < 2 and not headers.rolled:
        return "no rows"
    place = header_index(headers, sheet)
    header = [] if place is None else sheet.rows[place].cells
    columns = headers.guess(header)
    if not headers.rolled:
        return "" if headers.key in columns else f"no {headers.key} column"
    if "roll" in columns or "weight" in columns or any(anchor[:1] == "^" for anchor in sheet.anchors):
        return ""
    for each in range(min(len(sheet.rows[-1].cells), 20)):
        if are_consecutive(column_cells(sheet.rows[:200], each)):
            return ""
    if "encounter" not in columns and _ABOUT_THE_FILE.fullmatch(sheet.title):
        return "no rolls"
    if not sheet.file:
        return "" if "encounter" in columns or (place is None and len(sheet.rows) > 1) else "no rolls"
    # A folder holds tables of every sort, so a column of names is not enough.
    words = [*map(header_key, header), name_key(sheet.title)]
    return "" if any(re.search("encounter|^result$", word) for word in words) else "no rolls"


def default_sheets(sheets: list[Sheet]) -> list[Sheet]:
    """Return the sheets that `all` stands for: those that suit the kind, or else the next best."""
    suited = [sheet for sheet in sheets if not sheet.skip_reason]
    # Beside notes, a folder's tables mostly index or quote them.
    suited = [sheet for sheet in suited if sheet.file and sheet.has_records] or suited
    possible = [sheet for sheet in sheets if not sheet.is_guess and sheet.skip_reason != "hidden"]
    return suited or [sheet for sheet in possible if sheet.shape == "note" or not sheet.file]


def _numbers(wanted: str, count: int) -> list[int]:
    parts = [re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", part) for part in re.split(r"[, ]+", wanted)]
    spans = [(int(part[1]), int(part[2] or part[1])) for part in parts if part]
    if len(spans) < len(parts) or not all(1 <= low <= high <= count for low, high in spans):
        return []
    return [number for low, high in set(spans) for number in range(low, high + 1)]


def _chosen(sheets: list[Sheet], wanted: str) -> list[Sheet]:
    if wanted == "all":
        return default_sheets(sheets)
    if numbers := _numbers(wanted, len(sheets)):
        return [sheets[number - 1] for number in numbers]
    titled = [sheet for sheet in sheets if name_key(sheet.title) == wanted]
    if len(titled) > 1:
        titled = [sheet for sheet in titled if sheet.shape != "list" and not sheet.is_guess]
    if len(titled) == 1:
        return titled
    in_file = [sheet for sheet in sheets if sheet.file and name_key(sheet.file) == wanted]
    return in_file if len(in_file) == 1 else default_sheets(in_file)


def pick_sheets(source: Source, choices: Sequence[str] = ()) -> list[Sheet]:
    """Return the sheets to import. Each choice is numbers, a title, a file in the folder, or `all`."""
    sheets = source.sheets
    if len(sheets) == 1 and not (sheets[0].file or sheets[0].is_guess):
        return sheets
    if not any(choices):
        usual = default_sheets(sheets)
        if usual and usual[0].file and usual[0].has_records:
            return usual
        if len(usual) == 1:
            return usual
        raise MustChoose(source)
    picked = set()
    for wanted in choices:
        if not (found := _chosen(sheets, name_key(wanted))):
            raise MustChoose(source, f"“{one_line(wanted[:60])}” matches no table. ")
        picked |= {sheet.number for sheet in found}
    return [sheet for sheet in sheets if sheet.number in picked]
