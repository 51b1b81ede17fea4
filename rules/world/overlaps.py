"""A party is on one hunt or journey at a time, though one may start on the day that another ends."""

from rules.base.refusal import Refusal
from rules.derived.order import end_of
from rules.records.groups import ChangeKind, PartyChange
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Party
from rules.state.turn import Turn
from rules.world.inheritance import refuse_if_absent

Outing = Hunt | Journey


def _last_day(outing: Outing) -> int:
    if isinstance(outing, Hunt) and outing.saves and outing.saves[-1].found:
        return outing.saves[-1].day
    return outing.span[1]


def overlapping(turn: Turn, party: int, start: int, end: int, but: Outing | None = None) -> list[Outing]:
    """The party's other hunts and journeys within these days, earliest first."""
    campaign = turn.campaign
    outings: list[Outing] = [*campaign.all(Hunt), *campaign.all(Journey)]
    if start < campaign.party_day(party):
        outings = [*turn.past.during(Hunt, start, end, party), *turn.past.during(Journey, start, end, party)]
    found = [
        outing
        for outing in outings
        if outing.party == party
        and (type(outing), outing.id) != (type(but), but.id if but else 0)
        and max(outing.started, start) < min(_last_day(outing), end)
    ]
    return sorted(found, key=lambda outing: outing.started)


def refuse_overlap(turn: Turn, party: int, start: int, end: int, but: Outing | None = None) -> None:
    """Refuse an outing on days when its party is on another, or does not exist."""
    campaign = turn.campaign
    refuse_if_absent(campaign, party, turn.past.index().moment(but, day=start) if but else end_of(start), end)
    for other in overlapping(turn, party, start, end, but):
        doing = (
            f"out after {campaign.require(Creature, other.creature).name}"
            if isinstance(other, Hunt)
            else "on the road"
        )
        remedy = f"Choose other days, or strike out that {other.noun}."
        if isinstance(other, Journey) and other.live:
            remedy = "Advance to their arrival, or stop the journey, first."
        who = f"{campaign.require(Party, party).name} {'is' if other.live else 'was'}"
        raise Refusal(
            f"{who} {doing} ({other.noun} {other.id}) from {turn.campaign.almanac.dated(other.started)} "
            f"to {turn.campaign.almanac.dated(other.span[1])}, "
            f"which overlaps day {start} to day {end}. {remedy}"
        )


def refuse_to_restore(turn: Turn, outing: Outing) -> None:
    """If its party was elsewhere on those days, or is not there to carry it on."""
    party = turn.campaign.require(Party, outing.party)
    if outing.live and party.retired:
        raise Refusal(
            f"{party.name} is retired, and {outing.noun} {outing.id} would be under way. "
            "Restore the party first."
        )
    refuse_overlap(turn, party.id, *outing.span, outing)


def refuse_change_on_the_road(turn: Turn, party: int, first: int, last: int) -> None:
    """Refuse if a placing or a merge of a party falls within one of its journeys, in these days."""
    index = turn.past.index()
    for change in index.during(PartyChange, first, last, party):
        if change.kind is not ChangeKind.PLACING and not change.merged:
            continue
        for journey in index.during(Journey, change.day, change.day, party):
            if index.moment(journey) < index.moment(change) and change.day < journey.span[1]:
                raise Refusal(
                    f"{turn.campaign.require(Party, party).name} would be on journey {journey.id} at its "
                    f"{change.kind} on {turn.campaign.almanac.dated(change.day)} (party change {change.id}). "
                    "Stop the journey, or amend one of them, first."
                )
