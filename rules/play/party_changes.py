"""Splits, merges, placings, gains and losses. Each is one dated fact, and all that follows is derived."""

from msgspec.structs import replace

from rules.corrections.party_changes import (
    ChangeRequest,
    apply_change_request,
    party_change_text,
    verify_change,
)
from rules.records.chase import hunter_names
from rules.records.groups import ChangeKind, PartyChange
from rules.records.world import ActiveParties, Party
from rules.search.starting import close_untold
from rules.state.turn import Turn
from rules.world.groups import move_to_party_day, same_day_group, set_party_day
from rules.world.inheritance import regrouping_text
from rules.world.naming import free_name, warn_of_hunts
from rules.world.overlaps import people_away
from rules.world.parties import refuse_another_rival


def _begin(turn: Turn, kind: ChangeKind, party: str, on: str | None) -> PartyChange:
    """Move the turn to the day of a change, and return it with nothing filled in."""
    number = turn.campaign.id_of(Party, party)
    day = move_to_party_day(turn, number, on, f"A {kind}")
    return PartyChange(id=turn.campaign.next_id(PartyChange), kind=kind, party=number, day=day)


def _add(turn: Turn, change: PartyChange, request: ChangeRequest) -> PartyChange:
    change = turn.put(apply_change_request(turn, change, request))
    verify_change(turn, change)
    active = turn.campaign.get(ActiveParties)
    if change.heir and active and change.party in active.parties and change.heir not in active.parties:
        turn.put(replace(active, parties=(*active.parties, change.heir)))
    return change


def place_party(turn: Turn, party: str, place: str, on: str | None = None) -> PartyChange:
    """Put a party in a hex or a region, with no travel."""
    placing = _add(turn, _begin(turn, ChangeKind.PLACING, party, on), ChangeRequest(place=place))
    turn.say("world", party_change_text(turn.world, placing))
    return placing


def split_party(turn: Turn, party: str, name: str, request: ChangeRequest) -> PartyChange:
    """Make a new party of some of a party's people. A hunt under way stays with the old one, as does bait."""
    campaign, split = turn.campaign, _begin(turn, ChangeKind.SPLIT, party, request.on)
    name = free_name(campaign, Party, name)
    if rival := campaign.require(Party, split.party).rival:
        refuse_another_rival(campaign)
    new = Party(id=campaign.next_id(Party), name=name, size=0, rival=rival, retired=True, unmade=True)
    turn.put(new, day=0)
    set_party_day(turn, new.id, campaign.party_day(split.party))
    split = _add(turn, replace(split, heir=new.id), request)
    old = turn.world.require(Party, split.party)
    warn_of_hunts(turn, old, "size")
    company = f", with {hunter_names(split.hunters)}" if split.hunters else ""
    turn.say("regroup", f"{regrouping_text(split)}: {split.size:,} went{company}, {old.size:,} stayed")
    return split


def merge_parties(turn: Turn, party: str, into: str, on: str | None = None) -> PartyChange:
    """Join a party to another. It is retired, and keeps its history."""
    campaign = turn.campaign
    source, heir = (campaign.named(Party, name, retired=on is not None).id for name in (party, into))
    if on is None:
        same_day_group(campaign, (source, heir), "merge")
    merge = _begin(turn, ChangeKind.MERGE, party, on)
    move_to_party_day(turn, heir, str(merge.day), "A merge")
    close_untold(turn, source)
    merge = _add(turn, merge, ChangeRequest(into=into))
    turn.say("regroup", f"{regrouping_text(merge)}, now {turn.world.require(Party, heir).size:,} strong")
    return merge


def gain_or_lose(turn: Turn, party: str, kind: ChangeKind, request: ChangeRequest) -> PartyChange:
    """Record a gain or a loss of people, or that bait is used up."""
    change = _add(turn, _begin(turn, kind, party, request.on), request)
    now, text = turn.world.require(Party, change.party), party_change_text(turn.world, change)
    if change.people_gained:
        text += f" (now {now.size:,})"
    if not now.size:
        turn.warn(f"{now.name} has nobody left. Retire the party, or record a gain.")
    elif (away := people_away(turn.campaign, now.id, turn.world.moment)) > now.size:
        turn.warn(f"{away:,} are out on hunts, of {now.size:,} in all. Edit a hunt to fewer people.")
    turn.say("regroup", text)
    return change
