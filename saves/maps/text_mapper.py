"""Text Mapper's lines, bare or fenced in a note. An `include` is never fetched."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from rules.base import limits
from rules.base.text import one_line
from rules.hexes.labels import Labels
from rules.hexes.land_text import is_sentence, split_land
from rules.hexes.lands import Ground, is_land_word, land_words
from rules.hexes.layout import Layout, hex_key, position
from rules.map.new_map import check_hex_count
from saves.maps.parsed_map import MAX_STEPS, ParsedHex, ParsedMap, lines_too_long, road_or_river

# Column, row and perhaps a level: 0304, -01-02, 030401 or 100.104.
_PLACE = r"(?:(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d\d))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_PLACES = re.compile(f"{_PLACE}(?:-|$)", re.ASCII)
_LINE = re.compile(r"(-?\d\d[-.\d]+)[ \t]+(\S.*)", re.ASCII)
# Perhaps a tag; the text; then its size, and what moves or turns it.
_LABEL = re.compile(r'(?:\b(\w{1,40})=)?["“”„]([^"“”]*)["“”](?:\s*(?:-?\d+\b|[a-z]{1,20}\([^()]*\)))*')
_ROW = re.compile(r'[^\s"“]+( [^\s"“]+)?\t+[^\s"“]|[^\s,;|]* ?[,;|]')  # of a table
_FENCE = re.compile(r"(```+|~~~+)\s*text-?mapper\b", re.IGNORECASE)
_DUNGEON = {"empty", "wall", "door", "stair", "pillar", "secret-door", "stair-down", "stair-up"}
_WATERS = {"water", "ocean", "sea", "coast"}
_COLOUR = re.compile(r"(?:\w+-)?(?:green|gr[ae]y|blue)|white|soil|dust|rock|sand")


def _blocks(text: str) -> list[dict[int, str]]:
    """Return the lines of each fenced map, or else of the whole text, by their numbers."""
    lines = {number: line.replace("\xa0", " ").strip() for number, line in enumerate(text.split("\n"), 1)}
    blocks: list[dict[int, str]] = []
    fence = ""
    for number, line in lines.items():
        line = line.lstrip("> ")  # a note may hold its map in a callout
        if fence and line.startswith(fence):
            fence = ""
        elif fence:
            blocks[-1][number] = line
        elif opening := _FENCE.match(line):
            fence = opening[1]
            blocks.append({})
    return blocks or [lines]


def _drawing(line: str) -> tuple[list[tuple[int, int]], str]:
    """Return the hex and level of each place that a line draws on, and the rest of the line."""
    match = _LINE.fullmatch(line[:5000])
    stops, end = [], 0
    while match and end < len(match[1]):
        if not (place := _PLACES.match(match[1], end)):
            return [], ""
        column, row, level = place.groups()[:3] if place[1] else place.groups()[3:]
        stops.append((hex_key(int(column), int(row)), int(level or 0)))
        end = place.end()
    return stops, match[2] if match else ""


def _words_and_labels(rest: str) -> tuple[list[str], str, list[str]]:
    """Return the words to draw, the name, and any other text."""
    labels = [(tag, text.rpartition("|")[2]) for tag, text in _LABEL.findall(rest)]  # in Obsidian, link|text
    names = [text for wanted in ("name", "") for tag, text in labels if tag == wanted] or [""]
    others = [f"{tag}: {text}" for tag, text in labels if tag not in ("name", "")]
    words, mark, comment = _LABEL.sub(" ", rest).partition("#")
    return words.split(), names[0], [*names[1:], *others, mark + comment.strip()]


def is_text_mapper(text: str) -> bool:
    """Return whether the text is a map. A hex key's lines start alike, but go on as prose or cells."""
    if _FENCE.search(text):
        return True
    lines = [x for x in _blocks(text[:100_000])[0].values() if x and not x.startswith(("#", "```"))]
    drawn = [rest for stops, rest in map(_drawing, lines) if stops]
    if any(re.fullmatch(r"(?:include|option) \S+", line) for line in lines):
        return bool(drawn)
    prose = sum(is_sentence(_words_and_labels(rest)[0]) for rest in drawn)
    paragraphs = sum(line.endswith(".") and not _drawing(line)[0] for line in lines)
    rows = sum(bool(_ROW.match(line)) for line in lines)
    return (rows + paragraphs) * 2 < len(drawn) and prose * 4 < len(drawn)


def _walk(layout: Layout, stops: list[int]) -> Iterator[int]:
    """Yield a line's hexes as the tool draws it: to the neighbour nearest in numbers, north-west first."""
    yield stops[0]
    for here, goal in pairwise(stops):
        while here != goal:
            *others, north_west = layout.neighbours(here)
            here = min([north_west, *others], key=lambda near: dist(position(near), position(goal)))
            yield here


def _paint(found: ParsedHex, rest: str, land_fills: bool) -> list[str]:
    """Draw a line on its hex, and return the earlier words that it covers.

    A colour fills the whole hex. In the tool's default style so does every land word (`land_fills`).
    """

    def fills(word: str) -> bool:
        return word in _WATERS or bool(_COLOUR.fullmatch(word)) or (land_fills and is_land_word(word))

    words, label, texts = _words_and_labels(rest)
    if is_sentence(words):
        land, prose = split_land(" ".join(words))
        words, texts = land.split(), [*texts, prose]
    earlier, covered = found.land.split(), []
    if new_fills := list(filter(fills, words)):
        found.ground = Ground.WATER if new_fills[-1] in _WATERS else None
        covered = [x for x in earlier if x not in words and (fills(x) or (found.ground and is_land_word(x)))]
    kept = [word for word in earlier if word not in covered]
    found.land = one_line(" ".join(dict.fromkeys([*kept, *words]))[: limits.NAME])
    found.add_name(label, None)
    for text in texts:
        found.add_note(text)
    return covered


def _lay_line(parsed: ParsedMap, stops: list[int], rest: str) -> str:
    """Lay a road or a river. Return why the line is left out, if it is."""
    words, label, _ = _words_and_labels(rest)
    if not (kind := road_or_river(land_words(" ".join(words)))):
        return "The line is neither a road nor a river."
    layout = Layout(parsed.pointed, bool(parsed.odd))
    crossed = [parsed.hexes[key] for key in _walk(layout, stops) if key in parsed.hexes]
    for found in crossed:
        found.add_line(kind)
        found.add_note(label and f"{kind.capitalize()}: {label}")
    return "" if crossed else "The line crosses no hex of the map."


def read_text_mapper(text: str, name: str) -> ParsedMap:
    """Read the surface level of the first Text Mapper map in a text."""
    lines, *more = _blocks(text)
    options = {
        line: number
        for number, line in lines.items()
        if line in ("option horizontal", "option swap-even-odd")
    }
    parsed = ParsedMap(
        "Text Mapper map", name, Labels(), "option horizontal" in options, "option swap-even-odd" in options
    )
    includes = " ".join(line for line in lines.values() if line.startswith("include "))
    drawn = {number: drawing for number, line in lines.items() if (drawing := _drawing(line))[0]}
    surface = min((stops[0][1] for stops, _ in drawn.values() if len(stops) == 1), default=0)
    on_surface = {
        n: ([key for key, _ in stops], rest) for n, (stops, rest) in drawn.items() if stops[0][1] == surface
    }
    check_hex_count(len({keys[0] for keys, _ in on_surface.values() if len(keys) == 1}))
    steps = (Layout().distance(*pair) for keys, _ in on_surface.values() for pair in pairwise(keys))
    if sum(steps) > MAX_STEPS // 5:
        raise lines_too_long()
    # Why each line is left out. A line that was used has no reason.
    reasons = dict.fromkeys(drawn, "It is on another level of the map.") | dict.fromkeys(options.values(), "")
    reasons |= {number: "Only a note's first map is read." for block in more for number in block}
    land_fills = not re.search("gnomeyland|bright", includes)
    for number, (keys, rest) in sorted(on_surface.items(), key=lambda item: len(item[1][0]) > 1):
        reasons[number] = _lay_line(parsed, keys, rest) if len(keys) > 1 else ""
        if len(keys) == 1 and (
            covered := _paint(parsed.hexes.setdefault(keys[0], ParsedHex()), rest, land_fills)
        ):
            parsed.leave_out(f"{' '.join(covered)} under line {number}", "It is painted over.", warn=False)
    for number, line in enumerate(text.split("\n"), 1):
        why = reasons.get(number, "It draws no hex, road or river. An include is never fetched.")
        if why and re.search(r"\w", line) and not _FENCE.search(line):
            parsed.leave_out(f"line {number} (“{one_line(line[:200])[:40]}”)", why, warn=number in reasons)
    places = [lines[number].split()[0] for number in on_surface]
    if places and all("." in place for place in places):
        parsed.labels = Labels(min(len(place.lstrip("-").partition(".")[0]) for place in places), ".")
    rooms = [_DUNGEON.intersection(found.land.split()) for found in parsed.hexes.values()]
    # A wilderness may have many "empty" hexes, but no doors or stairs.
    if "gridmapper" in includes or (
        sum(map(bool, rooms)) * 2 > len(rooms) and any(x - {"empty"} for x in rooms)
    ):
        parsed.unsuitable = "a dungeon map of squares"
    return parsed
