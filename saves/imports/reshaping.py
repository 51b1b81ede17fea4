"""Rewriting a table whose rolls are spread over two cells, or share one with the result."""

from saves.imports.headers import header_key
from saves.imports.layout import SheetLayout
from saves.imports.rolls import dice_in, dice_named
from saves.sheets.numbered_lines import split_leading_rolls
from saves.sheets.sheet import Row

_ENDS = (["from", "to"], ["min", "max"], ["low", "high"], ["start", "end"], ["minimum", "maximum"])
_DIGIT_DICE = {4: "d44", 6: "d66", 8: "d88"}


def _with_rolls(layout: SheetLayout, place: int, header: str, rolls: list[str]) -> SheetLayout:
    """Put the rolls in the column at `place`, and empty the next."""

    def cells(old: list[str], roll: str) -> list[str]:
        return [*old[:place], roll, "", *old[place + 2 :]]

    rows = [row._replace(cells=cells(row.cells, roll)) for row, roll in zip(layout.rows, rolls, strict=True)]
    columns = {field: p for field, p in layout.columns.items() if p not in (place, place + 1)}
    return layout._replace(header=cells(layout.header, header), rows=rows, columns=columns | {"roll": place})


def _faces(sides: int) -> list[str]:
    return [str(face) for face in range(1, sides + 1)]


def _from_grid(layout: SheetLayout) -> SheetLayout | None:
    """Read a d66 printed with one die down the side, and the other along the top."""
    sides = len(layout.header) - 1
    dice = _DIGIT_DICE.get(sides)
    if not dice or dice not in (dice_named(layout.header[0]), dice_named(layout.title)):
        return None
    if not layout.header[1:] == [row.cells[0] for row in layout.rows] == _faces(sides):
        return None
    rows = []
    for row in layout.rows:
        for face in range(1, sides + 1):
            links = tuple(link._replace(column=1) for link in row.links if link.column == face)
            rows.append(Row(row.number, [f"{row.cells[0]}{face}", row.cells[face]], links, row.secret))
    return layout._replace(header=[dice, "Encounter"], rows=rows, columns={"roll": 0, "encounter": 1})


def _from_two_dice(layout: SheetLayout) -> SheetLayout | None:
    """Read a d66 with a column for each die. The first may be given only where it changes."""
    dice = {dice_in(text).removeprefix("1") for text in layout.header[:2]}
    sides = next((sides for sides in _DIGIT_DICE if dice == {f"d{sides}"}), 0)
    if len(layout.header) < 3 or not sides or [row.cells[1] for row in layout.rows] != _faces(sides) * sides:
        return None
    rolls, tens = [], ""
    for row in layout.rows:
        tens = row.cells[0] or tens
        rolls.append(tens + row.cells[1])
    return _with_rolls(layout, 0, _DIGIT_DICE[sides], rolls)


def _from_ends(layout: SheetLayout) -> SheetLayout | None:
    """Read rolls from two columns such as From and To."""
    words = [header_key(text).replace("roll", "").strip() for text in layout.header]
    place = next((place for place in range(len(words)) if words[place : place + 2] in _ENDS), None)
    if place is None or layout.columns.get("roll", place) not in (place, place + 1):
        return None
    rolls = [" to ".join(filter(None, row.cells[place : place + 2])) for row in layout.rows]
    if len(set(rolls)) < len(rolls) and "table" not in layout.columns:
        return None  # the fewest and the most that appear
    return _with_rolls(layout, place, " and ".join(layout.header[place : place + 2]), rolls)


def _from_results(layout: SheetLayout) -> SheetLayout | None:
    """Read rolls from the start of the results, as in "1-4 Crows"."""
    place = layout.columns.get("encounter", 0)
    if layout.columns.get("roll", place) != place or "weight" in layout.columns:
        return None
    split = split_leading_rolls([row._replace(cells=["", row.cells[place]]) for row in layout.rows])
    if not split or (len(split) < 4 and all(row.cells[0].isdecimal() for row in split)):
        return None  # "1 Ogre" and "2 Trolls" may be counts
    rows = [
        row._replace(cells=[*row.cells[:place], both.cells[1], *row.cells[place + 1 :], both.cells[0]])
        for row, both in zip(layout.rows, split, strict=True)
    ]
    columns = layout.columns | {"encounter": place, "roll": len(layout.header)}
    header = [*layout.header, dice_named(layout.header[place]) or "Roll"]
    return layout._replace(header=header, rows=rows, columns=columns)


def join_roll_columns(layout: SheetLayout) -> SheetLayout:
    """Return a layout with one column of rolls, if the sheet spreads them over several."""
    if "roll" in layout.named:
        return layout
    return (
        _from_grid(layout) or _from_two_dice(layout) or _from_ends(layout) or _from_results(layout) or layout
    )
