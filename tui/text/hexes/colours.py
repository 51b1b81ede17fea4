"""The map's colours and symbols.

It uses the 256-colour palette, which takes half the bytes of true colour.
"""

from typing import NamedTuple

from rules.hexes.lands import Scenery
from tui.text.screen import Screen

Colours = tuple[int, int]  # foreground and background

# The sign; the same in ASCII; then the colours in a dark theme, in a light one, and where there are only 16.
_LAND: dict[Scenery, tuple[str, str, Colours, Colours, Colours]] = {
    Scenery.PLAINS: ("·", ".", (22, 107), (65, 193), (0, 10)),
    Scenery.HILLS: ("∩", "n", (187, 101), (101, 187), (0, 3)),
    Scenery.FOREST: ("♣", "f", (150, 64), (28, 150), (0, 2)),
    Scenery.MARSH: ('"', '"', (152, 66), (29, 151), (0, 14)),
    Scenery.DESERT: (":", ":", (94, 180), (137, 230), (0, 11)),
    Scenery.BROKEN: ("M", "M", (180, 58), (58, 144), (15, 3)),
    Scenery.DEEP_WOODS: ("♠", "F", (71, 22), (22, 108), (15, 2)),
    Scenery.SWAMP: ("%", "%", (115, 23), (23, 109), (0, 6)),
    Scenery.DUNES: ("s", "s", (94, 179), (130, 222), (1, 11)),
    Scenery.MOUNTAINS: ("^", "^", (252, 241), (238, 249), (15, 8)),
    Scenery.PEAKS: ("▲", "A", (231, 247), (60, 254), (0, 7)),
    Scenery.WATER: ("≈", "w", (38, 24), (32, 153), (14, 4)),
}
_SIGNS = {
    "place": "●o",
    "secret": "○?",
    "visited": "°'",
    "party": "@@",
    "rival": "$$",
    "raid": "!!",
    "scheduled": "¡:",
    "lair": "&&",
    "route": "•*",
    "goal": "×X",
    "road": "==",
    "river": "~~",
    "bridge": "##",
}
# By which of north, east, south and west a cell is joined, as the bits 1, 2, 4 and 8.
_LINES = {
    "road": ("━╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "=|=+||++=+=+++++"),
    "river": ("~╵╶╰╷│╭├╴╯─┴╮┤┬┼", "~" * 16),
    "route": ("•║═╚║║╔╠═╝═╩╗╣╦╬", "*" * 16),
}


class ColourScheme(NamedTuple):
    land: dict[Scenery, Colours]
    regions: tuple[int, ...]  # backgrounds that tell neighbouring regions apart
    ramp: tuple[int, ...]  # backgrounds from worst to best
    unshaded: Colours
    cursor: Colours
    marks: dict[str, Colours]
    lines: dict[str, Colours]  # foregrounds for a dark background and for a pale one
    writing: Colours  # the same, for names
    parties: tuple[int, ...]  # backgrounds that tell parties apart


_DARK = ColourScheme(
    {look: row[2] for look, row in _LAND.items()},
    regions=(95, 65, 60, 137, 66, 96, 101, 67, 131, 29, 97, 94),
    ramp=(95, 137, 143, 107, 71),
    unshaded=(242, 236),
    cursor=(16, 231),
    marks={
        "party": (231, 161),
        "rival": (231, 16),
        "raid": (16, 208),
        "scheduled": (16, 229),
        "lair": (231, 54),
        "way": (161, 218),
    },
    lines={"road": (223, 94), "river": (117, 26), "route": (213, 161)},
    writing=(231, 16),
    parties=(161, 26, 92, 166, 30, 124, 19, 127),
)
_LIGHT = _DARK._replace(
    land={look: row[3] for look, row in _LAND.items()},
    regions=(217, 151, 147, 223, 152, 182, 187, 117, 216, 158, 189, 229),
    ramp=(217, 223, 229, 193, 114),
    unshaded=(248, 254),
    cursor=(231, 236),
)
_SIXTEEN = ColourScheme(
    {look: row[4] for look, row in _LAND.items()},
    regions=(2, 3, 6, 5, 10, 11, 14, 7, 9),
    ramp=(9, 3, 11, 10, 2),
    unshaded=(7, 8),
    cursor=(0, 15),
    marks={
        "party": (15, 1),
        "rival": (15, 0),
        "raid": (0, 9),
        "scheduled": (0, 11),
        "lair": (15, 5),
        "way": (15, 13),
    },
    lines={"road": (11, 0), "river": (14, 4), "route": (13, 1)},
    writing=(15, 0),
    parties=(1, 4, 5),
)


def scheme_for(screen: Screen) -> ColourScheme:
    """Return the colours that suit a terminal and its theme."""
    if screen.colours == 16:
        return _SIXTEEN
    return _DARK if screen.dark else _LIGHT


def is_pale(fill: int) -> bool:
    """Return whether a palette colour is light enough to need dark text on it."""
    if fill < 16:
        return fill not in (0, 1, 4, 5, 8)
    if fill >= 232:
        return fill >= 245
    red, green, blue = (fill - 16) // 36, (fill - 16) // 6 % 6, (fill - 16) % 6
    return 3 * red + 6 * green + blue >= 23


def land_sign(look: Scenery, screen: Screen) -> str:
    """Return the character for a kind of scenery."""
    return _LAND[look][1] if screen.ascii else _LAND[look][0]


def sign(name: str, screen: Screen) -> str:
    """Return the character for a marker such as "party" or "lair"."""
    return _SIGNS[name][screen.ascii]


def line_sign(name: str, joins: int, screen: Screen) -> str:
    """Return the character for a road, river or route that joins the sides in the bits of `joins`."""
    return _LINES[name][screen.ascii][joins]
