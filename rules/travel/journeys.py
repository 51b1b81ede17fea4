"""Setting out on a journey, stopping it, and correcting it."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import plural
from rules.map.new_map import mark_used
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.travel.placing import goal_named, place_ref
from rules.travel.plans import JourneyRequest, laid_out, plan_journey
from rules.world.groups import move_to_party_day
from rules.world.lifecycle import Lifecycle
from rules.world.overlaps import refuse_overlap, refuse_to_restore
from rules.world.places import Place, place_on_the_way


def journey_of(campaign: Campaign, party: int) -> Journey | None:
    """The one that is under way."""
    return next((journey for journey in campaign.all(Journey) if journey.party == party), None)


def goal_ref(campaign: Campaign, journey: Journey) -> str:
    return place_ref(campaign, place_on_the_way(campaign, replace(journey, ended=None), journey.due))


def length_text(journey: Journey) -> str:
    miles = "" if journey.miles is None else f"{plural(journey.miles, 'mile')}, "
    return miles + plural(journey.days, "day")


def _as_far_as_played(campaign: Campaign, journey: Journey) -> Journey:
    return replace(journey, ended=journey.due if journey.due <= campaign.party_day(journey.party) else None)


def begin(turn: Turn, journey: Journey) -> Journey:
    campaign = turn.campaign
    refuse_overlap(turn, journey.party, journey.started, journey.due)
    if journey.costs:
        mark_used(turn)
    journey = replace(journey, seed=turn.rng.getrandbits(48), hunts=campaign.next_id(Hunt) - 1)
    return turn.put(_as_far_as_played(campaign, journey))


def start_journey(turn: Turn, party: str, request: JourneyRequest) -> Journey:
    campaign, planned = turn.campaign, plan_journey(turn, party, request)
    if not planned.days:
        name = campaign.require(Party, planned.party).name
        raise Refusal(f"{name} is there already. Choose another place, or go round by a stop.", field="via")
    journey = begin(turn, planned)
    going = f"{ref(Party, journey.party)} set out for {goal_ref(campaign, journey)}"
    turn.say("travel", f"{going}: {length_text(journey)}, arriving on {day_ref(journey.due)}")
    return journey


def _waiting_hunt(campaign: Campaign, journey: Journey) -> Hunt | None:
    """The hunt that it leads to, while no die of that has been rolled."""
    hunt = campaign.get(Hunt, journey.hunt)
    return hunt if hunt and not hunt.saves else None


def stop(turn: Turn, journey: Journey) -> Journey:
    """Where it is, on its party's day. A hunt that waits for its arrival is given up."""
    day = move_to_party_day(turn, journey.party)
    if hunt := _waiting_hunt(turn.campaign, journey):
        turn.put(replace(hunt, started=day, ended=day, stage=Stage.OVER, abandoned=True))
    return turn.put(replace(journey, ended=day))


def stop_journey(turn: Turn, party: str) -> Journey:
    campaign = turn.campaign
    band = campaign.named(Party, party)
    journey = journey_of(campaign, band.id)
    if journey is None:
        raise Refusal(f"{band.name} is not on a journey, so there is none to stop.")
    given_up = f", and gave up hunt {journey.hunt}" if _waiting_hunt(campaign, journey) else ""
    journey = stop(turn, journey)
    where = place_ref(campaign, place_on_the_way(campaign, journey, turn.today))
    turn.say("travel", f"{ref(Party, band.id)} stopped in {where}{given_up}")
    return journey


def amend_journey(turn: Turn, number: int, request: JourneyRequest) -> Journey:
    """With a new goal or new stops, it is laid out again from where it began, on today's map."""
    campaign = turn.campaign
    new = old = require_not_struck(campaign, turn.past, Journey, number)
    if request.on is None:
        turn.move_to(old.started)
    else:
        new = replace(new, started=move_to_party_day(turn, old.party, request.on, "A journey"))
    if request.to or request.via is not None:
        origin, end = (
            place_on_the_way(campaign, replace(old, ended=None), day) for day in (old.started, old.due)
        )
        goal = goal_named(campaign, request.to) if request.to else _same_goal(campaign, end)
        laid = laid_out(turn, old.party, origin, goal, request.via or (), request.days)
        new = replace(laid, id=old.id, seed=old.seed, hunt=old.hunt, hunts=old.hunts, ended=old.ended)
    elif request.days is not None:
        new = replace(
            new, days=check_range(request.days, 1, limits.ADVANCE_DAYS, "The days of a journey"), pace=0
        )
    if new == old:
        return old
    if not new.days:
        raise Refusal("That journey would go nowhere. Strike it out instead.")
    if not (old.stopped and new.started <= old.span[1] < new.due):
        new = _as_far_as_played(campaign, new)
    turn.put(new, was=old)
    _move_hunt(turn, old, new)
    refuse_overlap(turn, new.party, *new.span, old)
    going = f"{ref(Party, new.party)} to {goal_ref(campaign, new)}"
    turn.say(
        "amend", f"Journey {number} amended: {going}, {length_text(new)}, arriving on {day_ref(new.due)}"
    )
    return new


def _same_goal(campaign: Campaign, end: Place) -> int | Region:
    if not (end.hex or end.region):
        raise Refusal("It was on another map. Say where it went.", field="to")
    return end.hex or campaign.require(Region, end.region)


def _move_hunt(turn: Turn, old: Journey, new: Journey) -> None:
    """A search that is yet to be rolled still starts on arrival."""
    hunt = _waiting_hunt(turn.campaign, old)
    if hunt is None:
        return
    if new.regions[-1] != hunt.region:
        raise Refusal(f"Journey {old.id} leads to hunt {hunt.id}. Abandon that hunt, and start another.")
    hunt = turn.put(replace(hunt, started=new.due, due=new.due + hunt.period, hex=new.hexes[-1]))
    refuse_overlap(turn, hunt.party, *hunt.span, hunt)


def _validate(turn: Turn, old: Journey, new: Journey) -> Journey:
    if not new.retired:
        new = new if new.stopped else _as_far_as_played(turn.campaign, new)
        refuse_to_restore(turn, new)
    elif hunt := _waiting_hunt(turn.campaign, old):
        turn.warn(f"Hunt {hunt.id} still begins on day {hunt.started}. Abandon it if it should not.")
    return new


def _announce(turn: Turn, journey: Journey, verb: str) -> None:
    going = f"{ref(Party, journey.party)} to {goal_ref(turn.campaign, journey)}"
    turn.say("amend", f"Journey {journey.id} {verb.lower()}: {going}", on=journey.started)


JOURNEYS = Lifecycle(Journey, _announce, _validate)
