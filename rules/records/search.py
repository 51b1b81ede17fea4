"""A search as it is saved. It holds results, which are not worked out again on loading."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from rules.base.record import PartyRecord, Value, ref
from rules.records.world import Creature, Party


class Band(StrEnum):
    CRIT = "crit"
    PASS = "pass"
    SEVEN = "seven"
    FAILURE = "failure"
    FUMBLE = "fumble"

    @classmethod
    def of(cls, total: int) -> "Band":
        floors = ((12, cls.CRIT), (8, cls.PASS), (7, cls.SEVEN), (3, cls.FAILURE))
        return next((band for floor, band in floors if total >= floor), cls.FUMBLE)


class Stage(StrEnum):
    SEARCHING = "searching"
    FIND_DIE = "find die"  # a pass waits for its d6
    ENCOUNTER = "encounter"  # a fumble waits for its table roll
    FOUND = "found"  # waits for the creature's fate
    UNTOLD = "untold"  # ended, and the GM has yet to give the reason or the encounter
    OVER = "over"


class Fate(StrEnum):
    KILLED = "killed"
    CAPTURED = "captured"
    ESCAPED = "escaped"
    LEFT = "left"

    @property
    def takes(self) -> bool:
        return self in (Fate.KILLED, Fate.CAPTURED)


class Modifier(Value, frozen=True):
    label: str  # journal text
    value: int
    # "late" if it was given at the Save. "raid" and "lair" are the causes of doubts of their own.
    cause: str = ""


class Outfit(Value, frozen=True):
    """The GM's overrides for a hunt. None follows the party, as it is on the day of the Save."""

    fact: bool | None = None
    harpy: bool | None = None
    local: bool | None = None
    bait: bool | None = None
    size: int | None = None
    extras: tuple[Modifier, ...] = ()
    days: int | None = None


class Save(Value, frozen=True):
    day: int
    period: int  # the days of searching that led to it
    dice: tuple[int, ...]  # the two faces, or their total alone if only that was called
    modifiers: tuple[Modifier, ...]
    total: int
    band: Band
    empty: bool = False  # none was there to find
    why: str = "other"  # the reason that a failure would have on that day
    find_die: int | None = None
    found: bool = False
    lair: bool = False
    reason: str | None = None
    encounter: str | None = None
    told: str = ""  # the GM's own reason
    outfit: Outfit | None = None  # what it was rolled with, if the hunt's has been changed since

    @property
    def net(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)


def save_step(place: int) -> str:
    """Name the step of a hunt that is its Save of that place, from 0."""
    return f"save {place}"


class Hunt(PartyRecord, tag="hunt", frozen=True):
    noun = "hunt"

    creature: int
    region: int
    started: int
    period: int
    due: int
    outfit: Outfit = Outfit()
    stage: Stage = Stage.SEARCHING
    saves: tuple[Save, ...] = ()
    fate: Fate | None = None
    count: int = 0
    ended: int | None = None
    abandoned: bool = False
    forage: int = 0  # the first hunt of the forage that it was a part of
    journey: int = 0  # the one on whose arrival it starts
    hex: int = 0  # of a lair that they knew, or as format 2 fixed it. Otherwise it is derived
    edition: int = 0  # of the map that was in use
    detached: bool = False  # only some of the party went, so it stayed where it was
    counts_road: bool = False  # the way there was counted, even if that took no day
    travel_days: int = 0  # a detachment's way there, which comes before its first period
    overlaps: bool = False  # it was entered late, although the party was busy

    @property
    def last_day(self) -> int:
        """Return the day on which they are free again.

        A fate that is yet to be recorded does not delay it.
        """
        return self.saves[-1].day if self.saves and self.saves[-1].found else self.span[1]

    @property
    def live(self) -> bool:
        return self.stage is not Stage.OVER and not self.retired

    @property
    def reached(self) -> bool:
        """False if it was given up on the journey there."""
        return not (self.journey and self.ended == self.started)

    @property
    def taken(self) -> int:
        return self.count if self.fate and self.fate.takes else 0

    @property
    def in_progress(self) -> bool:
        """Return whether the party is still out, with dice to roll."""
        return self.stage in (Stage.SEARCHING, Stage.FIND_DIE, Stage.ENCOUNTER)

    @property
    def span(self) -> tuple[int, int]:
        return self.started, self.due if self.ended is None else self.ended

    @property
    def steps(self) -> tuple[str, ...]:
        saves = [save_step(place) for place in range(len(self.saves))]
        return (*saves, *(() if self.ended is None else ("end",)), *(("fate",) if self.fate else ()))

    def on(self, day: int) -> Self | None:
        if day < self.started:
            return None
        if self.span[1] <= day:
            return self
        saves = tuple(save for save in self.saves if save.day <= day)
        then = replace(self, saves=saves, fate=None, count=0, ended=None, abandoned=False)
        if later := self.saves[len(saves) :]:
            return replace(then, stage=Stage.SEARCHING, period=later[0].period, due=later[0].day)
        return replace(then, stage=Stage.FOUND if saves and saves[-1].found else Stage.SEARCHING)

    def claims(self) -> dict[str, object]:
        claims: dict[str, object] = {"what": (self.party, self.creature, self.region)}
        for place, save in enumerate(self.saves):
            claims[f"save {place}"] = save.dice, save.total, save.empty
            if save.find_die:
                claims[f"d6 {place}"] = save.find_die
        if self.fate:
            claims["fate"] = self.fate, self.count
        return claims

    @property
    def caption(self) -> str:
        return f"Hunt {self.id} ({ref(Party, self.party)} after {ref(Creature, self.creature)})"
