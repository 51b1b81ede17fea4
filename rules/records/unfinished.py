"""What was left for the GM to come back to."""

from collections.abc import Hashable

from rules.base.record import Record
from rules.records.supplies import Amount


class PassedReminder(Record, tag="passed", frozen=True):
    """An advance went by it, and the GM has yet to dismiss it."""

    reminder: int
    first: int  # the days on which it fell
    last: int

    @property
    def key(self) -> Hashable:
        return self.reminder


class Forage(Record, tag="forage", frozen=True, kw_only=True):
    """The terms of a forage. It is saved only while the forage is interrupted."""

    party: int
    creature: int
    region: int
    started: int
    end: int
    open_ended: bool = False  # no span was given, so `end` is only the limit
    kills: int | None = None  # in all, since it started
    supply: Amount | None = None  # it stops once the party has this much
    each: int = 1
    anyway: bool = False
    real_dice: bool = False
    company: tuple[int, ...] = ()  # the parties named to pass the days with the forager
    first_hunt: int = 0
    last_hunt: int = 0  # it goes on with this one's outfit

    @property
    def key(self) -> Hashable:
        return self.party
