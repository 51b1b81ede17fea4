"""Worldographer's .wxx: XML in gzip, with a grid of tiles and drawings on top of it."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element, ParseError, fromstring

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.hexes.labels import Labels
from rules.hexes.lands import Ground, land_words
from rules.hexes.layout import MAX_COORDINATE, PITCH, Layout, Point, hex_key
from rules.map.new_map import check_hex_count
from saves.maps.parsed_map import MAX_STEPS, ParsedHex, ParsedMap, lines_too_long, road_or_river
from saves.markup import html_text

_KINDS = {"SETTLEMENT": "a town (settlement) map", "BATTLEMAT": "a battlemat", "COSMIC": "a cosmic map"}
_DIGITS = {"NO": 1, "NONE": 1, "ZERO": 2, "SINGLE_ZERO": 2, "DOUBLE_ZERO": 3, "TRIPLE_ZERO": 4}
_BUILT = {"settlement", "building", "military", "structure"}  # other features may be mere decoration
# XML 1.1 allows these in text, but the parser knows only 1.0.
_CONTROL = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f]|&#(?:0*(?:[0-8]|1[124-9]|2[0-9]|3[01])|x0*(?:[0-8bcef]|1[0-9a-f]));", re.I
)
# It counts only before the root. Later, it is part of a web page that was pasted into a note.
_DOCTYPE = re.compile(r"(?:[^<]++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.S)
# What a map holds besides its settings: each element's path, its noun, and why one may be left out.
_CONTENTS = (
    ("tiles", "grid", "It is a closer zoom level."),
    (
        "features/feature",
        "feature",
        "It is decoration with no label, off the map, or on a closer zoom level.",
    ),
    ("labels/label", "label", "It is off the map, or on a closer zoom level."),
    ("notes/note", "note", "It is off the map, or on a closer zoom level."),
    (
        "shapes/shape",
        "shape",
        "It is not a line on the map that is tagged as a road or a river. Tag or paint it.",
    ),
    ("extraTerrain//terrainAndLocation", "tile", "It is painted on a layer above the terrain."),
    ("informations/information", "entry of world information", "It belongs to no hex."),
)
_SAMPLE = 30  # along a line, in the file's units, of which a hex has 300


def _bare(name: str) -> str:
    """Return a name without its tile set: Hills for Classic/Hills."""
    return one_line(name.rpartition("/")[2][: limits.NAME])


def _point(element: Element, x: str = "x", y: str = "y") -> Point:
    return float(element.attrib[x]), float(element.attrib[y])


def _pieces(shape: Element) -> Iterator[list[Point]]:
    """Yield each segment's two ends, with two control points between them if it is a curve."""
    for start, end in pairwise(shape.iterfind("p")):
        if end.get("type") == "c":
            yield [_point(start), _point(end, "cx1", "cy1"), _point(end, "cx2", "cy2"), _point(end)]
        elif end.get("type") != "m":
            yield [_point(start), _point(end)]


def _along(points: list[Point], part: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * part, y + (v - y) * part) for (x, y), (u, v) in pairwise(points)]
    return points[0]


class _Reader:
    def __init__(self, root: Element, tiles: Element, name: str) -> None:
        self.root, self.tiles = root, tiles
        grid = root.find("gridandnumbering")
        numbering = {} if grid is None else grid.attrib
        self.first = int(numbering.get("numberFirstCol", 0)), int(numbering.get("numberFirstRow", 0))
        pointed = root.get("hexOrientation") == "ROWS"
        # The file's second column or row is the shifted one, whatever number the GM gives it.
        self.layout = Layout(pointed, odd=self.first[1 if pointed else 0] % 2 == 0)
        separator = numbering.get("numberSeparator", ".")
        labels = Labels(
            digits=_DIGITS.get(numbering.get("numberPrePad", ""), 3),
            separator=separator if re.fullmatch(r"[-.,:;/_ ]?|, ", separator) else ".",
            row_first=numbering.get("numberOrder") == "ROW_COL",
        )
        self.parsed = ParsedMap("Worldographer map", name, labels, pointed, self.layout.odd)
        layers = root.iterfind("maplayer")
        self.hidden_layers = {layer.get("name") for layer in layers if layer.get("isVisible") == "false"}
        self.used: set[Element] = {tiles}

    def secret(self, *elements: Element) -> bool:
        return any(x.get("isGMOnly") == "true" or x.get("mapLayer") in self.hidden_layers for x in elements)

    def at(self, point: Point) -> ParsedHex | None:
        """Return the hex at a point. Hexes are stretched: 300 apart along a line of them, and 225 across."""
        left, top = self.layout.centre(hex_key(*self.first))
        x, y = point[0] - 150, point[1] - 150
        if max(abs(x), abs(y)) > 300 * MAX_COORDINATE:
            return None
        if self.layout.pointed:
            return self.parsed.hexes.get(self.layout.at((left + x / 300, top + y / 225 * PITCH)))
        return self.parsed.hexes.get(self.layout.at((left + x / 225 * PITCH, top + y / 300)))

    def on_level(self, level: str | None) -> bool:
        """Return whether this is the zoom level that is read. Each has coordinates of its own."""
        return level in (None, self.tiles.get("viewLevel", level))

    def place_of(self, element: Element) -> ParsedHex | None:
        location = element.find("location")
        if location is not None:
            return self.at(_point(location)) if self.on_level(location.get("viewLevel")) else None
        if "x" in element.attrib:  # a note, before 2025
            return self.at(_point(element)) if self.on_level(element.get("viewLevel")) else None
        if key := re.fullmatch(r"([A-Z]+),(-?[0-9.]+),(-?[0-9.]+)", element.get("key", "")):
            return self.at((float(key[2]), float(key[3]))) if self.on_level(key[1]) else None
        return None

    def read_tiles(self) -> None:
        fields = (self.root.findtext("terrainmap") or "").strip().split("\t")
        names = {number.strip(): _bare(name) for name, number in zip(fields[::2], fields[1::2], strict=True)}
        columns = [re.findall(r"\S.*", row.text or "") for row in self.tiles.iterfind("tilerow")]
        check_hex_count(sum(map(len, columns)))
        if max(map(abs, self.first)) + max(len(columns), *map(len, columns), 0) > MAX_COORDINATE:
            raise Refusal(f"The map's hexes are numbered past {MAX_COORDINATE:,}. Use a part of it.")
        globe = self.root.get("mapProjection") == "ICOSAHEDRAL"
        for column, lines in enumerate(columns, self.first[0]):
            for row, line in enumerate(lines, self.first[1]):
                terrain, _, *flags = line.strip().split("\t")
                if "." in flags[0]:  # the oldest files have a fraction here
                    flags = flags[1:]
                found = ParsedHex(names.get(terrain, f"Terrain {terrain[:9]}"), icy=flags[0] == "1")
                if flags[1] == "1":
                    found.hidden = ("land",)
                if globe and found.land == "Empty":  # the gaps of the unfolded globe cannot be walked
                    found.ground = Ground.WATER
                self.parsed.hexes[hex_key(column, row)] = found
        if globe:
            self.parsed.report.add_warning(
                "The map is a globe, and comes in flat: no route crosses its seams, and its gaps are water."
            )

    def name(self, found: ParsedHex, text: str, *elements: Element) -> None:
        found.add_name(text, self.secret(*elements) or "land" in found.hidden)

    def read_places(self) -> None:
        parents = {}
        for feature in self.root.iterfind("features/feature"):
            if found := self.place_of(feature):
                parents[feature.get("uuid")] = found
                kind, label = feature.get("type", ""), feature.find("label")
                if label is not None and (text := "".join(label.itertext()).strip()):
                    self.name(found, text, feature, label)
                    self.used.add(feature)
                elif _BUILT.intersection(land_words(kind)):
                    found.add_note(_bare(kind))
                    self.used.add(feature)
        for label in self.root.iterfind("labels/label"):
            if found := self.place_of(label):
                self.name(found, "".join(label.itertext()), label)
                self.used.add(label)
        for note in self.root.iterfind("notes/note"):
            if found := parents.get(note.get("parent", "")) or self.place_of(note):
                parts = [note.get("title", ""), *html_text(note.findtext("notetext") or "", keep_lines=True)]
                parts += [table.text or "" for table in note.iterfind("table")]
                found.add_note("\n".join(part.strip() for part in parts if part.strip()))
                self.used.add(note)

    def read_lines(self) -> None:
        steps = 0
        for shape in self.root.iterfind("shapes/shape"):
            if shape.get("type", "Path") != "Path" or not self.on_level(shape.get("currentShapeViewLevel")):
                continue
            tags, layer = (road_or_river(land_words(shape.get(each, ""))) for each in ("tags", "mapLayer"))
            line_kind = tags or layer
            if not line_kind:
                continue
            secret = self.secret(shape)
            for piece in _pieces(shape):
                samples = int(sum(map(dist, piece, piece[1:])) / _SAMPLE) + 1
                if (steps := steps + samples) > MAX_STEPS:
                    raise lines_too_long()
                for sample in range(samples + 1):
                    if found := self.at(_along(piece, sample / samples)):
                        found.add_line(line_kind, secret or "land" in found.hidden)
                        self.used.add(shape)

    def read(self) -> ParsedMap:
        self.read_tiles()
        self.read_places()
        self.read_lines()
        for path, noun, why in _CONTENTS:
            for number, element in enumerate(self.root.iterfind(path), 1):
                if element not in self.used:
                    about = element.get("tags") or element.get("title") or _bare(element.get("type", ""))
                    place = f"{noun} {number} {one_line(about)[:40]}".strip()
                    self.parsed.leave_out(place, why, warn=noun in ("grid", "shape", "tile", "note"))
        return self.parsed


def _unsuitable(root: Element) -> str:
    kind = root.get("type", "WORLD")
    if root.get("hexOrientation") == "SQUARE":
        return f"{_KINDS[kind]} of squares" if kind in _KINDS else "a map of squares"
    if kind in ("WORLD", "CONTINENT", "KINGDOM", "PROVINCE"):
        return ""
    return _KINDS.get(kind, f"a {one_line(kind[:30]).lower()} map")


def read_worldographer(text: str, name: str) -> ParsedMap:
    """Read a Worldographer map's XML."""
    text = _CONTROL.sub(" ", text).lstrip()
    if _DOCTYPE.match(text):
        raise Refusal("The file holds a DOCTYPE, which no Worldographer map does. Save it again from there.")
    try:
        root = fromstring(text)
        tiles = root.find("tiles")
        if root.tag != "map" or tiles is None:
            kind = "an SVG picture" if root.tag.endswith("svg") else "XML of another kind"
            raise Refusal(f"The file is {kind}. Give a Worldographer map, Text Mapper's text or a hex key.")
        parsed = _Reader(root, tiles, name).read()
    except (ParseError, ValueError, LookupError, OverflowError) as error:
        raise Refusal(
            f"The Worldographer map is damaged ({one_line(str(error)[:80])}). Save it again from there."
        ) from None
    parsed.unsuitable = _unsuitable(root)
    return parsed
