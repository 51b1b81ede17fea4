"""Kinds of raid, what the GM has scheduled, and the ticks of clocks."""

from enum import StrEnum
from typing import Literal

from rules.base.record import Dated, Value
from rules.base.text import choose

MoveKind = Literal["raid", "lift", "take", "capture", "arrival", "tick"]


class RaidKind(StrEnum):
    RAIDED = "raided"
    PILLAGED = "pillaged"
    BESIEGED = "besieged"

    @classmethod
    def parse(cls, text: str) -> "RaidKind":
        return choose("kind of raid", text, {kind.value: kind for kind in cls})


class Raider(Value, frozen=True):
    """Who made a raid: a party, a topic, or with neither, nobody named."""

    party: int = 0
    topic: int = 0


class Move(Value, frozen=True, kw_only=True):
    """What a scheduled item does on each of its days."""

    kind: MoveKind
    regions: tuple[int, ...] = ()  # one is drawn each time
    chance: tuple[int, int] = (1, 1)  # such as 1 in 6
    # Of a raid:
    raid_kind: RaidKind = RaidKind.RAIDED
    siege_days: int | None = None  # after these, the lifting of the siege falls due
    by: Raider = Raider()
    hex: int = 0
    edition: int = 0  # of the map
    notes: str = ""
    public: bool = False  # the raid is, once it has happened
    told: tuple[int, ...] = ()  # the parties that will know of it
    tells_witnesses: bool = False  # and so will those that stand there
    # Of a take or an arrival:
    creature: int = 0
    count: int = 0
    party: int = 0
    # Of a tick:
    topic: int = 0


class Occurrence(Value, frozen=True):
    """One time that a scheduled item falls, with its chance and its region drawn."""

    day: int
    region: int = 0
    lifts: bool = False  # it ends the siege that the item began


class Tick(Dated, tag="tick", frozen=True, kw_only=True):
    """A clock moved on, or wound back."""

    noun = "tick"

    topic: int
    day: int
    by: int = 1

    def claims(self) -> dict[str, object]:
        return {"what": (self.topic, self.day, self.by)}
