"""A hex key: a table with a row or more for each hex, in any form that the sheet readers know."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from rules.base import limits
from rules.base.refusal import Refusal, parse_int
from rules.base.text import choose, clean_name, first_few, name_key, one_line
from rules.hexes.labels import LETTERED, SEPARATED, Labels, clean_label
from rules.hexes.lands import Ground, guess_ground, land_words
from rules.map.new_map import hex_miles, low_is_odd
from saves import cells
from saves.imports.headers import NOTES, Headers, header_key
from saves.imports.layout import SheetLayout, read_layout
from saves.maps.numbering import TITLED, clean_labels, from_pattern, labels_like
from saves.maps.parsed_map import ParsedHex, ParsedMap, road_or_river
from saves.sheets.sheet import Row, Sheet

HEADERS = Headers(
    {
        "hex": "hex, hexes, hex key, hex number, hex no, hex id, hex code, hex ref, hexkey, coordinates, "
        "coords, xxyy, grid ref",
        "x": "x, x index, column, col, hex x",
        "y": "y, y index, row, hex y",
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
        "hides": "hides",
        "tops": "tops",
        "low": "low",
        "miles": "miles, hex miles",
        "numbering": "numbering",
    },
    key="hex",
    max_rows=limits.HEXES,
)
# A key may have several columns of names or of text. Those that no field takes go to the notes.
_MORE = {
    *HEADERS.fields["name"],
    *HEADERS.fields["notes"],
    *map(
        header_key,
        [
            "lair",
            "monster",
            "creature",
            "inhabitant",
            "npc",
            "faction",
            "treasure",
            "rumour",
            "rumor",
            "hook",
            "secret",
        ],
    ),
}
_GROUNDS = {ground.value: ground for ground in Ground}


def _like_a_label(text: str) -> bool:
    text = clean_label(text)
    return bool(
        re.fullmatch("[0-9]{3,6}", text) or re.fullmatch(SEPARATED, text) or re.fullmatch(LETTERED, text)
    )


def _counts_rows(texts: Sequence[str]) -> bool:
    """As a column of ids does."""
    numbers = [int(text) for text in texts if re.fullmatch("[1-9][0-9]{0,8}", text)]
    return len(numbers) == len(texts) > 30 and all(b == a + 1 for a, b in pairwise(numbers))


def _best(columns: dict[int, list[str]], suits: Callable[[str], object], least: float) -> int | None:
    """The column with most cells that suit, if they are at least such a part of those that are filled."""
    counts = {place: sum(bool(suits(text)) for text in texts if text) for place, texts in columns.items()}
    fit = [p for p, texts in columns.items() if counts[p] > 0 and counts[p] >= least * sum(map(bool, texts))]
    return max(fit, key=counts.__getitem__, default=None)


def _columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    return dict(enumerate(map(list, zip_longest(*(row.cells[:200] for row in rows[:500]), fillvalue=""))))


def _hex_column(columns: dict[int, list[str]]) -> int | None:
    return _best({p: texts for p, texts in columns.items() if not _counts_rows(texts)}, _like_a_label, 0.6)


def _with_header(sheet: Sheet) -> Sheet:
    """A key that has no header is given one, from what its columns hold."""
    for row in sheet.rows[:50]:
        if HEADERS.guess(row.cells) and not any(map(_like_a_label, row.cells)):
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


def _layout(sheet: Sheet, settings: Sequence[str]) -> SheetLayout | None:
    layout = read_layout(HEADERS, _with_header(sheet), settings)
    if "hex" in layout.columns or {"x", "y"} <= layout.columns.keys():
        return layout
    columns = _columns(layout.rows)
    place = _hex_column(columns)
    if place is None:
        return None
    others = {field: other for field, other in layout.columns.items() if other != place}
    return layout._replace(columns={"hex": place, **others})


def _setting(layouts: Sequence[SheetLayout], field: str) -> str:
    """What our own export says about the whole map."""
    said = (layout.cell(row, field) for layout in layouts if field in layout.columns for row in layout.rows)
    return next(filter(None, said), "")


@lru_cache(maxsize=256)
def _marked(text: str) -> bool:
    """A cell may hold yes, or the road's own name."""
    try:
        return cells.flag(text)
    except Refusal:
        return True


@lru_cache(maxsize=4096)
def _land(text: str) -> tuple[str, Ground | None, str]:
    """The words, the terrain if they name one outright, and any road or river that they speak of."""
    land = one_line(text[: limits.NAME])
    return land, _GROUNDS.get(name_key(land)), road_or_river(land_words(land))


def _read_land(found: ParsedHex, terrain: str, land: str | None) -> bool:
    """Tells whether the row agrees with those before it."""
    words, ground, course = _land(terrain)
    if land is not None and (land or ground):
        words, ground = _land(land)[0], ground or guess_ground(words)
    elif course and getattr(found, course) is None:
        found.lay(course)
    if not (found.land or found.ground):
        found.land, found.ground = words, ground
    return not words or name_key(words) == name_key(found.land)


def _read_row(found: ParsedHex, row: dict[str, str]) -> bool:
    for course in ("road", "river"):
        if course in row:
            laid = not cells.blank(row[course]) and _marked(row[course])
            setattr(found, course, laid or bool(getattr(found, course)))
    if not cells.blank(row.get("region", "")):
        found.region = found.region or clean_name(row["region"], "region's name")
    secret = None if cells.blank(row.get("secret", "")) else _marked(row["secret"])
    if row.get("name") and ("secret" in row or not cells.blank(row["name"])):
        found.call(row["name"], secret)
    elif secret and not found.name:
        found.secret = True
    for field in ("notes", "gm-notes"):
        found.note(row.get(field, ""))
    if len(row.get("secret", "")) > 5:  # the column holds the secret itself
        found.note(row["secret"])
    if row.get("hides"):
        found.hidden = tuple(each for each in ("land", "road", "river") if each in row["hides"])
    if (titled := TITLED.fullmatch(row.get("hex", ""))) and titled[2]:
        found.call(titled[2], secret)
    terrain = "" if cells.blank(row.get("terrain", "")) else row["terrain"]
    return _read_land(found, terrain, row.get("land"))


def _more_columns(layout: SheetLayout) -> dict[int, str]:
    """With their headers. There are none once the GM has said where the notes are."""
    free = {place: text for place, text in enumerate(layout.header) if place not in layout.columns.values()}
    return {
        place: text
        for place, text in free.items()
        if header_key(text) in _MORE and "notes" not in layout.named
    }


def _read_more(found: ParsedHex, layout: SheetLayout, row: Row, columns: dict[int, str]) -> None:
    for place, header in columns.items():
        if cells.blank(text := row.cells[place]):
            continue
        if header_key(header) in HEADERS.fields["name"] and not found.name and "name" not in layout.named:
            found.call(text, found.secret)
        else:
            found.note(f"{one_line(header)}: {text}")


def _label(layout: SheetLayout, row: Row) -> str:
    if "hex" in layout.columns:
        return layout.raw(row, "hex")
    x, y = layout.raw(row, "x"), layout.raw(row, "y")
    return f"{x}{y}" if x.isalpha() else f"{x},{y}"


def _labels(layouts: Sequence[SheetLayout], texts: Sequence[str]) -> Labels:
    if pattern := _setting(layouts, "numbering"):
        return from_pattern(pattern)
    labels = labels_like(texts)
    if "hex" in layouts[0].columns or labels.lettered:
        return labels
    return Labels(3 if any(re.search("[1-9][0-9]{2}", text) for text in texts) else 2)


def read_hex_key(sheets: Sequence[Sheet], settings: Sequence[str] = ()) -> ParsedMap:
    """Every sheet that has hexes is read, since a key may be split by region."""
    layouts = [layout for sheet in sheets if sheet.rows and (layout := _layout(sheet, settings))]
    if not layouts:
        raise Refusal(
            "The file has no column of hexes, such as 0304. Give a Worldographer or Text Mapper map, "
            "or say which column it is.",
            field="column hex=HEADER",
        )
    mores = map(_more_columns, layouts)
    rows = [(layout, row, more) for layout, more in zip(layouts, mores, strict=True) for row in layout.rows]
    if len(rows) > limits.HEXES:
        raise Refusal(f"A hex key holds at most {limits.HEXES:,} rows, not {len(rows):,}. Use a part of it.")
    texts = clean_labels([_label(layout, row) for layout, row, _ in rows])
    parsed = ParsedMap("hex key", _labels(layouts, texts), {})
    parsed.readings = list(dict.fromkeys(layout.reading for layout in layouts))
    if headers := [header for layout in layouts for header in _more_columns(layout).values()]:
        parsed.readings.append(f"Also read, as names or notes: {first_few(dict.fromkeys(headers), 12)}")
    strays, disputed = [], []
    for (layout, row, more), text in zip(rows, texts, strict=True):
        key = parsed.labels.read(text)
        if key is None:
            strays.append(f"row {row.number} ({text or 'blank'})")
            continue
        with layout.at(row, "hex"):
            fields = {field: row.cells[place] for field, place in layout.columns.items()}
            found = parsed.hexes.setdefault(key, ParsedHex())
            if not _read_row(found, fields):
                disputed.append(parsed.labels.of(key))
            _read_more(found, layout, row, more)
            found.note(row.secret)
    parsed.warnings += dict.fromkeys(remark for layout in layouts for remark in layout.sheet.remarks)
    if strays:
        parsed.warnings.append(f"Left out, since they name no hex: {first_few(strays)}.")
    if disputed:
        parsed.warnings.append(f"Rows disagree on the terrain of {first_few(disputed)}. The first is kept.")
    if tops := _setting(layouts, "tops"):
        parsed.pointed = choose("kind of top", tops, {"flat": False, "pointed": True})
    if low := _setting(layouts, "low"):
        parsed.odd = low_is_odd(low)
    if "tops" in layouts[0].columns and (miles := _setting(layouts, "miles")):
        parsed.miles = hex_miles(parse_int(miles, "The miles"))
    return parsed
