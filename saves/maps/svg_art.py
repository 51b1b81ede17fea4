"""The printed map's colours and symbols. The fills are pale, and each symbol tells its land without them."""

from rules.hexes.lands import Scenery

STYLE = """
text{font-family:Georgia,'DejaVu Serif',serif;text-anchor:middle;fill:#2b2620}
.hex{stroke:#6b6250;stroke-opacity:.35;stroke-width:1}
.ink,.line{fill:none;stroke-linecap:round;stroke-linejoin:round}
.ink{stroke-width:2}
.label{font-family:'DejaVu Sans',Verdana,sans-serif;fill:#4a4438}
.halo{stroke:#fff;stroke-opacity:.8;stroke-width:4;stroke-linejoin:round;fill:#fff}
.key{text-anchor:start;font-size:17px}
"""
RIVER = 'stroke="#3f86c0" stroke-width="6"'
ROAD_EDGE = 'stroke="#fffaf0" stroke-width="8"'
ROAD = 'stroke="#7a4a1e" stroke-width="4"'
BORDER = 'stroke="#4a3b52" stroke-width="2.5" stroke-dasharray="1 6"'
SHORE = 'stroke="#3b6c8f" stroke-width="2.5"'
TRAIL = 'stroke="#b3261e" stroke-width="4" stroke-dasharray="9 9"'


def _at(shape: str, *spots: tuple[int, int]) -> str:
    return "".join(f"M{x} {y}{shape}" for x, y in spots)


_TUFT = "m-6 -5l3 6m3 -9v9m6 -6l-3 6"
_REEDS = "m-10 0h20m-15 -8l2 8m3 -11v11m5 -8l-2 8"
_MOUND = "m-14 0q14 -20 28 0"
_TREE = "v-7m0 0c-13 0 -9 -11 -5 -12c-1 -8 11 -8 10 0c4 1 8 12 -5 12"
_FIR = "v-5h-8l8 -21l8 21h-8"
_WAVE = "m-14 0q3.5 -5 7 0t7 0t7 0t7 0"
_DOT = "h.5"

# The fill, the ink, and the symbol's path, for a hex that is 100 across.
LOOKS = {
    Scenery.PLAINS: ("#eef2cd", "#9aa860", _at(_TUFT, (-16, 2), (16, 14))),
    Scenery.HILLS: ("#e6dcae", "#94814a", _at(_MOUND, (-11, 2), (12, 17))),
    Scenery.FOREST: ("#c3dfa8", "#4f7d3c", _at(_TREE, (-14, 10), (13, 20))),
    Scenery.MARSH: ("#cfe4d2", "#5c8a76", _at(_REEDS, (-13, 1), (13, 17))),
    Scenery.DESERT: (
        "#f8ebc0",
        "#b3954d",
        _at(_DOT, (-20, 0), (-6, -8), (10, -3), (22, 6), (-12, 14), (4, 10), (12, 20)),
    ),
    Scenery.BROKEN: ("#d3c391", "#75632f", _at(_MOUND, (-15, 6), (15, 6), (0, 22))),
    Scenery.DEEP_WOODS: ("#9dc792", "#2f5e33", _at(_FIR, (-20, 14), (0, 25), (20, 12))),
    Scenery.SWAMP: ("#a9c7b4", "#3c6a5a", _at(_REEDS, (-15, 1), (15, 1)) + _at(_WAVE, (0, 16))),
    Scenery.DUNES: ("#f1d79a", "#a87c2c", _at("m-17 0q12 -2 19 -13q1 10 13 13", (-8, 2), (9, 19))),
    Scenery.MOUNTAINS: ("#cfc6bb", "#5f5548", "M-27 18l18 -32l18 32M2 5l10 -12l15 25M-9 -14l2 16"),
    Scenery.PEAKS: (
        "#f3f5f8",
        "#4d586b",
        "M-29 22l19 -42l19 42M2 6l11 -17l16 33M-17 -4l5 5l3 -6l6 5M8 -3l5 4l4 -3",
    ),
    Scenery.WATER: ("#c9e2f2", "#8db8d6", _at(_WAVE, (0, 8))),
}
SYMBOLS = {
    "place": '<circle r="7" fill="#2b2620" stroke="#fff" stroke-width="2.5"/>',
    "secret": '<circle r="6" fill="#fff" stroke="#2b2620" stroke-width="2.5"/>',
    "visited": '<path d="M-4 -1v8M4 -8v8" stroke="#8f1d16" stroke-width="5" stroke-linecap="round"/>',
    "party": '<path d="M0 10V-18l19 7l-19 7" fill="#b3261e" stroke="#2b2620" stroke-width="2.5"/>',
    "rival": '<path d="M0 -12L12 0L0 12L-12 0z" fill="#1c1c1c" stroke="#fff" stroke-width="2"/>',
    "scheduled": '<circle r="10" fill="none" stroke="#b3261e" stroke-width="3" stroke-dasharray="4 4"/>',
    "raid": '<path d="M-9 -9L9 9M9 -9L-9 9" stroke="#b3261e" stroke-width="5" stroke-linecap="round"/>',
    "lair": '<path d="M-9 7v-6a9 9 0 0 1 18 0v6z" fill="#2b2620" stroke="#fff" stroke-width="2"/>',
}
