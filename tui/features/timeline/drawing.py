"""Drawing the lanes, for the page and for the command."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from rules.play.timeline import Lane, Stretch, StretchKind
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.outlines import ChaseOutline, HuntOutline, Outcome
from tui.features.timeline.symbols import (
    BARS,
    BLANK,
    OUTCOMES,
    POINTS,
    RIVAL,
    SEVEN,
    TO_COME,
    TODAY,
    UNPLAYED,
    Symbol,
    legend,
)
from tui.features.timeline.window import DayWindow, place_labels, ruler
from tui.features.timeline.wording import lane_name
from tui.text.lines import Line, Span, fit, muted, width_of

_MAX_NAME_WIDTH = 16
_OF_KIND = BARS | POINTS
_BEHIND = "{:,} behind"


def margins(world: World) -> tuple[int, int]:
    """Return the widths left of the lanes, for names, and right of them, for how far behind a party is."""
    names = [width_of(party.name) + 2 * party.rival for party in world.all(Party)]
    left = min(max([*names, 12]), _MAX_NAME_WIDTH) + 1
    gaps = [world.day - world.party_day(party.id) for party in world.active(Party)]
    right = len(_BEHIND.format(max(gaps))) + 1 if any(gaps) else 0
    return left, right


def is_rival(lane: Lane) -> bool:
    return isinstance(lane.owner, Party) and lane.owner.rival


def point_symbols(stretch: Stretch) -> list[tuple[int, Symbol]]:
    """Return the symbols that a stretch puts on single days, each with its day."""
    hunt = stretch.about
    if not isinstance(hunt, HuntOutline):
        return [(stretch.first, POINTS[stretch.kind])] if stretch.kind in POINTS else []
    ending = hunt.last, OUTCOMES[hunt.outcome]
    return [*((day, SEVEN) for day in hunt.sevens), ending] if hunt.sevens else [ending]


def lane_symbols(lane: Lane, window: DayWindow, worlds_day: int) -> list[Symbol]:
    """Return the symbol for each column of a lane."""
    start, scale, columns = window
    row = [BLANK] * columns
    for stretch in lane.stretches:
        first, last = (stretch.first - start) // scale, (stretch.last - start) // scale
        if first == last:  # The widest zoom has thousands of these. An outcome outranks a Seven.
            hunt = stretch.about
            mark = OUTCOMES[hunt.outcome] if type(hunt) is HuntOutline else _OF_KIND[stretch.kind]
            if 0 <= last < columns and row[last].rank < mark.rank:
                row[last] = mark
            continue
        bar = BARS.get(stretch.kind, BLANK)
        for column in range(max(first, 0), min(last + 1, columns)):
            if row[column].rank < bar.rank:
                row[column] = bar
        for day, mark in point_symbols(stretch):
            column = (day - start) // scale
            if 0 <= column < columns and row[column].rank < mark.rank:
                row[column] = mark
    if lane.today is not None:
        # The party's day may have an outcome, so its line goes one column later, unless that hides a Save.
        edge = window.column(lane.today) + 1
        for column in range(max(edge, 0), columns):
            if row[column] is BARS[StretchKind.SEARCH]:
                row[column] = TO_COME
            elif row[column] is BLANK and column <= window.column(worlds_day):
                row[column] = UNPLAYED
        if 0 < edge < columns and row[edge] is OUTCOMES[Outcome.SAVE] and row[edge - 1] in BARS.values():
            edge -= 1
        if 0 <= edge < columns:
            row[edge] = TODAY
    return row


def _to_spans(row: Iterable[Symbol]) -> list[Span]:
    return [
        Span("".join([symbol.glyph for symbol in run]), role)
        for role, run in groupby(row, attrgetter("role"))
    ]


class Chart:
    """Some lanes in a window of days. Each lane is drawn on first use and then cached."""

    def __init__(self, world: World, lanes: Sequence[Lane], window: DayWindow) -> None:
        self.world = world
        self.lanes = lanes
        self.window = window
        self.left, self.right = margins(world)
        self._labels, self._axis = ruler(world.almanac, window)
        self._symbols: dict[int, list[Symbol]] = {}
        self._bars: dict[int, Line] = {}
        self._legends: dict[tuple[frozenset[int], int], list[Line]] = {}
        self._captions: dict[int, Line] = {}

    def symbols(self, index: int) -> list[Symbol]:
        """Return the symbol for each column of the lane at this index."""
        if index not in self._symbols:
            self._symbols[index] = lane_symbols(self.lanes[index], self.window, self.world.day)
        return self._symbols[index]

    def head(self, cursor: int | None = None) -> list[Line]:
        """Return the two lines of the ruler, with an arrow at the cursor's column."""
        margin, axis = " " * self.left, self._axis
        if cursor is None:
            return [[margin, *self._labels], [margin, muted(axis)]]
        return [
            [margin, *self._labels],
            [margin, muted(axis[:cursor]), Span("▼", "key"), muted(axis[cursor + 1 :])],
        ]

    def bar(self, index: int, cursor: int | None = None) -> Line:
        """Return a lane's line: its name, its symbols and how far behind it is."""
        if cursor is not None:
            return self._bar(index, cursor)
        if index not in self._bars:
            self._bars[index] = self._bar(index, None)
        return self._bars[index]

    def _bar(self, index: int, cursor: int | None) -> Line:
        lane, row = self.lanes[index], self.symbols(index)
        if cursor is None:
            role = "muted" if lane.today is None else "bad" if is_rival(lane) else ""
            drawn = _to_spans(row)
        else:
            role = "key"
            drawn = [
                *_to_spans(row[:cursor]),
                Span(row[cursor].glyph, "caret"),
                *_to_spans(row[cursor + 1 :]),
            ]
        name = f"{RIVAL.glyph} {lane_name(lane)}" if is_rival(lane) else lane_name(lane)
        behind = 0 if lane.today is None or lane.detachment else self.world.day - lane.today
        lag = fit(Span(_BEHIND.format(behind), "warn"), self.right, right=True) if behind else []
        return [*fit(Span(name, role), self.left - 1), " ", *drawn, *lag]

    def caption(self, index: int) -> Line:
        """Return the line under a party's bar: where it is and, if there is room, what it hunts."""
        if index not in self._captions:
            self._captions[index] = [
                " " * self.left,
                *place_labels(self._place_labels(index), self.window.columns),
            ]
        return self._captions[index]

    def _place_labels(self, index: int) -> list[tuple[int, Span]]:
        window, lane = self.window, self.lanes[index]
        last_begun = _last_begun(lane, window)
        stays = dict(next(run) for _, run in groupby(last_begun, lambda pair: _region_and_creature(pair[1])))
        labels: list[tuple[int, Span]] = []
        named = 0  # the region that the last label stands for
        for (column, stretch), end in zip(stays.items(), [*stays, window.columns + 1][1:], strict=True):
            # A longer label would extend under days that were spent elsewhere.
            fitting = [text for text in self._labels_for(stretch, named) if width_of(text) < end - column]
            labels += [(column, muted(text)) for text in fitting[:1]]
            named = stretch.region if fitting or stretch.region == named else 0
        return labels

    def _labels_for(self, stretch: Stretch, named: int) -> list[str]:
        """Return the possible labels for a stretch, longest first."""
        region = self.world.require(Region, stretch.region).name
        if stretch.kind is StretchKind.TRAVEL:
            return [f"to {region}"]
        if not isinstance(stretch.about, HuntOutline):
            return [] if stretch.region == named else [region]
        creature = self.world.require(Creature, stretch.about.creature).name
        return [creature] if stretch.region == named else [f"{region}: {creature}", region]

    def legend(self, indexes: Iterable[int], width: int) -> list[Line]:
        """Return the legend for the symbols in these lanes."""
        key = frozenset(indexes), width
        if key not in self._legends:
            shown = {symbol for index in key[0] for symbol in self.symbols(index)}
            shown |= {RIVAL for index in key[0] if is_rival(self.lanes[index])}
            self._legends[key] = legend(shown, width)
        return self._legends[key]

    def lines(self) -> list[Line]:
        """Return the whole chart, as the command prints it."""
        lines = self.head()
        for index, lane in enumerate(self.lanes):
            lines.append(self.bar(index))
            if isinstance(lane.owner, Party):
                lines.append(self.caption(index))
        return [*lines, "", *self.legend(range(len(self.lanes)), max(self.left + self.window.columns, 78))]


def _last_begun(lane: Lane, window: DayWindow) -> list[tuple[int, Stretch]]:
    """Return each column in which the party began a stretch in some region, with the last such stretch."""
    start, scale = window.first, window.scale
    latest: dict[int, Stretch] = {}
    for each in lane.stretches:
        column = (each.first - start) // scale if each.first > start else 0
        if column in latest and latest[column].first > each.first:
            continue
        if each.region and type(each.about) is not ChaseOutline:
            latest[column] = each
    if lane.owner and lane.region and start >= 0:  # they may have stayed there since before these days
        latest.setdefault(0, Stretch(StretchKind.PLACING, start, start, lane.owner, lane.region))
    return sorted(latest.items())


def _region_and_creature(stretch: Stretch) -> tuple[int, int]:
    return stretch.region, stretch.about.creature if isinstance(stretch.about, HuntOutline) else 0
