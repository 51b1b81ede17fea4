"""The legend of a drawn map."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.hexes.lands import Scenery
from rules.hexes.picture import Tile
from tui.text.hexes.colours import is_pale, land_sign, line_sign, scheme_for, sign
from tui.text.lines import Line, Span, fit, muted, width_of
from tui.text.screen import Screen, ink

Entry = list[Span]
SIGNS = (
    "road",
    "river",
    "bridge",
    "place",
    "secret",
    "visited",
    "party",
    "rival",
    "raid",
    "scheduled",
    "lair",
    "route",
    "goal",
)


def swatch(mark: str, pen: int, fill: int, screen: Screen) -> Span:
    """Return a sample of a character in its colours."""
    return Span(f" {mark} ", ink(pen, fill)) if screen.colours else Span(f" {mark} ", "title")


def land_swatch(look: Scenery, screen: Screen) -> Span:
    """Return a sample of a kind of scenery."""
    return swatch(land_sign(look, screen), *scheme_for(screen).land[look], screen)


def land_entries(looks: Iterable[Scenery], screen: Screen) -> list[Entry]:
    """Return an entry for each kind of scenery, with its travel multiplier."""
    wanted = set(looks)
    return [
        [land_swatch(look, screen), Span(f" {look}"), muted(look.cost)] for look in Scenery if look in wanted
    ]


def commonest_lands(tiles: Iterable[Tile], screen: Screen) -> list[Entry]:
    """Return a short entry for each kind of scenery among the tiles, commonest first."""
    looks = Counter(tile.scenery for tile in tiles)
    return [[land_swatch(look, screen), Span(f" {look}")] for look, _ in looks.most_common()]


def sign_entries(names: Iterable[str], screen: Screen, outlined: bool = True) -> list[Entry]:
    """Return an entry for each of some `SIGNS`.

    Hexes too small to be `outlined` have marks in place of lines.
    """
    scheme = scheme_for(screen)
    fill = scheme.land[Scenery.PLAINS][1]
    entries = []
    for name in names:
        if name in scheme.marks:
            sample = swatch(sign(name, screen), *scheme.marks[name], screen)
        elif name in ("route", "goal") and not outlined:
            sample = swatch(sign(name, screen), *scheme.marks["way"], screen)
        elif name in ("road", "river", "bridge") and not outlined:
            pens = scheme.lines["river" if name == "river" else "road"]
            sample = swatch(sign(name, screen), pens[is_pale(fill)], fill, screen)
        elif name in scheme.lines and screen.colours:
            sample = Span(line_sign(name, 10, screen) * 3, ink(scheme.lines[name][is_pale(fill)], fill))
        else:
            sample = Span(f" {sign(name, screen)} ", "title")
        entries.append([sample, Span(f" {name}")])
    return entries


def in_columns(entries: Sequence[Entry], width: int) -> list[Line]:
    """Arrange entries in as many columns as fit the width."""
    each = max(map(width_of, entries), default=1) + 1
    across = max((width + 1) // each, 1)
    rows = (entries[start : start + across] for start in range(0, len(entries), across))
    return [fit([span for entry in row for span in fit(entry, each)][:-1], width) for row in rows]
