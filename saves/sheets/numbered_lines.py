"""Tables as lines that start with their rolls, as when they are pasted from a book."""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.encounters.ranges import RANGE, range_from_match
from saves.sheets.sheet import Row, Sheet

HEADER = Row(0, ["Roll", "Encounter"])
NAMES_DICE = re.compile(r"(?<![^\W\d])[0-9]*d(?:[0-9]+|%|F\b)", re.IGNORECASE)
_LINE = re.compile(
    rf"(?:[(\[]|roll (?=[0-9–-]+:))?(?P<roll>{RANGE}(?P<more>(?:, ?[0-9]{{1,3}}\b)*))%?"
    r"(?:(?P<mark>[.):\]]| [-–—|=])(?: |$|(?<=[.):])(?=[^\W\d]))| |$)(?P<rest>.*)",
    re.IGNORECASE,
)
_RUN_IN = re.compile(r" (?=\(?[0-9]{1,3}(?:[-–][0-9]{1,3})?[.):] )")
_HIGHEST_START = 11  # of a d66
_LOOK_AHEAD = 12


class RowStart(NamedTuple):
    """A line that starts with a number, and so may start a row."""

    place: int
    low: int
    high: int
    roll: str
    mark: str
    rest: str

    @property
    def style(self) -> tuple[str, bool, bool]:
        return self.mark, not self.rest, self.rest[:1].islower()

    def follows(self, other: "RowStart") -> bool:
        after_a_ten = self.low % 10 == 1 and other.high % 10 in (4, 6, 8) and 0 < self.low - other.high < 10
        return self.low == other.high + 1 or (after_a_ten and other.high > 10)


def row_start(text: str, place: int = 0) -> RowStart | None:
    """Parse a line that starts with a roll, or return None."""
    match = _LINE.fullmatch(" ".join(text.split()))
    span = range_from_match(match) if match else None
    if not (match and span):
        return None
    high = max([span[1], *map(int, re.findall("[0-9]+", match["more"]))])
    return RowStart(place, span[0], high, match["roll"], match["mark"] or "", match["rest"])


def _continues(run: list[RowStart], start: RowStart, later: list[RowStart]) -> bool:
    """Return whether the line starts the next row. A wrapped line may start with a number too."""
    first, last = run[0], run[-1]
    rivals = []
    for other in later:
        if other.follows(last):
            rivals.append(other)
        elif other.follows(start) or other.low <= first.low:
            break
    if start.follows(last):
        return start.style == first.style or not any(rival.style == first.style for rival in rivals)
    return not rivals and start.style == first.style and start.low > last.low


def _runs(starts: list[RowStart]) -> list[list[RowStart]]:
    """Return the row starts of each table. A new table starts where the rolls start again."""
    runs: list[list[RowStart]] = []
    for index, start in enumerate(starts):
        later = starts[index + 1 : index + _LOOK_AHEAD]
        if runs and _continues(runs[-1], start, later):
            runs[-1].append(start)
        elif not runs:
            if start.low <= _HIGHEST_START:
                runs.append([start])
        elif start.low <= max(runs[-1][0].low, 2) and later and later[0].follows(start):
            mid_row = start.style != runs[-1][0].style and start.rest[:1].islower()
            if not (mid_row or (later[0].follows(runs[-1][-1]) and start.style != runs[-1][0].style)):
                runs.append([start])
    return [run for run in runs if len(run) > 1]


def _heading(lines: list[Row], before: int, floor: int) -> int:
    """Return where a table's last row ends, and the title of the next table begins."""
    for place in range(floor, before):
        apart = lines[place].number > lines[place - 1].number + 1
        if apart or NAMES_DICE.match(lines[place].cells[0]):
            titled = not apart and place > floor and lines[place - 1].cells[0][:1].isupper()
            return place - titled
    if before > floor and lines[before - 1].cells[0][:1].isupper():
        return before - 1
    return before


def _row(start: RowStart, lines: list[Row]) -> Row:
    text = start.rest
    for line in lines[1:]:
        broken = re.search(r"[^\W\d]-$", text[-2:]) and line.cells[0][:1].islower()
        text += line.cells[0] if broken else f" {line.cells[0]}"
    links = tuple(link._replace(column=1) for line in lines for link in line.links)
    secret = " ".join(line.secret for line in lines if line.secret)
    return Row(lines[0].number, [start.roll, text.strip()], links, secret, lines[-1].number)


def _table(run: list[RowStart], above: list[Row], lines: list[Row], end: int) -> Sheet:
    remarks = []
    body = run[-1].place + (not run[-1].rest)
    gaps = (p for p in range(body + 1, end) if lines[p].number > lines[p - 1].number + 1)
    stop = next(gaps, end)
    ends = [*(start.place for start in run[1:]), stop]
    rows = [_row(start, lines[start.place : last]) for start, last in zip(run, ends, strict=True)]
    starts = {start.place for start in run}
    joined = [p for p in range(run[0].place, stop) if p not in starts and row_start(lines[p].cells[0])]
    if joined := [p for p in joined if p - 1 not in starts or run[0].rest]:
        remarks.append(
            f"Line {lines[joined[0]].number} starts with a number, but is taken as part of the row above it."
        )
    texts = [line.cells[0] for line in above[-2:]]
    titles = [text for text in texts if len(text) <= 60 and not text.endswith((".", ":"))]
    title = next((text for text in titles if not re.match(r"(?i)[0-9]*d[0-9%]+ ?\w*$|roll\b", text)), "")
    used = tuple(
        line.number for line in above[-2:] if line.cells[0] == title or NAMES_DICE.search(line.cells[0])
    )
    return Sheet(
        title, [HEADER, *rows], lead=" ".join(texts), shape="headed", remarks=tuple(remarks), lines=used
    )


def _are_counts(run: list[RowStart], lines: list[Row]) -> bool:
    """Return whether the numbers are counts, as when “2 wolves” stands above “3 bears”."""
    if any(start.mark or not start.rest or start.low != start.high for start in run):
        return False
    if any(NAMES_DICE.search(line.cells[0]) for line in lines[: run[0].place][-2:]):
        return False
    in_step = all(later.follows(earlier) for earlier, later in pairwise(run))
    if all(start.rest[:1].islower() for start in run):
        return not (in_step and run[0].low == 1 and len(run) > 2)
    return not in_step and len(run) * 2 < len(lines)


def _spread(line: Row) -> list[Row]:
    """Split a line such as “1) Wolves 2) Bears 3) Elk” into a line for each item."""
    parts = _RUN_IN.split(line.cells[0])
    starts = [row_start(part) for part in parts]
    found = [start for start in starts if start and start.rest]
    if len(found) < max(len(parts), 3) or line.links or line.secret or found[0].low != 1:
        return [line]
    if not all(later.follows(one) and later.mark == one.mark for one, later in pairwise(found)):
        return [line]
    return [line._replace(cells=[part.rstrip(",;")]) for part in parts]


def numbered_sheets(lines: list[Row]) -> list[Sheet]:
    """Return the tables in the lines, which are rows of one cell and not empty."""
    lines = [row for line in lines for row in _spread(line)]
    starts = [start for place, line in enumerate(lines) if (start := row_start(line.cells[0], place))]
    runs = _runs(starts)
    if not runs or _are_counts(runs[0], lines):
        return []
    sheets, top = [], 0
    for index, run in enumerate(runs, 1):
        end = len(lines)
        if index < len(runs):
            end = _heading(lines, runs[index][0].place, run[-1].place + 1 + (not run[-1].rest))
        sheets.append(_table(run, lines[top : run[0].place], lines, end))
        top = end
    return sheets


def split_leading_rolls(rows: list[Row]) -> list[Row]:
    """Split rows such as "1-2: Herons" in two. Return none unless all start with consecutive rolls."""
    starts = [start for row in rows if not row.cells[0] and (start := row_start(row.cells[1])) and start.rest]
    if len(starts) < len(rows) or not starts:
        return []
    marked = all(start.mark for start in starts) and all(a.low < b.low for a, b in pairwise(starts))
    if not (marked or (starts[0].low <= 2 and all(b.follows(a) for a, b in pairwise(starts)))):
        return []
    if all(not start.mark and start.low == start.high and start.rest[:1].islower() for start in starts):
        return []  # "2 wolves" and "3 bears"
    return [row._replace(cells=[start.roll, start.rest]) for row, start in zip(rows, starts, strict=True)]
