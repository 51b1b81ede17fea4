"""Splits, merges and placings: what each needs in order to stand, and correcting one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import Dated, day_ref, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_note, one_line
from rules.derived.order import FOREVER
from rules.records.chase import Chase, Hunter
from rules.records.doubts import Cause, Doubt
from rules.records.groups import ChangeKind, PartyChange
from rules.records.kinds import KINDS
from rules.records.search import Hunt
from rules.records.travel import Place
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign, World
from rules.state.days import played_day
from rules.state.earlier import world_before
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.travel.placing import goal_named, place_ref
from rules.world.bait import lured_by
from rules.world.inheritance import regrouping_text, why_absent
from rules.world.lifecycle import Lifecycle, amend, strike_out
from rules.world.members import loss_or_gain_text
from rules.world.naming import free_name, given_or
from rules.world.overlaps import people_away, refuse_change_on_the_road
from rules.world.parties import party_size
from rules.world.places import map_edition, map_in_use, on_this_map, place_after, place_text, whereabouts
from rules.world.populations import population_of


class ChangeRequest(NamedTuple):
    """None leaves a part as it is."""

    on: str | None = None
    place: str | None = None  # of a placing
    into: str | None = None  # of a merge
    size: int | None = None  # these four are of a split
    harpy: bool | None = None
    hunters: Sequence[str] | None = None
    captives: Sequence[str] | None = None
    why: str | None = None  # of a gain or a loss, which have a size too
    bait: Sequence[str] | None = None  # that is used up


_PARTS = {
    ChangeKind.PLACING: ("place",),
    ChangeKind.MERGE: ("into",),
    ChangeKind.SPLIT: ("size", "harpy", "hunters", "captives"),
    ChangeKind.GAIN: ("size", "why"),
    ChangeKind.LOSS: ("size", "why", "hunters"),
    ChangeKind.BAIT_USED: ("bait",),
}


def apply_change_request(turn: Turn, change: PartyChange, request: ChangeRequest) -> PartyChange:
    """Return a change with the parts that a request gives, but for its day. The turn is on that day."""
    for part, value in request._asdict().items():
        if value is not None and part not in ("on", *_PARTS[change.kind]):
            raise Refusal(
                f"Party change {change.id} is a {change.kind}, which has no {part}. Leave that out."
            )
    campaign = turn.campaign
    if request.place is not None:
        goal = goal_named(turn.world, request.place)
        place = Place(goal.id) if isinstance(goal, Region) else Place(0, goal)
        change = replace(change, region=place.region, hex=place.hex, edition=map_edition(turn.world))
    if request.into is not None:
        change = replace(change, heir=campaign.id_of(Party, request.into))
        if change.heir == change.party:
            raise Refusal(f"{request.into} cannot merge into itself. Name another party.")
    if request.size is not None:
        what = "A party's size" if change.kind is ChangeKind.SPLIT else f"The people in a {change.kind}"
        change = replace(change, size=check_range(request.size, 1, limits.PARTY_SIZE, what))
    if request.why is not None:
        change = replace(change, why=one_line(clean_note(request.why)))
    if request.bait is not None:
        carried = world_before(campaign, change).require(Party, change.party).bait
        named = lured_by(turn.world, request.bait)
        change = replace(change, bait=tuple(each for each in named if each in carried) or named)
        if not named:
            raise Refusal("Say which bait is used up: name a creature, or what it wants.", field="bait")
    if request.hunters is not None:
        change = replace(change, hunters=campaign.ids_of(Hunter, request.hunters))
    if request.captives is not None:
        change = replace(change, captives=campaign.ids_of(Creature, request.captives))
    return replace(change, harpy=given_or(request.harpy, change.harpy))


def party_change_text(world: World, change: PartyChange) -> str:
    """Return a change as journal text."""
    if change.heir:
        return regrouping_text(change)
    if change.kind is not ChangeKind.PLACING:
        return loss_or_gain_text(change)
    place = Place(change.region, on_this_map(world, change.hex, change.edition))
    if not change.retired:
        place = place_after(world, change)
    return f"{ref(Party, change.party)} placed in {place_ref(world, place)}"


def _people_free(world: World, party: Party) -> int:
    """Return how many can split off. A hunt that took those who were left must keep at least one."""
    index = world.index()
    hunts = (each for each in index.during(Hunt, world.day, world.day, party.id) if each.outfit.size is None)
    kept = any(index.moment(hunt) < world.moment and world.day < hunt.last_day for hunt in hunts)
    return max(party.size - people_away(world, party.id, world.moment) - int(kept), 0)


def change_conflicts(campaign: Campaign, change: PartyChange) -> Iterator[tuple[Cause, str, str]]:
    """Yield each thing that the facts before a change say against it: cause, reason and remedy."""
    world = world_before(campaign, change)
    party = world.require(Party, change.party)
    if change.merged:
        state, heir = whereabouts(campaign, world.moment), world.require(Party, change.heir)
        one, other = map(state.place, change.party_ids)
        if one.hex and other.hex and map_in_use(world):
            apart = one.hex != other.hex
        else:  # a party whose place is unknown may be anywhere
            apart = bool(one.region and other.region) and one.region != other.region
        if apart:
            where = (
                f"{party.name} is in {place_text(world, one)} and {heir.name} in {place_text(world, other)}"
            )
            yield Cause.PLACE, f"{where}, so they cannot merge", "First place one with the other."
    else:
        lacks = [
            f"{party.name} carries no bait for {world.require(Creature, each).name}"
            for each in change.bait
            if each not in party.bait
        ]
        if change.kind is ChangeKind.LOSS and change.size > party.size:
            reason = f"{party.name} is only {party.size:,} strong, and cannot lose {change.size:,}"
            yield Cause.SHORT, reason, f"Give {party.size:,} or fewer."
        if change.kind is ChangeKind.SPLIT and change.size >= party.size:
            remedy = f"Give {party.size - 1:,} or fewer." if party.size > 1 else "Add a party instead."
            yield Cause.SHORT, f"{party.name} is {party.size:,} strong, and someone must stay", remedy
        elif change.kind is ChangeKind.SPLIT and change.size > (free := _people_free(world, party)):
            reason = f"{party.name} has only {free:,} whom its hunts can spare"
            yield Cause.SHORT, reason, "Send no more than that, or edit a hunt to fewer people."
        if change.harpy and not party.harpy:
            lacks.append(f"{party.name} has no harpy scout to send")
        for hunter in (world.require(Hunter, each) for each in change.hunters):
            if hunter.party != party.id:
                lacks.append(f"{hunter.name} is not with {party.name}")
        for creature in change.captives:
            if party.id not in population_of(world, creature).captives:
                lacks.append(f"{party.name} holds no {world.require(Creature, creature).name}")
        if lacks:
            yield Cause.UNHELD, "; ".join(lacks), "Name only what that party has."


def _refuse_unless_free(turn: Turn, merge: PartyChange) -> None:
    """Refuse a merge of a party that is on a hunt, a journey or a chase."""
    index = turn.index
    for party in (turn.campaign.require(Party, each) for each in merge.party_ids):
        waiting = [hunt for hunt in turn.campaign.all(Hunt) if hunt.party == party.id]
        for hunt in [*waiting, *index.during(Hunt, merge.day, merge.day, party.id)]:
            if index.moment(hunt) < index.moment(merge) and (hunt.ended is None or hunt.ended > merge.day):
                raise Refusal(
                    f"{turn.campaign.caption(hunt)} is under way. Finish or abandon it, and then merge."
                )
        for chase in turn.campaign.all(Chase):
            if chase.in_progress and party.id in chase.party_ids and chase.day <= merge.day:
                raise Refusal(
                    f"{turn.campaign.caption(chase)} is under way. Finish or abandon it, and then merge."
                )


def _refuse_orphaned_records(turn: Turn, change: PartyChange) -> None:
    """Refuse if the party that a split makes or a merge ends would act on a day when it does not exist."""
    index, party = turn.index, change.party if change.merged else change.heir
    first, last = (change.day, FOREVER) if change.merged else (0, FOREVER if change.retired else change.day)
    for kind in KINDS.values():
        if not issubclass(kind, Dated):
            continue
        for deed in index.during(kind, first, last, party):
            if party in deed.actors and why_absent(turn.campaign, party, index.moment(deed), deed.span[1]):
                name, when = turn.campaign.require(Party, party).name, deed.span[0]
                state = "would have merged by then" if change.merged else "would not have been formed"
                raise Refusal(
                    f"{name} has {deed.noun} {deed.id} on {turn.dated(when)}, and {state}. "
                    "Strike that out first, or choose another day."
                )


def verify_change(turn: Turn, change: PartyChange) -> None:
    """Refuse a change that has been put, if it cannot stand."""
    if change.retired:
        if change.kind is ChangeKind.SPLIT:
            _refuse_orphaned_records(turn, change)
        return
    for party in change.actors:
        refuse_change_on_the_road(turn, party, change.day, change.day)
    if change.merged:
        _refuse_unless_free(turn, change)
        party_size(turn.world_on(change.day).require(Party, change.heir).size)
    if change.kind is ChangeKind.GAIN:
        party_size(turn.world_on(change.day).require(Party, change.party).size or 1)
    if change.kind is ChangeKind.LOSS and len(change.hunters) > change.size:
        raise Refusal(
            f"That names {len(change.hunters)} members in a loss of {change.size}. Raise the number."
        )
    if change.heir:
        _refuse_orphaned_records(turn, change)
    for _, reason, remedy in change_conflicts(turn.campaign, change):
        raise Refusal(f"{reason}. {remedy}")


def _validate(turn: Turn, old: PartyChange, new: PartyChange) -> PartyChange:
    if old.retired and new.kind is ChangeKind.SPLIT:
        free_name(turn.campaign, Party, turn.campaign.require(Party, new.heir).name, new.heir)
    for party in () if new.retired else new.party_ids:
        if (day := turn.campaign.party_day(party)) < new.day:
            name = turn.campaign.require(Party, party).name
            raise Refusal(
                f"{name} is on {turn.dated(day)}, and the {new.kind} would be on {turn.dated(new.day)}. "
                "Advance the party to that day first."
            )
    return new


def _announce(turn: Turn, change: PartyChange, verb: str) -> None:
    turn.say(
        "amend", f"{verb}: {party_change_text(turn.world, change)} on {day_ref(change.day)}", on=change.day
    )


PARTY_CHANGES = Lifecycle(PartyChange, _announce, _validate, verify=verify_change)


def amend_change(turn: Turn, number: int, request: ChangeRequest) -> PartyChange:
    """Correct a split, merge, placing, gain or loss."""

    def change(old: PartyChange) -> PartyChange:
        day = old.day
        if request.on is not None:
            day = played_day(turn.world, request.on, f"A {old.kind}")
        turn.move_to(day)
        return apply_change_request(turn, replace(old, day=day), request)

    return amend(turn, PARTY_CHANGES, number, change)


def revise_change(turn: Turn, doubt: Doubt, settle: str | None) -> PartyChange:
    """Make a split or a loss take only what its party had. Strike out a change that cannot stand at all."""
    old = find_by_id(turn.campaign, PartyChange, doubt.number)
    world = world_before(turn.campaign, old)
    party = world.require(Party, old.party)
    most = min(party.size - 1, _people_free(world, party)) if old.kind is ChangeKind.SPLIT else party.size
    if old.merged or old.bait or most < 1:
        return strike_out(turn, PARTY_CHANGES, old.id)
    new = replace(
        old,
        size=min(old.size, most),
        harpy=old.harpy and party.harpy,
        hunters=tuple(each for each in old.hunters if world.require(Hunter, each).party == party.id),
        captives=tuple(each for each in old.captives if party.id in population_of(world, each).captives),
    )
    return amend(turn, PARTY_CHANGES, old.id, lambda _: new)
