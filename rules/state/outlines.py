"""Summaries of hunts and chases, which the index keeps so that the timeline need not load whole ones."""

from enum import IntEnum, auto

from msgspec import Struct

from rules.records.search import Band, Hunt, Stage


class Outcome(IntEnum):
    TAKEN = auto()
    FOUND = auto()  # and not taken
    NOTHING = auto()
    FUMBLE = auto()
    SAVE = auto()  # yet to be rolled
    WAITING = auto()  # half played


class HuntOutline(Struct, frozen=True, array_like=True, gc=False):
    id: int
    party: int
    creature: int
    region: int
    first: int
    last: int
    outcome: Outcome
    sevens: tuple[int, ...]  # the days on which a Save sent the search on
    detached: bool
    overlaps: bool


class ChaseOutline(Struct, frozen=True, array_like=True, gc=False):
    id: int
    day: int
    parties: tuple[int, ...]
    region: int


def _outcome(hunt: Hunt) -> Outcome:
    if hunt.fate:
        return Outcome.TAKEN if hunt.fate.takes else Outcome.FOUND
    if hunt.ended is None:
        return Outcome.SAVE if hunt.stage is Stage.SEARCHING else Outcome.WAITING
    if not hunt.abandoned and hunt.saves and hunt.saves[-1].band is Band.FUMBLE:
        return Outcome.FUMBLE
    return Outcome.NOTHING


def outline_of(hunt: Hunt) -> HuntOutline:
    """Return a hunt's summary."""
    sevens = tuple(save.day for save in hunt.saves if save.band is Band.SEVEN)
    return HuntOutline(
        hunt.id,
        hunt.party,
        hunt.creature,
        hunt.region,
        *hunt.span,
        _outcome(hunt),
        sevens,
        hunt.detached,
        hunt.overlaps,
    )
