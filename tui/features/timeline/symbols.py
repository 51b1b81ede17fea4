"""The timeline's symbols. Each is told apart by its character, so colour is never needed."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.play.timeline import StretchKind
from rules.state.outlines import Outcome
from tui.text.lines import Line, Span, muted


class Symbol(NamedTuple):
    rank: int  # where several share a column, the highest shows
    glyph: str
    role: str
    meaning: str


BLANK = Symbol(0, " ", "", "")
UNPLAYED = Symbol(0, "░", "faint", "behind")
TO_COME = Symbol(1, "╌", "muted", "to come")
SEVEN = Symbol(5, "7", "warn", "Seven")
RIVAL = Symbol(0, "$", "bad", "rival")  # before its name, as on the map
TODAY = Symbol(20, "│", "key", "their today")
BARS = {
    StretchKind.PENALTY: Symbol(1, "─", "warn", "penalty"),
    StretchKind.TRAVEL: Symbol(3, ">", "key", "travel"),
    StretchKind.SEARCH: Symbol(2, "━", "title", "search"),
    StretchKind.SIEGE: Symbol(3, "■", "bad", "siege"),
    StretchKind.SCHEDULED: Symbol(11, "P", "warn", "scheduled"),
}
POINTS = {
    StretchKind.PLACING: Symbol(4, "@", "", "placed"),
    StretchKind.CHASE: Symbol(8, "c", "good", "chase"),
    StretchKind.REGROUPING: Symbol(12, "&", "key", "split or merge"),
    StretchKind.RAID: Symbol(13, "R", "bad", "raid"),
}
OUTCOMES = {
    Outcome.NOTHING: Symbol(6, "o", "", "nothing"),
    Outcome.FOUND: Symbol(7, "+", "good", "found"),
    Outcome.FUMBLE: Symbol(9, "!", "bad", "fumble"),
    Outcome.TAKEN: Symbol(10, "x", "good", "taken"),
    Outcome.SAVE: Symbol(14, "S", "warn", "Save"),
    Outcome.WAITING: Symbol(15, "?", "warn", "waiting"),
}
_IN_ORDER = [
    BARS[StretchKind.TRAVEL],
    BARS[StretchKind.SEARCH],
    TO_COME,
    SEVEN,
    *OUTCOMES.values(),
    TODAY,
    UNPLAYED,
    *POINTS.values(),
    BARS[StretchKind.SCHEDULED],
    BARS[StretchKind.SIEGE],
    BARS[StretchKind.PENALTY],
    RIVAL,
]


def legend(shown: Iterable[Symbol], width: int) -> list[Line]:
    """Return the legend for the symbols shown, on as few lines as possible."""
    wanted = {*shown, BARS[StretchKind.SEARCH], TODAY}
    lines: list[list[Span]] = [[]]
    used = 0
    for symbol in filter(wanted.__contains__, _IN_ORDER):
        if used + len(symbol.meaning) + 2 > width:
            lines.append([])
            used = 0
        lines[-1] += [Span(symbol.glyph, symbol.role), muted(f" {symbol.meaning}  ")]
        used += len(symbol.meaning) + 4
    return [[*line[:-1], muted(line[-1].text.rstrip())] for line in lines if line]
