"""Where each party is, and which hexes it has entered and seen."""

from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from msgspec import field

from rules.base.record import Record
from rules.derived.detachments import Detachment, Detachments, detachment_of
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.hexes.layout import Layout
from rules.records.groups import ChangeKind, PartyChange
from rules.records.map import HexMap, Site
from rules.records.patches import Hex, Patch, corner_of, hexes_in, unpack
from rules.records.search import Band, Hunt
from rules.records.travel import Journey, Place, Reveal, resume_step

PLACES = "places"
_NOWHERE = Place()
_NOTHING: frozenset[int] = frozenset()


class Moved(Record, tag="moved", frozen=True, gc=False):
    """A party was put in a place with no travel. With no hex, it takes the nearest of the region."""

    party: int
    region: int
    hex: int = 0
    edition: int = 0


class SetOut(Record, tag="set out", frozen=True, gc=False):
    """A hunt began. It moves its party, unless any of them are out already."""

    hunt: int
    day: int
    back: int  # the day on which they are free again
    move: Moved

    @property
    def party(self) -> int:
        return self.move.party


class Resumed(Record, tag="resumed", frozen=True):
    """A party went on from a halt in the middle of a day's march."""

    party: int
    day: int


class MapUse(Record, tag="map use", frozen=True):
    """The GM placed or sent a party on a map, or revealed a part of it."""

    moves: bool
    by_hexes: bool


def map_use(edition: int) -> str:
    """Return the subject of one map's `MapUse` facts."""
    return f"map use:{edition}"


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    """Yield the move to a hunt's region, and its detachment if it has one."""
    if hunt.reached and not hunt.detached:
        move = Moved(hunt.party, hunt.region, hunt.hex, hunt.edition)
        # A rival searches again for years. Only its first search counts, so that this fact stays the same.
        back = next((save.day for save in hunt.saves if save.band is not Band.SEVEN), hunt.last_day)
        yield Fact(PLACES, hunt.started, SetOut(hunt.id, hunt.started, back, move))
    if detachment := detachment_of(hunt):
        yield Fact(PLACES, hunt.started, detachment)


def facts_of_change(change: PartyChange) -> Iterator[Fact]:
    """Yield the move that a placing makes."""
    if change.kind is ChangeKind.PLACING:
        yield Fact(PLACES, change.day, Moved(change.party, change.region, change.hex, change.edition))
        yield Fact(map_use(change.edition), change.day, MapUse(moves=True, by_hexes=not change.region))


def facts_of_journey(journey: Journey) -> Iterator[Fact]:
    """Yield a journey, and each time that it went on from a halt."""
    yield Fact(PLACES, journey.started, journey)
    for place, (day, _) in enumerate(journey.pauses[: len(journey.pauses) - journey.paused]):
        yield Fact(PLACES, day, Resumed(journey.party, day), resume_step(place))
    if journey.costs:
        yield Fact(map_use(journey.edition), journey.started, MapUse(moves=True, by_hexes=True))


def facts_of_reveal(reveal: Reveal) -> Iterator[Fact]:
    yield Fact(PLACES, reveal.day, reveal)
    yield Fact(map_use(reveal.edition), reveal.day, MapUse(moves=False, by_hexes=True))


def bears_on_places(edit: Edit) -> bool:
    """Tell whether an edit changes the map, its extent or a hex's region, or puts a new secret in a hex."""
    record = edit.after or edit.before
    if isinstance(edit.after, Site):
        old = edit.before if isinstance(edit.before, Site) else edit.after.blank
        return edit.after.secret and not old.secret and edit.after.name != old.name
    if isinstance(edit.before, Patch) and isinstance(edit.after, Patch):
        return edit.changes("regions", "region_marks", "extent")
    return isinstance(record, HexMap | Patch)


class _Nearest:
    """The nearest place of a region, by region and start.

    Copies of a state share it until the map changes. It is not stored with a checkpoint.
    """

    def __init__(self) -> None:
        self.places: dict[tuple[int, int], Place] = {}


class _March(NamedTuple):
    journey: Journey
    step: int  # the place in its hexes that has been reached
    resumed: int = 0  # how many of its pauses it has gone on from


@lru_cache(maxsize=4096)
def _entered_and_seen(layout: Layout, keys: tuple[int, ...]) -> tuple[frozenset[int], frozenset[int]]:
    """Return the hexes that are entered, and those seen: the same, and the six around each."""
    entered = frozenset(keys)
    return entered, entered.union(*map(layout.neighbours, entered))


class Whereabouts(Detachments):
    """All the dicts but `patches` are by party."""

    map: HexMap | None = None
    patches: dict[int, Patch] = field(default_factory=dict)  # only their extent and regions are kept current
    nearest: _Nearest = field(default_factory=_Nearest)
    places: dict[int, Place] = field(default_factory=dict)
    marches: dict[int, _March] = field(default_factory=dict)
    found: dict[int, frozenset[int]] = field(default_factory=dict)  # the hexes whose secret names it knows
    visited: dict[int, frozenset[int]] = field(default_factory=dict)
    seen: dict[int, frozenset[int]] = field(default_factory=dict)  # it may hold keys beyond the map's edge

    def place(self, party: int) -> Place:
        """Return a party's hex if the map still has it, and the region that the hex now has, if any."""
        place = self.places.get(party, _NOWHERE)
        if not place.hex:
            return place
        cell = self._cell(place.hex)
        return Place(cell.region or place.region, place.hex) if cell else Place(place.region)

    def apply(self, fact: Record) -> None:
        match fact:
            case Moved():
                self._move(fact)
            case SetOut():
                self._set_out(fact)
            case Detachment():
                super().apply(fact)
            case Journey():
                self.marches[fact.party] = _March(fact, -1 if fact.costs else 0)
                self.pass_days(fact.started, fact.started)
            case Resumed(party, day) if march := self.marches.get(party):
                self.marches[party] = march._replace(resumed=march.resumed + 1)
                self.pass_days(day, day)
            case Reveal() if self._is_this_map(fact.edition):
                self._reveal(fact)
            case PartyChange():
                self._inherit(fact.party, fact.heir)
            case Edit(after=HexMap()):
                self._edit_map(fact)
            case Edit(after=Site(hex=key)):  # what they found there before was another place
                self.found = {party: keys - {key} for party, keys in self.found.items()}
            case Edit(before=Patch(corner=corner)) | Edit(after=Patch(corner=corner)):
                if patch := fact.applied_to(self.patches.pop(corner, None)):
                    self.patches[corner] = patch
                self.nearest = _Nearest()

    def pass_days(self, start: int, end: int) -> None:
        super().pass_days(start, end)
        for journey, step, resumed in list(self.marches.values()) if self.marches else ():
            last = journey.reach_on(end)
            if resumed < len(journey.pauses):
                last = min(last, journey.pauses[resumed][1])
            if step < last and journey.costs:
                self._walk(journey, step + 1, last)
            elif step < last:
                key = 0 if journey.goal else journey.hexes[-1]
                self._move(Moved(journey.party, journey.regions[-1], key, journey.edition))
            self.marches[journey.party] = _March(journey, last, resumed)
            if journey.span[1] < end:
                del self.marches[journey.party]

    def _set_out(self, fact: SetOut) -> None:
        party = fact.party
        march = self.marches.get(party)
        if march and fact.day < march.journey.span[1]:
            return
        if any(each.party == party and each.hunt != fact.hunt for each in self.out.values()):
            return
        self._move(fact.move)
        if fact.day < fact.back:
            self.out[fact.hunt] = Detachment(fact.hunt, party, 0, fact.back)  # its size does not matter here

    def _reveal(self, reveal: Reveal) -> None:
        party, hexes = reveal.party, frozenset(reveal.hexes)
        if reveal.source:
            for known in (self.seen, self.found):
                _add(known, party, known.get(reveal.source, _NOTHING))
        elif reveal.hidden:
            self.seen[party] = self.seen.get(party, _NOTHING) - hexes
        else:
            _add(self.seen, party, hexes)
            _add(self.found, party, hexes if reveal.found else _NOTHING)

    def _is_this_map(self, edition: int) -> bool:
        return self.map is not None and self.map.edition == edition

    def _cell(self, key: int) -> Hex | None:
        patch = self.patches.get(corner_of(key))
        return unpack(patch).get(key) if patch else None

    def _nearest_of(self, region: int, start: int) -> Place:
        """Return a region's nearest hex as the crow flies, or its middle if there is no start."""
        place = self.nearest.places.get((region, start))
        if place is None:
            assert self.map
            key = self.map.layout.nearest(hexes_in(self.patches.values(), region), start)
            place = self.nearest.places[region, start] = Place(region, key)
        return place

    def _move(self, move: Moved) -> None:
        if not self._is_this_map(move.edition):
            place = Place(move.region)
        elif move.hex:
            cell = self._cell(move.hex)
            place = Place(move.region or (cell.region if cell else 0), move.hex)
        else:
            place = self._nearest_of(move.region, self.places.get(move.party, _NOWHERE).hex)
        self.places[move.party] = place
        if place.hex:
            self._enter(move.party, (place.hex,))

    def _walk(self, journey: Journey, first: int, last: int) -> None:
        on_this_map = self._is_this_map(journey.edition)
        self.places[journey.party] = Place(journey.regions[last], journey.hexes[last] if on_this_map else 0)
        if on_this_map:
            self._enter(journey.party, journey.hexes[first : last + 1])

    def _enter(self, party: int, keys: tuple[int, ...]) -> None:
        assert self.map
        entered, seen = _entered_and_seen(self.map.layout, keys)
        _add(self.visited, party, entered)
        _add(self.seen, party, seen)

    def _inherit(self, source: int, heir: int) -> None:
        one, other = self.place(source), self.place(heir)
        self.places[heir] = Place(other.region or one.region, other.hex or one.hex)
        for known in (self.visited, self.seen, self.found):
            _add(known, heir, known.get(source, _NOTHING))

    def _edit_map(self, edit: Edit) -> None:
        old, self.map = self.map, edit.applied_to(self.map)
        assert self.map
        self.nearest = _Nearest()
        if old and old.edition != self.map.edition:
            self.places = {party: Place(place.region) for party, place in self.places.items()}
            self.visited, self.seen, self.found = {}, {}, {}
        if old is None or old.starts != self.map.starts:
            for start in self.map.starts:
                self.places[start.party] = Place(0, start.hex)
                self._enter(start.party, (start.hex,))


def _add(known: dict[int, frozenset[int]], party: int, keys: Set[int]) -> None:
    old = known.get(party, _NOTHING)
    if not keys <= old:
        known[party] = old | keys
