"""Which columns make an encounter table: one list, or a column of rolls or of results for each biome."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from rules.base.refusal import Advice, Refusal
from rules.base.text import first_few, name_key
from saves import cells
from saves.imports.header_row import column_cells
from saves.imports.headers import header_key
from saves.imports.layout import SheetLayout
from saves.imports.report import ImportReport
from saves.imports.reshaping import join_roll_columns
from saves.imports.rolls import are_consecutive, dice_in, dice_named, holds_rolls, read_rolls, read_weight

_STATISTICS = {"id", "#", "cr", "hd", "hp", "ac", "xp", "level", "page"}
_NUMBERING = {"#", "no", "no.", "nr", "nr.", "n°", "№", "num", "number"}
_SECRET = re.compile(r"\b(?:note|comment|remark|secret|spoiler|truth|hidden|gm|dm|referee|keeper)s?\b")
_PLACES = ("region", "area", "zone", "location")
# Such a column says something of the result beside it, and is no table of its own.
_CATEGORY = re.compile(r"(?:encounter )?(?:type|category|kind|difficulty|danger|threat)(?: level)?")
_DETAIL = re.compile(r"effect|outcome|consequence|price|cost|value")
_SAMPLE = 300
_HIGHEST_ROLLS = (4, 6, 8, 10, 12, 18, 20, 66, 100)


class ColumnPair(NamedTuple):
    """The two columns that make one table."""

    name: str
    roll: int | None
    text: int


def _cells(layout: SheetLayout, place: int) -> list[str]:
    return [text for text in column_cells(layout.rows[:_SAMPLE], place) if not cells.blank(text)]


def _secret_columns(layout: SheetLayout) -> list[int]:
    if "notes" in layout.named and "notes" not in layout.columns:
        return []
    free = (place for place in range(len(layout.header)) if place not in layout.columns.values())
    return [place for place in free if _SECRET.search(name_key(layout.header[place][:100]))]


def _free(layout: SheetLayout) -> list[int]:
    taken = set(layout.columns.values())
    free = [p for p, text in enumerate(layout.header) if p not in taken and name_key(text) not in _STATISTICS]
    return [p for p in free if not _SECRET.search(name_key(layout.header[p][:100])) and _cells(layout, p)]


def _rise(found: list[str]) -> bool:
    rolls = [read_rolls(text) for text in found]
    return all(rolls) and all(earlier[0][0] < later[0][0] for earlier, later in pairwise(rolls))


def _are_rolls(found: list[str]) -> bool:
    """Return whether numbers are rolls, and not a statistic such as morale or the 2-12 that appear."""
    spans = sorted(span for text in found for span in read_rolls(text))
    if len(spans) < max(len(found), 2) or are_consecutive(found):
        return True
    if all(map(str.isdecimal, found)):
        return _rise(found) and spans[-1][1] in _HIGHEST_ROLLS
    overlaps = sum(later[0] <= earlier[1] for earlier, later in pairwise(spans))
    return _rise(found) or overlaps * 2 < len(spans) - 1


def _roll_columns(layout: SheetLayout, free: list[int]) -> list[int]:
    numbers = {p: found for p in free if holds_rolls(found := _cells(layout, p))}
    grouped = "table" in layout.columns  # the rolls of its tables overlap
    return [
        place
        for place, found in numbers.items()
        if dice_named(layout.header[place])
        or _are_rolls(list(dict.fromkeys(found)) if grouped else found)
        or (grouped and any(low != high for text in found for low, high in read_rolls(text)))
    ]


def _repeats(layout: SheetLayout, place: int) -> bool:
    """Return whether the column repeats its values as a column of categories does."""
    found = _cells(layout, place)
    return len(set(found)) * 3 <= len(found) * 2


def _is_category(layout: SheetLayout, place: int) -> bool:
    """Return whether the column classes the results. A Type that differs in every row is a table."""
    header = header_key(layout.header[place])
    return bool(_CATEGORY.fullmatch(header)) and (header.startswith("encounter") or _repeats(layout, place))


def _is_detail(layout: SheetLayout, place: int) -> bool:
    """Return whether the column details the results. An Effect of a word or two is a table."""
    said = (re.search("[0-9]", text) or text.count(" ") > 1 for text in _cells(layout, place))
    return bool(_DETAIL.fullmatch(header_key(layout.header[place]))) and any(said)


def _numbering(layout: SheetLayout) -> int | None:
    """Return the column, headed # or the like, that holds the rolls."""
    for place, text in enumerate(layout.header):
        if name_key(text) not in _NUMBERING or not holds_rolls(found := _cells(layout, place)):
            continue
        if not (spans := sorted(span for cell in found for span in read_rolls(cell))) or spans[0][0] > 11:
            continue
        first = place == 0 and name_key(text) != "number"
        groups = column_cells(layout.rows, layout.columns["table"]) if "table" in layout.columns else []
        if len(set(groups)) < len(groups) or "weight" in layout.columns:
            if first and any(low != high for low, high in spans):  # single numbers only count its rows
                return place
        elif are_consecutive(found) or (first and _rise(found)):
            return place
    return None


def _are_shares(found: list[str]) -> bool:
    """Return whether the cells are chances that add up to 100% or to 1. Rolls would end at 100."""
    weights = [weight for text in found if (weight := read_weight(text)) is not None]
    total = sum(weights)
    has_fractions = any(weight.denominator > 1 for weight in weights)
    return len(weights) == len(found) > 1 and (total == 100 or has_fractions)


def _with_rolls(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    columns = dict(layout.columns)
    if "roll" in layout.named:
        return layout
    if "roll" in columns:
        place = columns["roll"]
        found, header = _cells(layout, place), layout.header[place]
        if "%" in header and _are_shares(found) and not dice_in(header):
            columns["weight"] = columns.pop("roll")
            report.add_warning("The numbers add up to 100, and are taken as chances: column {}.", header)
        elif not any(holds_rolls([text]) for text in found):
            if found and not any(_cells(layout, p) for p in range(len(layout.header)) if p != place):
                columns = {"encounter": place}
            elif not found:
                del columns["roll"]
            elif layout.is_guess("roll") and not dice_in(header):
                del columns["roll"]
                report.skip_column(layout, place, "It does not hold rolls.")
    layout = layout._replace(columns=columns)
    if "roll" not in columns and (numbers := _numbering(layout)) is not None:
        others = [p for p in _roll_columns(layout, _free(layout)) if p != numbers and layout.header[p]]
        if not any(are_consecutive(_cells(layout, p)) for p in others):
            columns = {field: p for field, p in columns.items() if p != numbers} | {"roll": numbers}
    return layout._replace(columns=columns)


def _with_results(layout: SheetLayout) -> SheetLayout:
    """Choose the column of results. Details or Terrain will do where there is no other."""
    columns = dict(layout.columns)
    words = [p for p in _free(layout) if not holds_rolls(_cells(layout, p)) and not dice_in(layout.header[p])]
    text = columns.get("encounter")
    unsure = "roll" not in columns and not layout.named
    if text is not None and words and unsure and are_consecutive(_cells(layout, text)):
        columns["roll"] = columns.pop("encounter")  # the Result of the dice
    elif text is None and not words:
        spare = (field for field in ("table", "notes", "number") if field in columns.keys() - layout.named)
        if field := next(spare, None):
            columns["encounter"] = columns.pop(field)
    elif text is not None and header_key(layout.header[text]) == "description" and not layout.named:
        before = [p for p in words if p < text and layout.header[p]]
        before = [
            p
            for p in before
            if not (_CATEGORY.fullmatch(header_key(layout.header[p])) or _repeats(layout, p))
        ]
        if len(before) == 1 and "notes" not in columns:
            columns |= {"encounter": before[0], "notes": text}
    elif text is None and len(words) > 1 and not layout.named:
        details = [p for p in words[1:] if _is_detail(layout, p)]
        results = [p for p in words if p not in details and not _is_category(layout, p)]
        if len(results) == 1:
            columns["encounter"] = results[0]
            columns.setdefault("notes", next(p for p in (*details, *words) if p != results[0]))
    return layout._replace(columns=columns)


def _with_counts(layout: SheetLayout) -> SheetLayout:
    """Take dice under # or No. as the number that are met."""
    if "number" in layout.columns or "number" in layout.named:
        return layout
    for place, text in enumerate(layout.header):
        counts = name_key(text) in _NUMBERING and any(map(dice_in, _cells(layout, place)))
        if counts and place not in layout.columns.values():
            return layout._replace(columns=layout.columns | {"number": place})
    return layout


def _with_places(layout: SheetLayout) -> SheetLayout:
    """Take a Region column as the tables' names if the rolls restart, or the chances total 100, in each."""
    if "table" in layout.columns or "table" in layout.named:
        return layout
    for place in _free(layout):
        if header_key(layout.header[place]) not in _PLACES:
            continue
        field = "roll" if "roll" in layout.columns else "weight"
        groups: dict[str, list[str]] = defaultdict(list)
        name = ""
        for row in layout.rows:
            name = row.cells[place] or name
            groups[name].append(layout.cell(row, field))
        firsts = [rolls[0][0] for found in groups.values() if (rolls := read_rolls(found[0]))]
        restart = field == "roll" and len(set(firsts)) < len(firsts)
        if len(groups) > 1 and (restart or sum(map(_are_shares, groups.values())) * 2 > len(groups)):
            return layout._replace(columns=layout.columns | {"table": place})
    return layout


def _with_groups(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    """Drop a Terrain column as the tables' names if the rolls run on from one terrain to the next."""
    if not ({"table", "roll"} <= layout.columns.keys() and layout.is_guess("table")):
        return layout
    starts = [tuple(low for low, _ in read_rolls(layout.cell(row, "roll"))[:1]) for row in layout.rows]
    if len({layout.cell(row, "table") for row in layout.rows} - {""}) < 2 or len(set(starts)) < len(starts):
        return layout
    report.skip_column(layout, layout.columns["table"], "The rolls run on through it as one table.")
    return layout._replace(columns={field: p for field, p in layout.columns.items() if field != "table"})


def refine_columns(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    """Return the layout with the guesses from its header checked against what the columns hold."""
    layout = _with_places(_with_counts(_with_rolls(join_roll_columns(layout), report)))
    return _with_groups(_with_results(layout), report)


def _halves(layout: SheetLayout, roll: int, text: int, free: list[int]) -> list[ColumnPair]:
    """Return the parts of a table that is printed side by side. If their rolls overlap, each is a table."""
    header, pairs = layout.header, [ColumnPair("", roll, text)]
    firsts = {read_rolls(cell) for cell in _cells(layout, roll)}
    for place in range(max(roll, text) + 1, len(header)):
        beside = place + text - roll
        alike = dice_in(header[place]) or header[place] in (header[roll], "")
        if not (alike and beside in free and holds_rolls(found := _cells(layout, place))):
            continue
        runs_on = firsts.isdisjoint(map(read_rolls, found))
        if runs_on and (header[beside] in (header[text], "") or header[place] == header[roll]):
            pairs.append(ColumnPair("", place, beside))
        elif header[place]:
            name = (
                f"{layout.title[:100]} {len(pairs) + 1}" if header[beside] == header[text] else header[beside]
            )
            pairs.append(ColumnPair(name, place, beside))
    return pairs


def _of_results(header: list[str], words: list[int], roll: int | None, rolls: list[int]) -> list[ColumnPair]:
    """Return a pair for each column of words, with the nearest dice to its left."""
    dice = []
    if roll is not None:
        dice = [roll, *(p for p in rolls if dice_named(header[p]) or header[p] == header[roll])]
    several = len({header[p] for p in words}) > 1
    return [
        ColumnPair(header[p] if several else "", max((d for d in dice if d < p), default=roll), p)
        for p in words
    ]


def column_pairs(layout: SheetLayout, one_table: bool) -> list[ColumnPair]:
    """Return the columns of each table on the sheet. `one_table` says that the GM has named just one."""
    header, free = layout.header, _free(layout)
    roll, text = layout.columns.get("roll"), layout.columns.get("encounter")
    if roll is not None and text is not None:
        # As in "Encounter (day)" and "Encounter (night)".
        twins = [
            p for p in free if header[p] != header[text] and header_key(header[p]) == header_key(header[text])
        ]
        if twins and "encounter" not in layout.named and not _roll_columns(layout, free):
            return [ColumnPair(f"{layout.title[:60]}: {header[p][:50]}", roll, p) for p in (text, *twins)]
        return _halves(layout, roll, text, free)
    rolls = [] if "roll" in layout.named and roll is None else _roll_columns(layout, free)
    words = [p for p in free if not holds_rolls(_cells(layout, p)) and p not in rolls]
    words = [p for p in words if not dice_in(header[p])] or words
    if not words and roll is not None:  # results may be numbers
        words = [p for p in free if not dice_in(header[p])]
    if text is None and not words:
        raise Refusal("No column says what is met. Say which it is.", field="column encounter=HEADER")
    if roll is None and text is None and len(rolls) == 1 and rolls[0] < words[0]:
        roll = rolls[0]
    if roll is not None or (text is None and not rolls and not one_table):
        words = [p for p in words if header[p]] or words[:1]
        return _of_results(header, words, roll, rolls)
    text = words[0] if text is None else text
    if len(named := [p for p in rolls if header[p]]) > 1:
        return [ColumnPair(header[p], p, text) for p in named]
    if len(rolls) > 1 and not named:
        if len(words) == len(rolls) and len(halves := _halves(layout, rolls[0], text, free)) == len(rolls):
            return halves
        raise Refusal(
            f"The table has {len(rolls)} columns of rolls, and no header to name them. "
            "Add a header, such as Encounter, Forest, Marsh."
        )
    return [ColumnPair("", next(iter(named or rolls), None), text)]


def note_columns(layout: SheetLayout, pairs: list[ColumnPair], report: ImportReport) -> list[int]:
    """Return the further columns that go to the notes: those headed as the GM's, and those with no header."""
    used = {*layout.columns.values(), *(place for pair in pairs for place in pair[1:])}
    unheaded = [
        place
        for place, text in enumerate(layout.header)
        if not text
        and place not in used
        and any(re.search(r"[^\W\d]{2}", x.cells[place]) for x in layout.rows)
    ]
    for place in unheaded:
        report.add_warning("What has no header goes to the notes: column {}.", str(place + 1))
    return _secret_columns(layout) + unheaded


def skip_unused_rolls(layout: SheetLayout, used: set[int], report: ImportReport) -> None:
    """Report each other column of rolls as left out."""
    for place, text in enumerate(layout.header):
        if place not in used and dice_in(text) and are_consecutive(_cells(layout, place)):
            why = Advice(
                "The table has other rolls, which are used unless you choose these.", "column roll=HEADER"
            )
            report.skip_column(layout, place, why)


def describe_columns(layout: SheetLayout, pairs: list[ColumnPair], secret: list[int]) -> str:
    """Return a line that says which column was taken for what."""
    if named := [pair.name for pair in pairs if pair.name]:
        return f"A table for each of these columns: {first_few(named, 12)}"
    first = pairs[0]
    columns = {} if first.roll is None else {"roll": first.roll}
    columns |= {"encounter": first.text} | layout.columns | {f"notes {n}": p for n, p in enumerate(secret, 2)}
    return layout._replace(columns=columns).description
