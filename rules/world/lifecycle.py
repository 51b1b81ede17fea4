"""Amending, striking out and restoring, which work the same way for every kind of dated record."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple

from msgspec.structs import replace

from rules.base.record import Dated
from rules.base.refusal import Refusal
from rules.state.history import find_by_id, require_not_struck
from rules.state.turn import D, Turn
from rules.world.inheritance import refuse_if_absent


def _unchanged(turn: Turn, old: D, new: D) -> D:
    return new


def _nothing(turn: Turn, record: Dated) -> Iterable[Dated]:
    return ()


class Lifecycle(NamedTuple, Generic[D]):
    """What is particular to one kind of record. Derived state and doubts follow without any code here."""

    kind: type[D]
    # Sets the journal line for a record that has been put. It is given "Amended", "Struck out" or "Restored".
    announce: Callable[[Turn, D, str], None]
    # Refuses a new version that cannot stand, or returns it completed.
    validate: Callable[[Turn, D, D], D] = _unchanged
    # Finds the records that belong to one, struck out or not.
    belongings: Callable[[Turn, D], Iterable[Dated]] = _nothing
    # Refuses a new version by the state that it gives, once it has been put.
    verify: Callable[[Turn, D], object] = _nothing


def amend(turn: Turn, lifecycle: Lifecycle[D], number: int, change: Callable[[D], D]) -> D:
    """Replace a record with what `change` makes of it. It keeps its place in the order of facts."""
    old = require_not_struck(turn.campaign, lifecycle.kind, number)
    new = change(old)
    if new == old:
        return old
    return _put(turn, lifecycle, old, new, "Amended")


def strike_out(turn: Turn, lifecycle: Lifecycle[D], number: int, struck: bool = True) -> D:
    """Strike out a record that never happened, with all that belongs to it; or restore them."""
    old = find_by_id(turn.campaign, lifecycle.kind, number)
    if old.retired == struck:
        state = "struck out already" if struck else "not struck out, so there is nothing to restore"
        raise Refusal(f"{turn.campaign.caption(old)} is {state}. Check its number in the list.")
    for each in lifecycle.belongings(turn, old):
        if each.retired != struck and (struck or each.with_owner):
            turn.put(replace(each, retired=struck, with_owner=struck), was=each)
    new = replace(old, retired=struck, with_owner=False)
    return _put(turn, lifecycle, old, new, "Struck out" if struck else "Restored")


def _put(turn: Turn, lifecycle: Lifecycle[D], old: D, new: D, verb: str) -> D:
    new = turn.put(lifecycle.validate(turn, old, new), was=old)
    if not new.retired and (old.retired or (old.span, old.actors) != (new.span, new.actors)):
        for party in new.actors:
            refuse_if_absent(turn.campaign, party, turn.index.moment(new), new.span[1])
    lifecycle.verify(turn, new)
    lifecycle.announce(turn, new, verb)
    return new
