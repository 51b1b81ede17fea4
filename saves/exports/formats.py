"""A sheet as CSV, Markdown or JSON. In each, the GM's text stays text."""

import csv
import io
import json
import re
from collections.abc import Callable

from saves.cells import Cell, Grid, escape_formula

FORMATS = ("csv", "md", "json")


def format_of(path: str) -> str:
    """Return the format that a file's ending names, or else CSV."""
    ending = path.lower().rpartition(".")[2]
    return ending if ending in FORMATS else "csv"


def cell_text(cell: Cell) -> str:
    """Return a cell as text, with yes or no for a flag."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else str(cell)


def markdown_text(text: str) -> str:
    """Return text escaped for a Markdown table cell, heading or list item."""
    text = re.sub(r"[\\`*_\[\]<>|~&#$]|%(?=%)|=(?==)|^\^", r"\\\g<0>", text)
    return re.sub(r"^([0-9]*)([-+=]|(?<=[0-9])[.)])(?= |$|[-=])", r"\1\\\2", text).replace("\n", "<br>")


def markdown_table(grid: Grid, escape: Callable[[str], str] = markdown_text) -> str:
    """Return a sheet as a Markdown table."""
    lines = [[escape(cell_text(cell)) for cell in row] for row in (grid.header, *grid.rows)]
    lines.insert(1, ["---"] * len(grid.header))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def render(grid: Grid, form: str) -> str:
    """Return a sheet as CSV, Markdown or JSON."""
    if form == "md":
        return markdown_table(grid)
    if form == "json":
        return json.dumps(grid.objects(), ensure_ascii=False) + "\n"
    out = io.StringIO()
    rows = (
        [escape_formula(c) if isinstance(c, str) else cell_text(c) for c in row]
        for row in (grid.header, *grid.rows)
    )
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
