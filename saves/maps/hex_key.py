"""A hex key: one or more rows or records for each hex."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from rules.base import limits
from rules.base.refusal import Refusal, parse_int
from rules.base.text import choose, clean_name, first_few, name_key, one_line
from rules.hexes.labels import LETTERED, SEPARATED, Labels, clean_label
from rules.hexes.land_text import split_land_cell
from rules.hexes.lands import Ground, guess_ground, land_words
from rules.map.new_map import hex_miles, low_is_odd
from saves import cells
from saves.imports.cell_checks import check_cells, check_error_cells
from saves.imports.headers import NOTES, Headers, header_key
from saves.imports.layout import BOOKKEEPING, SheetLayout, read_layout
from saves.imports.report import ImportReport
from saves.maps.hex_notes import SIGNS
from saves.maps.numbering import TITLED, clean_labels, from_pattern, labels_like
from saves.maps.parsed_map import ParsedHex, ParsedMap, road_or_river
from saves.sheets.sheet import Row, Sheet, Source

HEADERS = Headers(
    {
        "hex": "hex, hexes, hex key, hex number, hex no, hex id, hex code, hex ref, hexkey, coordinates, "
        "coords, xxyy, grid ref",
        "x": "x, x index, column, col, hex x",
        "y": "y, y index, row, hex y",
        "q": "q",
        "r": "r",
        "terrain": "terrain, terrain type, ground, landform, landscape, environment, biome",
        "land": "land",
        "region": "region, province, area, zone, territory",
        "road": "road, has road, trail",
        "river": "river, has river",
        "name": "name, place, place name, feature, settlement, landmark, site, location, title, "
        "point of interest, poi",
        "secret": "secret, gm only, dm only, hidden",
        "notes": f"{NOTES}, contents, text, encounter",
        "gm-notes": "gm notes, dm notes, notes, description",
        "player-text": "player text, for players",
        "hides": "hides",
        "tops": "tops",
        "low": "low",
        "miles": "miles, hex miles",
        "numbering": "numbering",
    },
    SIGNS,
    key="hex",
    max_rows=limits.HEXES,
)
# Columns that no field takes go to the notes, except these.
_NOT_NOTES = BOOKKEEPING - {"title", "tag"} | {"", "s"}
_AXIAL, _OFFSET = {"q", "r"}, {"x", "y"}
_GROUNDS = {ground.value: ground for ground in Ground}


def _like_a_label(text: str) -> bool:
    text = clean_label(text)
    return bool(
        re.fullmatch("[0-9]{3,6}", text) or re.fullmatch(SEPARATED, text) or re.fullmatch(LETTERED, text)
    )


def _counts_rows(texts: Sequence[str]) -> bool:
    """Return whether the cells only count the rows, as a column of ids does."""
    numbers = [int(text) for text in texts if re.fullmatch("[1-9][0-9]{0,8}", text)]
    return len(numbers) == len(texts) > 30 and all(b == a + 1 for a, b in pairwise(numbers))


def _best(columns: dict[int, list[str]], suits: Callable[[str], object], least: float) -> int | None:
    """Return the column with the most cells that suit, if at least the share `least` of its cells do."""
    counts = {place: sum(bool(suits(text)) for text in texts if text) for place, texts in columns.items()}
    fit = [p for p, texts in columns.items() if counts[p] > 0 and counts[p] >= least * sum(map(bool, texts))]
    return max(fit, key=counts.__getitem__, default=None)


def _columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    return dict(enumerate(map(list, zip_longest(*(row.cells[:200] for row in rows[:500]), fillvalue=""))))


def _hex_column(columns: dict[int, list[str]]) -> int | None:
    return _best({p: texts for p, texts in columns.items() if not _counts_rows(texts)}, _like_a_label, 0.6)


def _with_header(sheet: Sheet, has_header: bool | None) -> Sheet:
    """Give a key that has no header one, from what its columns hold."""
    headers = (row for row in sheet.rows[:50] if HEADERS.guess(row.cells))
    if has_header is not False and (has_header or not all(any(map(_like_a_label, x.cells)) for x in headers)):
        return sheet
    columns = _columns(sheet.rows)
    header = [""] * max(len(row.cells) for row in sheet.rows)
    key = _hex_column(columns)
    if key is None:
        return sheet
    header[key] = "hex"
    columns = {place: texts for place, texts in columns.items() if place > key}
    terrain = _best(columns, lambda text: len(text) < 50 and guess_ground(text), 0.4)
    if terrain is not None:
        header[terrain] = "terrain"
        del columns[terrain]
    notes = _best(columns, lambda text: len(text) > 40 or text.endswith("."), 0.3)
    if notes is not None:
        header[notes] = "notes"
    after = max(key, terrain or 0) + 1
    if after in columns and after != notes and any(columns[after]):
        header[after] = "name"
    return sheet._replace(rows=[Row(0, header), *sheet.rows], shape="headed")


def _layout(
    sheet: Sheet, settings: Sequence[str], has_header: bool | None, may_guess: bool
) -> SheetLayout | None:
    """Return how a sheet is read, or None if it has no hexes. `may_guess` finds them under any header."""
    if sheet.has_records:
        return read_layout(HEADERS, sheet, settings)
    headed = _with_header(sheet, has_header) if may_guess else sheet
    layout = read_layout(HEADERS, headed, settings, has_header is not False or headed is not sheet)
    if not layout.columns.keys() >= _AXIAL or "hex" in layout.columns:
        layout = layout._replace(columns={x: place for x, place in layout.columns.items() if x not in _AXIAL})
    if "hex" in layout.columns or layout.columns.keys() >= _OFFSET or "q" in layout.columns:
        return layout
    place = _hex_column(_columns(layout.rows)) if may_guess else None
    if place is None:
        return None
    others = {field: other for field, other in layout.columns.items() if other != place}
    return layout._replace(columns={"hex": place, **others})


def _setting(layouts: Sequence[SheetLayout], field: str) -> str:
    """Return a setting of the whole map, which our own export writes in every row."""
    said = (layout.cell(row, field) for layout in layouts if field in layout.columns for row in layout.rows)
    return next(filter(None, said), "")


@lru_cache(maxsize=256)
def _flag(text: str) -> bool | None:
    """Return yes or no, or None if the cell holds words, such as the road's own name."""
    try:
        return not cells.blank(text) and cells.flag(text)
    except Refusal:
        return None


def _read_land(found: ParsedHex, row: dict[str, str]) -> bool:
    """Read a row's land, and return whether it agrees with the hex's earlier rows."""
    words, prose = split_land_cell("" if cells.blank(row.get("terrain", "")) else row["terrain"])
    found.add_note(prose)
    ground = _GROUNDS.get(name_key(words))
    if "land" in row and (row["land"] or ground):
        ground = ground or guess_ground(words)
        is_export = "river" in row and "road" in row and "tops" in row
        words, prose = (row["land"], "") if is_export else split_land_cell(row["land"])
        found.add_note(prose)
    elif (line_kind := road_or_river(land_words(words))) and getattr(found, line_kind) is None:
        found.add_line(line_kind)
    words = one_line(words[: limits.NAME])
    if not (found.land or found.ground):
        found.land, found.ground = words, ground
    return not words or name_key(words) == name_key(found.land)


def _read_fields(found: ParsedHex, row: dict[str, str]) -> None:
    for line_kind in row.keys() & {"road", "river"}:
        setattr(found, line_kind, _flag(row[line_kind]) is not False or bool(getattr(found, line_kind)))
    if not cells.blank(row.get("region", "")):
        found.region = found.region or clean_name(row["region"], "region's name")
    secret = None if cells.blank(row.get("secret", "")) else _flag(row["secret"]) is not False
    if row.get("name") and ("secret" in row or not cells.blank(row["name"])):
        found.add_name(row["name"], secret)
    elif secret and not found.name:
        found.secret = True
    for field in ("notes", "gm-notes"):
        found.add_note(row.get(field, ""))
    for field, lead in (("secret", ""), ("road", "Road: "), ("river", "River: ")):
        if _flag(row.get(field, "")) is None:
            found.add_note(lead + row[field])
    found.text = row.get("player-text") or found.text
    if row.get("hides"):
        found.hidden = tuple(each for each in ("land", "road", "river") if each in row["hides"])
    if (titled := TITLED.fullmatch(row.get("hex", ""))) and titled[2]:
        found.add_name(titled[2], secret)


def _more_columns(layout: SheetLayout) -> dict[int, str]:
    """Return the headers of the other columns that go to the notes. None do if the GM chose the notes."""
    free = {place: text for place, text in enumerate(layout.header) if place not in layout.columns.values()}
    if "notes" in layout.named:
        return {}
    return {place: text for place, text in free.items() if header_key(text) not in _NOT_NOTES}


def _read_more(found: ParsedHex, layout: SheetLayout, row: Row, columns: dict[int, str]) -> None:
    for place, header in columns.items():
        if cells.blank(text := row.cells[place]):
            continue
        if header_key(header) in HEADERS.fields["name"] and not found.name and "name" not in layout.named:
            found.add_name(text, found.secret)
        else:
            found.add_note(f"{one_line(header)}: {text}")
    found.add_note(row.secret)


def _coordinate(text: str) -> str:
    """Return a coordinate in plain digits. A spreadsheet may save 3 as 3.0 or 3E+00."""
    return re.sub(r"\.0+$", "", cells.without_exponent(clean_label(text))) if text else ""


def _label(layout: SheetLayout, row: Row, pointed: bool) -> str:
    if label := layout.raw(row, "hex"):
        return label
    q, r, x, y = (_coordinate(layout.raw(row, axis)) for axis in "qrxy")
    if re.fullmatch(r"-?[0-9]{1,4},-?[0-9]{1,4}", f"{q},{r}"):
        # Axial coordinates, as a column and a row with the odd ones shifted.
        return f"{int(q) + int(r) // 2},{r}" if pointed else f"{q},{int(r) + int(q) // 2}"
    return f"{x}{y}" if x.isalpha() else f"{x},{y}".strip(",")


def _labels(layouts: Sequence[SheetLayout], texts: Sequence[str]) -> Labels:
    if pattern := _setting(layouts, "numbering"):
        return from_pattern(pattern)
    labels = labels_like(texts)
    if "hex" in layouts[0].columns or labels.lettered or "q" in layouts[0].columns:
        return labels
    return Labels(3 if any(re.search("[1-9][0-9]{2}", text) for text in texts) else 2)


def _check_region(text: str, _: Row) -> None:
    if re.search(r"(?:\S+ ){7}|(?:\S+ ){3}\S+\.$|\w{5}[.;!?] \S+ ", clean_name(text, "region's name")):
        raise Refusal("It is prose, and players see a region's name. Give only the name.")


def _layouts(report: ImportReport, settings: Sequence[str], has_header: bool | None) -> list[SheetLayout]:
    """Return every sheet that has hexes, since a key may be split by region."""
    sheets, layouts = report.source.sheets, []
    may_guess = not any(sheet.has_records for sheet in sheets)
    for sheet in sheets:
        with report.sparing(sheet):
            if layout := _layout(sheet, settings, has_header, may_guess):
                prose = () if "tops" in layout.columns else ("region",)  # our own export has that column
                layout = check_error_cells(layout, (), report)
                layouts.append(check_cells(layout, dict.fromkeys(prose, _check_region), report, prose))
    if not layouts:
        headers = first_few(filter(None, sheets[0].rows[0].cells), 8)[:200]
        raise Refusal(
            f"The file has no column of hexes, such as 0304, among: {headers}. "
            "Give a Worldographer or Text Mapper map, or say which column it is.",
            field="column hex=HEADER",
        )
    if (count := sum(len(layout.rows) for layout in layouts)) > limits.HEXES:
        raise Refusal(f"A hex key holds at most {limits.HEXES:,} rows, not {count:,}. Use a part of it.")
    return layouts


def read_hex_key(
    source: Source, name: str, settings: Sequence[str], has_header: bool | None, pointed: bool
) -> ParsedMap:
    """Read the hexes of a source's sheets or records."""
    report = ImportReport(source)
    layouts = _layouts(report, settings, has_header)
    more_columns = map(_more_columns, layouts)
    rows = [
        (layout, row, more) for layout, more in zip(layouts, more_columns, strict=True) for row in layout.rows
    ]
    texts = clean_labels([_label(layout, row, pointed) for layout, row, _ in rows])
    parsed = ParsedMap("hex key", name, _labels(layouts, texts), report=report)
    report.readings = list(dict.fromkeys(layout.description for layout in layouts))
    if headers := [header for layout in layouts for header in _more_columns(layout).values()]:
        report.readings.append(f"Also read, as names or notes: {first_few(headers, 12)}")
    for (layout, row, more), text in zip(rows, texts, strict=True):
        if (key := parsed.labels.read(text)) is None:
            report.skip_row(layout, row, "It names no hex.")
            continue
        fields = {field: row.cells[place] for field, place in layout.columns.items()}
        found = parsed.hexes.setdefault(key, ParsedHex())
        _read_fields(found, fields)
        if not _read_land(found, fields):
            why = f"An earlier row gives {parsed.labels.of(key)} another terrain, which is kept."
            report.leave_out(layout.sheet, layout.where(row, "terrain"), why)
        _read_more(found, layout, row, more)
        report.use(layout, row, [*layout.columns.values(), *more])
    sheets = [layout.sheet for layout in layouts]
    report.add_remarks(sheets)
    report.account_for_the_rest(sheets, can_choose=False)
    if "q" in layouts[0].columns and "hex" not in layouts[0].columns:
        parsed.pointed, parsed.odd = pointed, True
    if tops := _setting(layouts, "tops"):
        parsed.pointed = choose("kind of top", tops, {"flat": False, "pointed": True})
    if low := _setting(layouts, "low"):
        parsed.odd = low_is_odd(low)
    if "tops" in layouts[0].columns and (miles := _setting(layouts, "miles")):
        parsed.miles = hex_miles(parse_int(miles, "The miles"))
    return parsed
