"""The dated facts that a population is made of."""

from enum import StrEnum

from rules.base.record import PartyRecord
from rules.records.supplies import Amount

GIFTS = "gifts"  # the tag of the facts that have a recipient


class Effect(StrEnum):
    COUNT = "count"  # the truth on its day, whatever came before
    CAPACITY = "capacity"
    RANGE = "range"  # a legendary or unique creature is known there too
    REMOVAL = "removal"  # no longer known there
    KILL = "killed"
    CAPTURE = "captured"
    ARRIVAL = "arrived"
    RELEASE = "released"
    SLAUGHTER = "killed in captivity"
    GIFT = "given away"
    # The rest are never saved. They are read from hunts and chases.
    FIND = "found"
    EMPTY = "none found"
    FAILURE = "failure"  # a Save that failed, for a reason
    SEARCH_BEGUN = "search begun"
    SEARCH_ENDED = "search ended"
    ADJUSTMENT = "adjustment"  # where an earlier release showed another count than the facts give


class PopulationFact(PartyRecord, frozen=True, tag="population", kw_only=True):
    """One that the GM entered has a number. One that is read from a hunt or a chase has 0, and names that."""

    noun = "population record"
    indexed = False  # an import makes thousands, so the actions that make one tag it themselves

    effect: Effect
    creature: int
    day: int
    regions: tuple[int, ...] = ()  # a count for the whole world has WORLD first, then where it roams
    count: int = 0
    party: int = 0
    capacity: int | None = None  # None leaves it at the highest count so far
    fixed: bool = False
    imported: str | None = None  # what the file said it had been exported with, if it came from a file
    hunt: int = 0
    save: int = 0  # from 0
    chase: int = 0
    hunters: tuple[int, ...] = ()
    reason: str = ""  # of a failure
    recipient: str = ""  # of a captive that is given away
    ransom: tuple[Amount, ...] = ()  # what the party got for it

    @property
    def region(self) -> int:
        return self.regions[0]

    @property
    def takes(self) -> bool:
        return self.effect in (Effect.KILL, Effect.CAPTURE)

    @property
    def tags(self) -> tuple[str, ...]:
        return (*super().tags, GIFTS) if self.recipient else super().tags

    def claims(self) -> dict[str, object]:
        gift = self.recipient, self.ransom
        return {"what": (self.effect, self.creature, self.day, self.regions, self.count, self.party, gift)}
