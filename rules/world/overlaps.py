"""What a party can do at once: one journey, or hunts whose sizes add up to no more than its own.

One outing may start on the day that another ends.
"""

from rules.base.refusal import Refusal
from rules.derived.detachments import DETACHMENTS, Detachments
from rules.derived.order import Moment, end_of
from rules.records.groups import ChangeKind, PartyChange
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Party
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn
from rules.world.inheritance import refuse_if_absent

Outing = Hunt | Journey


def people_away(campaign: Campaign, party: int, moment: Moment, but: int = 0) -> int:
    """Return how many of a party are on hunts of a stated size at a moment, leaving out the hunt `but`."""
    index = campaign.index()
    if not index.timeline(DETACHMENTS).rows:
        return 0
    out = index.state(Detachments, DETACHMENTS, moment).out.values()
    return sum(each.size for each in out if each.party == party and each.hunt != but)


def people_on(world: World, hunt: Hunt, other: Hunt | None = None) -> int:
    """Return how many are on a hunt. With no stated size, that is those who were left when it set out.

    `other` is a version of another hunt that is yet to be put.
    """
    if hunt.outfit.size is not None:
        return hunt.outfit.size
    index = world.index()
    away = people_away(world, hunt.party, index.moment(hunt), other.id if other else hunt.id)
    if other and index.moment(other) < index.moment(hunt) and hunt.started < other.last_day:
        away += other.outfit.size or 0
    return max(world.require(Party, hunt.party).size - away, 1)


def people_free(world: World, party: Party, out: list[Hunt]) -> int:
    """Return how many of a party are on none of these hunts."""
    return max(party.size - sum(people_on(world, hunt) for hunt in out), 0)


def _crowding(turn: Turn, hunt: Hunt, start: int, others: list[Hunt]) -> list[Hunt]:
    """Return the other hunts that leave too few people for one, from a day on."""
    found: list[Hunt] = []
    for day in {max(other.started, start) for other in others}:
        world = turn.world_on(day)
        out = [other for other in others if other.started <= day < other.last_day]
        people = people_on(world, hunt) + sum(people_on(world, other, hunt) for other in out)
        if people > world.require(Party, hunt.party).size:
            found += out
    return found


def overlapping(turn: Turn, party: int, start: int, end: int, but: Outing | None = None) -> list[Outing]:
    """Return the party's hunts and journeys that stand in the way of the outing `but` in these days.

    They are earliest first. With no `but`, any is in the way.
    """
    campaign = turn.campaign
    if isinstance(but, Hunt) and but.overlaps:
        return []
    outings: list[Outing] = [*campaign.all(Hunt), *campaign.all(Journey)]
    if start < campaign.party_day(party):
        outings = [
            *turn.index.during(Hunt, start, end, party),
            *turn.index.during(Journey, start, end, party),
        ]
    is_new = but is None or but.id == campaign.next_id(type(but))
    found = []
    for outing in outings:
        is_itself = but is not None and (type(outing), outing.id) == (type(but), but.id)
        if (
            outing.party != party
            or is_itself
            or (isinstance(outing, Hunt) and outing.overlaps and not is_new)
        ):
            continue
        if max(outing.started, start) < min(outing.last_day, end):
            found.append(outing)
    if isinstance(but, Hunt) and not but.journey:
        crowding = _crowding(turn, but, start, [each for each in found if isinstance(each, Hunt)])
        found = [each for each in found if isinstance(each, Journey) or each in crowding]
    return sorted(found, key=lambda outing: outing.started)


def refuse_overlap(turn: Turn, party: int, start: int, end: int, but: Outing | None = None) -> None:
    """Refuse an outing on days when its party is on another, or does not exist."""
    campaign = turn.campaign
    refuse_if_absent(campaign, party, turn.index.moment(but, day=start) if but else end_of(start), end)
    for other in overlapping(turn, party, start, end, but):
        doing = (
            f"out after {campaign.require(Creature, other.creature).name}"
            if isinstance(other, Hunt)
            else "on the road"
        )
        remedy = f"Choose other days, or strike out that {other.noun}."
        if isinstance(other, Journey) and other.live:
            remedy = "Advance to their arrival, or stop the journey, first."
        elif other.live and not isinstance(but, Hunt) and start >= campaign.party_day(party):
            remedy = "A journey takes everyone, so finish or abandon that hunt first."
        field = ""
        if isinstance(but, Hunt) and but.id == campaign.next_id(Hunt) and start < campaign.party_day(party):
            remedy, field = f"{remedy} If both happened, enter it anyway.", "anyway"
        who = f"{campaign.require(Party, party).name} {'is' if other.live else 'was'}"
        raise Refusal(
            f"{who} {doing} ({other.noun} {other.id}) from {turn.dated(other.started)} "
            f"to {turn.dated(other.span[1])}, "
            f"which overlaps {turn.dated(start)} to {turn.dated(end)}. {remedy}",
            field=field,
        )


def refuse_to_restore(turn: Turn, outing: Outing) -> None:
    """Refuse an outing whose party was elsewhere on its days, or is retired while it is under way."""
    party = turn.campaign.require(Party, outing.party)
    if outing.live and party.retired:
        raise Refusal(
            f"{party.name} is retired, and {outing.noun} {outing.id} would be under way. "
            "Restore the party first."
        )
    refuse_overlap(turn, party.id, *outing.span, outing)


def refuse_change_on_the_road(turn: Turn, party: int, first: int, last: int) -> None:
    """Refuse if a placing or a merge of a party falls within one of its journeys, in these days."""
    index = turn.index
    for change in index.during(PartyChange, first, last, party):
        if change.kind is not ChangeKind.PLACING and not change.merged:
            continue
        for journey in index.during(Journey, change.day, change.day, party):
            if index.moment(journey) < index.moment(change) and change.day < journey.last_day:
                name = turn.campaign.require(Party, party).name
                if change.id >= turn.before.next_id(PartyChange):
                    remedy = "Stop it first." if journey.live else "Choose another day, or amend the journey."
                    raise Refusal(
                        f"{name} is on journey {journey.id} on {turn.dated(change.day)}, "
                        f"which rules out a {change.kind}. {remedy}"
                    )
                raise Refusal(
                    f"{name} would be on journey {journey.id} at its "
                    f"{change.kind} on {turn.dated(change.day)} (party change {change.id}). "
                    "Stop the journey, or amend one of them, first."
                )
