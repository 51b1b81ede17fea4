"""A party's supplies, such as rations or silver, as they are saved."""

from enum import StrEnum

from rules.base.record import PartyRecord, Value


class Amount(Value, frozen=True):
    """So much of one supply, such as what a creature yields."""

    supply: str
    amount: int


class SupplyEffect(StrEnum):
    COUNT = "count"  # the truth on its day. The first one starts the supply
    GAIN = "gain"
    SPENDING = "spending"
    DROP = "drop"  # the party no longer keeps it


class SupplyChange(PartyRecord, tag="supply", frozen=True, kw_only=True):
    """A count, gain or spending of one supply, or its end."""

    noun = "supply record"

    effect: SupplyEffect
    day: int
    supply: str
    amount: int = 0
    use: int | None = None  # a count may set how much is used each day. None leaves that as it was
    per_person: bool = False  # `use` is for each person, and not for the whole party
    why: str = ""

    def claims(self) -> dict[str, object]:
        return {"what": (self.party, self.day, self.supply, self.amount, self.use, self.per_person, self.why)}
