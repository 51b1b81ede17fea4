"""Setting out on a journey, stopping it, and correcting it."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import plural
from rules.derived.order import FOREVER
from rules.map.atlas import Atlas
from rules.map.routes import costs_along
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Region
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn
from rules.travel.placing import goal_named, place_ref
from rules.travel.plans import (
    JourneyRequest,
    build_journey,
    journey_goal,
    pace_of,
    plan_journey,
    regions_along,
)
from rules.travel.sights import marching_days, sights_of_day
from rules.world.groups import move_to_party_day
from rules.world.lifecycle import Lifecycle, amend
from rules.world.overlaps import refuse_change_on_the_road, refuse_overlap, refuse_to_restore
from rules.world.places import map_edition, on_this_map, place_on_the_way, place_without


def journey_of(campaign: Campaign, party: int) -> Journey | None:
    """Return the journey that a party is on, if any."""
    return next((journey for journey in campaign.all(Journey) if journey.party == party), None)


def goal_ref(world: World, journey: Journey) -> str:
    """Return where a journey leads, as journal text."""
    return place_ref(world, place_on_the_way(world, replace(journey, ended=None, paused=False), journey.due))


def length_text(journey: Journey) -> str:
    miles = "" if journey.miles is None else f"{plural(journey.miles, 'mile')}, "
    return miles + plural(journey.days, "day")


def as_far_as_played(campaign: Campaign, journey: Journey) -> Journey:
    """Return a journey as ended or not, by its party's day. One that was stopped stays so."""
    if journey.stopped or journey.paused:
        return journey
    return replace(journey, ended=journey.due if journey.due <= campaign.party_day(journey.party) else None)


def begin_journey(turn: Turn, journey: Journey) -> Journey:
    """Save a planned journey, or refuse if its party is busy on those days."""
    refuse_overlap(turn, journey.party, journey.started, journey.due)
    journey = turn.put(as_far_as_played(turn.campaign, replace(journey, seed=turn.rng.getrandbits(48))))
    refuse_change_on_the_road(turn, journey.party, *journey.span)
    return journey


def start_journey(turn: Turn, party: str, request: JourneyRequest) -> Journey:
    """Send a party on a journey."""
    campaign, planned = turn.campaign, plan_journey(turn, party, request)
    if not planned.days:
        name = campaign.require(Party, planned.party).name
        raise Refusal(f"{name} is there already. Choose another place, or go round by a stop.", field="via")
    journey = begin_journey(turn, planned)
    going = f"{ref(Party, journey.party)} set out for {goal_ref(turn.world, journey)}"
    told = [f"{going}: {length_text(journey)}, arriving on {day_ref(journey.due)}"]
    for day in marching_days([journey], journey.started, campaign.party_day(journey.party)):  # if it is late
        told += [sight.event.text for sight in sights_of_day(turn, (journey.party,), day)]
    turn.say("travel", ". ".join(told))
    return journey


def hunt_after(campaign: Campaign, journey: Journey) -> Hunt | None:
    """Return the hunt that a journey leads to. The hunt owns it."""
    hunts = campaign.index().during(Hunt, journey.started, journey.due, journey.party)
    return next((hunt for hunt in hunts if hunt.journey == journey.id), None)


def _waiting_hunt(campaign: Campaign, journey: Journey) -> Hunt | None:
    """Return the hunt that a journey leads to, while no die of that has been rolled."""
    hunts = (hunt for hunt in campaign.all(Hunt) if hunt.journey == journey.id and not hunt.saves)
    return next(hunts, None)


def road_encounters(turn: Turn, journey: Journey) -> list[Note]:
    """Return the encounters that a journey brought, struck out or not."""
    notes = turn.index.during(Note, 0, FOREVER, struck=True)
    return [note for note in notes if note.journey == journey.id]


def end_journey_today(turn: Turn, journey: Journey) -> Journey:
    """End a journey on its party's day, and abandon any hunt that waits for its arrival."""
    day = move_to_party_day(turn, journey.party)
    if hunt := _waiting_hunt(turn.campaign, journey):
        turn.put(replace(hunt, started=day, ended=day, stage=Stage.OVER, abandoned=True))
    return turn.put(replace(journey, ended=day))


def stop_journey(turn: Turn, party_name: str) -> Journey:
    """Stop a party's journey where it is."""
    campaign = turn.campaign
    party = campaign.named(Party, party_name)
    journey = journey_of(campaign, party.id)
    if journey is None:
        raise Refusal(f"{party.name} is not on a journey, so there is none to stop.")
    hunt = _waiting_hunt(campaign, journey)
    given_up = f", and gave up their hunt for {ref(Creature, hunt.creature)}" if hunt else ""
    journey = end_journey_today(turn, journey)
    where = place_ref(turn.world, place_on_the_way(turn.world, journey, turn.today))
    turn.say("travel", f"{ref(Party, party.id)} stopped in {where}{given_up}")
    return journey


def _routed_again(turn: Turn, old: Journey, request: JourneyRequest) -> Journey:
    """Lay a journey out from where its party was, on the map of its day. What is not asked for stays."""
    world, moment = turn.world, turn.index.moment(old, day=turn.today)
    origin = place_without(turn.campaign, old, moment)
    if old.stepped and origin.hex == old.hexes[0] and not request.to and request.via is None:
        costs = costs_along(Atlas(world), old.hexes, world.require(Party, old.party).boats)
        if costs and request.days is None:  # the players chose each hex, so only the miles are counted again
            run = replace(old, started=turn.today, pace=pace_of(world, old.party))
            return run.with_route(old.hexes, regions_along(Atlas(world), old.hexes), costs)
    goal = journey_goal(turn, request.to) if request.to else _same_goal(world, old)
    via = [goal_named(world, stop) for stop in request.via or ()]
    if request.via is None and not request.to and old.edition == map_edition(world):
        via = [old.hexes[step] for step in old.stops]
    days = request.days
    if days is None and not (old.pace or request.to or request.via is not None):
        days = old.days
    new = build_journey(turn, old.party, origin, goal, via, days)
    if old.stepped and new.pace:  # it is still a run of steps, which may begin with miles in hand
        head = old.head if new.started == old.started else 0
        new = replace(new, stepped=True, head=head).with_route(new.hexes, new.regions, new.costs)
    return _with_halts_of(old, replace(new, id=old.id, seed=old.seed, explore=old.explore))


def _with_halts_of(old: Journey, new: Journey) -> Journey:
    """Return a journey with the halts in mid-march that it had, as far as its route and days are the same."""
    kept = []
    for day, step in old.pauses if new.started == old.started and not new.stepped else ():
        is_same_way = new.hexes[: step + 1] == old.hexes[: step + 1]
        if not (is_same_way and new.reach_on(day - 1) <= step < new.reach_on(day)):
            break
        kept.append((day, step))
    return replace(new, pauses=tuple(kept), paused=old.paused and len(kept) == len(old.pauses))


def _same_goal(world: World, journey: Journey) -> int | Region:
    key = 0 if journey.goal else on_this_map(world, journey.hexes[-1], journey.edition)
    if not (key or journey.regions[-1]):
        raise Refusal("It was on another map. Say where it went.", field="to")
    return key or world.require(Region, journey.goal or journey.regions[-1])


def amend_journey(turn: Turn, number: int, request: JourneyRequest, again: bool = False) -> Journey:
    """Correct a journey. With `again`, or with a new goal, stops or day, its route is found again."""

    def change(old: Journey) -> Journey:
        turn.move_to(old.started)
        if request.on is not None:
            move_to_party_day(turn, old.party, request.on, "A journey")
        if again or request.to or request.via is not None or turn.today != old.started:
            new = _routed_again(turn, old, request)
        elif request.days is not None:
            days = check_range(request.days, 1, limits.ADVANCE_DAYS, "The days of a journey")
            new = replace(old, days=days, pace=0, head=0, stepped=False, pauses=(), paused=False)
        else:
            return old
        if not (new.days or new.stepped):
            raise Refusal("That journey would go nowhere. Strike it out instead.")
        stopped = new.started + old.span[1] - old.started
        is_short_of_goal = new.paused or stopped < new.due
        if old.stopped and is_short_of_goal and stopped <= turn.campaign.party_day(old.party):
            return replace(new, ended=stopped)
        return as_far_as_played(turn.campaign, replace(new, ended=None))

    return amend(turn, JOURNEYS, number, change)


def _move_hunt(turn: Turn, old: Journey, new: Journey) -> None:
    """Make a search that is yet to be rolled start on the new arrival. One that was rolled cannot move."""
    hunt = hunt_after(turn.campaign, old)
    if hunt is None or not hunt.reached or (new.due, new.regions[-1]) == (old.due, old.regions[-1]):
        return
    if new.regions[-1] != hunt.region or hunt.saves or hunt.ended is not None:
        raise Refusal(
            f"{turn.campaign.caption(hunt)} begins where this journey ends, on {turn.dated(hunt.started)}. "
            "Strike out that hunt, which takes the journey with it, and enter it again."
        )
    turn.put(replace(hunt, started=new.due, due=new.due + hunt.period, hex=0))


def _validate(turn: Turn, old: Journey, new: Journey) -> Journey:
    if new.retired:
        if (hunt := hunt_after(turn.campaign, old)) and hunt.reached:
            turn.warn(
                f"{turn.campaign.caption(hunt)} still begins on {turn.dated(hunt.started)}. Strike it "
                "out if it should not."
            )
        return new
    if not old.retired:
        _move_hunt(turn, old, new)
    return as_far_as_played(turn.campaign, new)


def verify_journey(turn: Turn, journey: Journey) -> None:
    """Refuse a saved journey that overlaps its party's other outings, placings or merges."""
    if not journey.retired:
        refuse_to_restore(turn, journey)
        refuse_change_on_the_road(turn, journey.party, *journey.span)
        if hunt := _waiting_hunt(turn.campaign, journey):
            refuse_overlap(turn, hunt.party, *hunt.span, hunt)


def _announce(turn: Turn, journey: Journey, verb: str) -> None:
    going = f"{ref(Party, journey.party)} to {goal_ref(turn.world, journey)}"
    text = f"Journey {journey.id} {verb.lower()}: {going}"
    if verb == "Amended":
        text += f", {length_text(journey)}, arriving on {day_ref(journey.due)}"
    turn.say("amend", text, on=journey.started)


JOURNEYS = Lifecycle(Journey, _announce, _validate, road_encounters, verify_journey)
