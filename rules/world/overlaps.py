"""A party is on one hunt or journey at a time, though one may start on the day that another ends."""

from rules.base.refusal import Refusal
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Party
from rules.state.turn import Turn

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
    campaign = turn.campaign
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
            f"{who} {doing} from day {other.started} to day {other.span[1]} ({other.noun} {other.id}), "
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
