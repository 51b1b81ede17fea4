"""Counting, gaining, spending and dropping a supply, and correcting the record of that."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, escape_refs, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_note, one_line
from rules.derived.order import FOREVER
from rules.records.supplies import SupplyChange, SupplyEffect
from rules.records.world import Party
from rules.state.turn import Turn
from rules.supplies.levels import find_level, full_level_text, level_named, levels, levels_at
from rules.world.amounts import check_amount, supply_name
from rules.world.groups import move_to_party_day
from rules.world.inheritance import refuse_if_absent
from rules.world.lifecycle import Lifecycle, amend


class SupplyRequest(NamedTuple):
    """None leaves a part as it is."""

    party: str | None = None
    supply: str | None = None
    amount: int | None = None
    each: int | None = None  # used daily by each person
    daily: int | None = None  # used daily by the whole party
    why: str | None = None
    on: str | None = None


def use_text(use: int, per_person: bool) -> str:
    """Return a daily use in words, such as "2 a day for each person"."""
    if not use:
        return "not used daily"
    return f"{use:,} a day {'for each person' if per_person else 'for the party'}"


def supply_change_text(change: SupplyChange) -> str:
    """Return a change as journal text."""
    party, name = ref(Party, change.party), escape_refs(change.supply)
    text = {
        SupplyEffect.COUNT: f"{party} counted {change.amount:,} {name}",
        SupplyEffect.GAIN: f"{party} gained {change.amount:,} {name}",
        SupplyEffect.SPENDING: f"{party} spent {change.amount:,} {name}",
        SupplyEffect.DROP: f"{party} stopped keeping {name}",
    }[change.effect]
    if change.use is not None:
        text += f", {use_text(change.use, change.per_person)}"
    return f"{text}: {escape_refs(change.why)}" if change.why else text


def _with_use(change: SupplyChange, request: SupplyRequest) -> SupplyChange:
    use = request.daily if request.each is None else request.each
    if use is None:
        return change
    if request.each is not None and request.daily is not None:
        raise Refusal("Give the use for each person or for the party, not both.", field="each, daily")
    if change.effect is not SupplyEffect.COUNT:
        raise Refusal(
            f"Only a count sets the daily use, and this is a {change.effect}. Set the amount instead."
        )
    return replace(
        change, use=check_range(use, 0, limits.COUNT, "The daily use"), per_person=bool(request.each)
    )


def _apply_request(turn: Turn, old: SupplyChange, request: SupplyRequest) -> SupplyChange:
    """Return a change with the parts that a request gives, and move the turn to its day."""
    new = old
    if request.party is not None:
        new = replace(new, party=turn.campaign.id_of(Party, request.party))
    on = request.on if request.on is not None or old.day == FOREVER else str(old.day)
    new = replace(new, day=move_to_party_day(turn, new.party, on, f"A {new.effect}"))
    if request.supply is not None:
        new = replace(new, supply=supply_name(request.supply))
        if new.effect is not SupplyEffect.COUNT:
            new = replace(new, supply=level_named(turn.world, new.party, new.supply).name)
    if request.amount is not None and new.effect is not SupplyEffect.DROP:
        least = 0 if new.effect is SupplyEffect.COUNT else 1
        new = replace(new, amount=check_amount(request.amount, new.supply, least))
    if request.why is not None:
        new = replace(new, why=one_line(clean_note(request.why)))
    return _with_use(new, request)


def _verify(turn: Turn, change: SupplyChange) -> None:
    """Refuse a change that has been put if its party did not exist, and warn of what it cannot do."""
    campaign, index = turn.campaign, turn.index
    if not change.retired:
        refuse_if_absent(campaign, change.party, index.moment(change), change.day)
    for each in index.during(SupplyChange, change.day, FOREVER, change.party):
        if each.effect is SupplyEffect.COUNT or (each != change and turn.kind != "amend"):
            continue
        before = find_level(levels_at(campaign, each.party, index.moment(each)), each.supply)
        if before is None:
            turn.warn(
                f"They kept no {each.supply} on {turn.dated(each.day)}, so supply record {each.id} does "
                "nothing."
            )
        elif each == change and each.effect is SupplyEffect.SPENDING and each.amount > before.amount:
            turn.warn(f"They had only {before.amount:,} {each.supply}, so the amount stops at 0.")


def _announce(turn: Turn, change: SupplyChange, verb: str = "") -> None:
    text = supply_change_text(change)
    if verb:
        text = f"{verb}: {text} on {day_ref(change.day)}"
    level = find_level(levels(turn.world_on(change.day), change.party), change.supply)
    if level and (level.daily or change.effect is not SupplyEffect.COUNT):
        text += f" ({'then' if verb else 'now'} {escape_refs(full_level_text(level))})"
    turn.say("amend" if verb else "world", text, on=change.day)
    _verify(turn, change)


SUPPLY_RECORDS = Lifecycle(SupplyChange, _announce)


def record_supply(turn: Turn, effect: SupplyEffect, request: SupplyRequest) -> SupplyChange:
    """Record a change on the party's day, or on the earlier one that was asked for."""
    number = turn.campaign.next_id(SupplyChange)
    blank = SupplyChange(id=number, effect=effect, party=0, day=FOREVER, supply="")
    change = turn.put(_apply_request(turn, blank, request))
    _announce(turn, change)
    return change


def amend_supply(turn: Turn, number: int, request: SupplyRequest) -> SupplyChange:
    return amend(turn, SUPPLY_RECORDS, number, lambda old: _apply_request(turn, old, request))
