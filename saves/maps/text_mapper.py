"""Text Mapper's lines, bare or fenced in a note. An `include` is never fetched."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist

from rules.base import limits
from rules.base.text import first_few, one_line, plural
from rules.hexes.labels import Labels
from rules.hexes.lands import land_words
from rules.hexes.layout import Layout, hex_key, position
from rules.map.new_map import within_limit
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


def _blocks(text: str) -> list[list[str]]:
    """The lines of each fenced map, or else of the whole text."""
    lines = [line.replace("\xa0", " ").strip() for line in text.splitlines()]
    blocks: list[list[str]] = []
    fence = ""
    for line in lines:
        line = line.lstrip("> ")  # a note may hold its map in a callout
        if fence and line.startswith(fence):
            fence = ""
        elif fence:
            blocks[-1].append(line)
        elif opening := _FENCE.match(line):
            fence = opening[1]
            blocks.append([])
    return blocks or [lines]


def _stops(text: str) -> list[tuple[int, int]]:
    """Each as its key and its level. Empty unless the whole text is places."""
    stops, end = [], 0
    while end < len(text):
        match = _PLACES.match(text, end)
        if not match:
            return []
        column, row, level = match.groups()[:3] if match[1] else match.groups()[3:]
        stops.append((hex_key(int(column), int(row)), int(level or 0)))
        end = match.end()
    return stops


def is_text_mapper(text: str) -> bool:
    """A table's rows may begin with a hex too, but they have separators."""
    if _FENCE.search(text):
        return True
    lines = [line for line in _blocks(text[:100_000])[0] if line and not line.startswith(("#", "```"))]
    drawn = [match[2] for line in lines if (match := _LINE.fullmatch(line)) and _stops(match[1])]
    if any(line.startswith(("include ", "option ")) for line in lines):
        return bool(drawn)
    return sum(bool(_ROW.match(line)) for line in lines) * 2 < len(drawn)


def _words_and_labels(rest: str) -> tuple[list[str], str, list[str]]:
    """The words, the name, and any other text."""
    labels = [(tag, text.rpartition("|")[2]) for tag, text in _LABEL.findall(rest)]  # in Obsidian, link|text
    names = [text for wanted in ("name", "") for tag, text in labels if tag == wanted] or [""]
    others = [f"{tag}: {text}" for tag, text in labels if tag not in ("name", "")]
    return _LABEL.sub(" ", rest).split(), names[0], names[1:] + others


def _walk(layout: Layout, stops: list[int]) -> Iterator[int]:
    """As the tool draws it: to the neighbour nearest in plain numbers, trying the north-west first."""
    yield stops[0]
    for here, goal in pairwise(stops):
        while here != goal:
            *others, north_west = layout.neighbours(here)
            here = min([north_west, *others], key=lambda near: dist(position(near), position(goal)))
            yield here


def _lay_lines(parsed: ParsedMap, lines: list[tuple[list[int], str]]) -> None:
    layout = Layout(parsed.pointed, bool(parsed.odd))
    if sum(layout.distance(*pair) for stops, _ in lines for pair in pairwise(stops)) > MAX_STEPS // 5:
        raise lines_too_long()
    others = []
    for stops, rest in lines:
        words, label, _ = _words_and_labels(rest)
        course = road_or_river(land_words(" ".join(words)))
        if not course:
            others.append(one_line("".join(words[:1])[:30]))
            continue
        crossed = [parsed.hexes[key] for key in _walk(layout, stops) if key in parsed.hexes]
        for found in crossed:
            found.lay(course)
            if label:
                found.note(f"{course.capitalize()}: {label}")
    if others:
        parsed.warnings.append(f"Left out: lines that are neither road nor river: {first_few(others)}.")


def read_text_mapper(text: str) -> ParsedMap:
    lines, *more = _blocks(text)
    options = {" ".join(line.split()[1:]) for line in lines if line.startswith("option ")}
    parsed = ParsedMap("Text Mapper map", Labels(), {}, "horizontal" in options, "swap-even-odd" in options)
    drawn = [(match, _stops(match[1])) for line in lines if (match := _LINE.fullmatch(line[:5000]))]
    drawn = [(match, stops) for match, stops in drawn if stops]
    surface = min((stops[0][1] for _, stops in drawn), default=0)
    kept = [(match, [key for key, _ in stops]) for match, stops in drawn if stops[0][1] == surface]
    within_limit(len({keys[0] for _, keys in kept if len(keys) == 1}))
    for match, keys in kept:
        if len(keys) == 1:
            words, label, texts = _words_and_labels(match[2])
            found = parsed.hexes.setdefault(keys[0], ParsedHex())
            found.land = one_line(" ".join(dict.fromkeys([*found.land.split(), *words]))[: limits.NAME])
            found.call(label, None)
            for each in texts:
                found.note(each)
    if kept and all("." in match[1] for match, _ in kept):
        parsed.labels = Labels(min(len(match[1].lstrip("-").partition(".")[0]) for match, _ in kept), ".")
    _lay_lines(parsed, [(keys, match[2]) for match, keys in kept if len(keys) > 1])
    rooms = sum(bool(_DUNGEON.intersection(found.land.split())) for found in parsed.hexes.values())
    includes = [line for line in lines if line.startswith("include ")]
    if any("gridmapper" in line for line in includes) or (rooms * 2 > len(parsed.hexes) and _walled(parsed)):
        parsed.unfit = "a dungeon map of squares"
    if len(kept) < len(drawn):
        parsed.warnings.append("Left out: the map's other levels.")
    if more:
        parsed.warnings.append(
            f"Left out: {plural(len(more), 'more map')} in the note. Only the first is read."
        )
    if includes:
        names = first_few(one_line(line.removeprefix("include")[:80]) for line in includes)
        parsed.readings.append(f"Not fetched, as no include is: {names}")
    return parsed


def _walled(parsed: ParsedMap) -> bool:
    """A wilderness may have many an "empty" hex, but no doors or stairs."""
    return any((_DUNGEON - {"empty"}).intersection(found.land.split()) for found in parsed.hexes.values())
