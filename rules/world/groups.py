"""Each party's own day, and groups of parties that share a day."""

from collections.abc import Iterable, Sequence

from rules.base.refusal import Refusal
from rules.derived.order import end_of
from rules.records.groups import PartyDay
from rules.records.world import Party
from rules.state.active_group import Group
from rules.state.campaign import Campaign
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.inheritance import refuse_if_absent


def move_to_party_day(turn: Turn, party: int, on: str | None = None, what: str = "It") -> int:
    """Move the turn to a party's own day, or to the earlier one that was typed, and return it."""
    own = turn.campaign.party_day(party)
    if on is None:
        refuse_if_absent(turn.campaign, party, turn.campaign.now.moment, own)
    day = played_day(turn.world_on(own), on, what)
    if day > own:
        name = turn.campaign.require(Party, party).name
        raise Refusal(
            f"{what} cannot be dated {turn.dated(day)}, as {name} is on "
            f"{turn.dated(own)}. Advance them to it first."
        )
    refuse_if_absent(turn.campaign, party, end_of(day), day)
    turn.move_to(day)
    return day


def same_day_group(campaign: Campaign, parties: Iterable[int], doing: str) -> Group:
    """Return the parties as a group, or refuse if their days differ. `doing` completes "they cannot"."""
    ids = sorted(set(parties), key=lambda party: (campaign.party_day(party), party))
    first, last = campaign.party_day(ids[0]), campaign.party_day(ids[-1])
    if first != last:
        behind, ahead = campaign.require(Party, ids[0]).name, campaign.require(Party, ids[-1]).name
        raise Refusal(
            f"{behind} is on {campaign.almanac.dated(first)} and {ahead} on "
            f"{campaign.almanac.dated(last)}, so they cannot {doing}. "
            f"First advance {behind} by {last - first:,}.",
            field="party",
        )
    return Group(tuple(ids), first)


def named_group(campaign: Campaign, names: Sequence[str], doing: str) -> Group:
    """Return the named parties as a group, or refuse a rival or parties whose days differ."""
    parties = [campaign.named(Party, name) for name in names]
    for party in parties:
        refuse_rival(party, doing)
    return same_day_group(campaign, (party.id for party in parties), doing)


def refuse_rival(party: Party, doing: str) -> None:
    """Refuse what only the players' parties do. `doing` completes "cannot"."""
    if party.rival:
        raise Refusal(
            f"{party.name} is a rival, which moves with the world's day, so it cannot {doing}. "
            "Choose one of the players' parties."
        )


def set_party_day(turn: Turn, party: int, day: int) -> None:
    """Set a party's own day. Only a party that is behind has a record of it."""
    if day < turn.campaign.day and not turn.campaign.require(Party, party).rival:
        turn.put(PartyDay(party, day))
    elif behind := turn.campaign.get(PartyDay, party):
        turn.remove(behind)
