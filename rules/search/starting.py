"""Sending a party out, on its own day or on an earlier one."""

from msgspec.structs import replace

from rules.base.record import day_ref, name_ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.derived.order import end_of
from rules.map.atlas import Atlas
from rules.records.search import Hunt, Outfit, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search.due import last_hunt
from rules.search.modifiers import Search
from rules.search.plan import Plan, cautions, plan, why_none_to_find
from rules.search.rivals import roll_overdue_saves
from rules.state.active_group import player_parties
from rules.state.campaign import World
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.supplies.levels import warn_of_shortage
from rules.travel.journeys import begin_journey, length_text
from rules.travel.lairs import lair_goal
from rules.travel.plans import journey_to
from rules.world.conflicts import doubts_if_killed
from rules.world.groups import move_to_party_day
from rules.world.overlaps import overlapping, people_away, people_free, refuse_overlap
from rules.world.places import map_edition, place_of, travels_by_default


def search_on(
    turn: Turn, party: str, creature: str, region: str, outfit: Outfit, on: str | None = None
) -> Search:
    """Move the turn to the day on which a party would set out, and return its search on that day."""
    move_to_party_day(turn, turn.campaign.id_of(Party, party), on, "A hunt")
    return with_those_left(turn, Search.named(turn.world, party, creature, region, outfit))


def _hunts_out(turn: Turn, party: int) -> list[Hunt]:
    """Return the hunts that a party is on at the end of the turn's day."""
    if turn.today >= turn.campaign.party_day(party):
        return [hunt for hunt in turn.campaign.all(Hunt) if hunt.party == party and hunt.in_progress]
    hunts = turn.index.during(Hunt, turn.today, turn.today, party)
    return [hunt for hunt in hunts if hunt.last_day > turn.today and not hunt.overlaps]


def with_those_left(turn: Turn, search: Search) -> Search:
    """Return a search that takes, unless it has a size, those who are not on another hunt."""
    party, out = search.party, _hunts_out(turn, search.party.id)
    left = people_free(turn.world, party, out)
    if left > 0 and search.outfit.size is None and any(hunt.outfit.size is None for hunt in out):
        # Only one hunt at a time is of "those who are left", so that no size depends on a chain of others.
        return search._replace(outfit=replace(search.outfit, size=left))
    return search._replace(away=people_away(turn.campaign, party.id, end_of(turn.today)))


def _refuse_if_too_few(turn: Turn, search: Search) -> None:
    """Refuse a hunt for which the party's hunts under way leave too few people."""
    party, out = search.party, _hunts_out(turn, search.party.id)
    left = people_free(turn.world, party, out)
    if not out or left >= (search.outfit.size or 1):
        return
    busy = f"out after {turn.campaign.require(Creature, out[0].creature).name} (hunt {out[0].id})"
    if left > 0:
        raise Refusal(
            f"{party.name} has only {left:,} free, as others are {busy}. Send {left:,} or fewer.",
            field="size",
        )
    raise Refusal(
        f"{party.name} is already {busy}. Finish or abandon that first, or edit it to fewer people."
    )


def _default_journey_there(turn: Turn, search: Search, goal: int | Region) -> Journey | None:
    """Return the journey that counts by default. There is none to or from a place that is not on the map."""
    atlas, origin = Atlas(turn.world), place_of(turn.campaign, search.party.id, turn.today)
    if isinstance(goal, Region) and origin.region == goal.id:
        return None
    if not (atlas.hexes_of(search.region.id) and atlas.has_place(origin)):
        return None
    try:
        journey = journey_to(turn, search.party.id, goal)
    except Refusal as refusal:
        cause = str(refusal).rpartition(". ")[0]  # without its remedy, which is for a journey
        raise Refusal(f"{cause}. Make a way there, or hunt with no travel.", field="no-travel") from None
    return journey if journey.days else None


def _journey_there(turn: Turn, search: Search, travel: bool | None) -> Journey | None:
    """Return the journey to the lair that they know there, or else to the region, if it takes any days."""
    lair = lair_goal(turn.world, search.party, search.creature.id, search.region.id)
    if travel is None and travels_by_default(turn.world):
        return _default_journey_there(turn, search, lair or search.region)
    journey = journey_to(turn, search.party.id, lair or search.region) if travel else None
    return journey if journey and journey.days else None


def _plan(turn: Turn, search: Search, journey: Journey | None, warn: bool = True) -> Plan:
    planned = plan(turn.world, search, travel_days=journey.days if journey else 0)
    if warn:
        warn_of_shortage(turn, search.party.id, planned.due, "the Save")
    if warn and not planned.none_to_find:
        for text in cautions(turn.world, planned):
            turn.warn(text)
        for text in doubts_if_killed(turn.campaign, planned.search.creature, search.region.id, planned.due)[
            :3
        ]:
            turn.warn(turn.campaign.render(f"A kill would put later play in doubt. {text}."))
    return planned


def _new_hunt(turn: Turn, search: Search, planned: Plan, journey: Journey | None, anyway: bool) -> Hunt:
    """Return an unsaved hunt from the turn's day, or refuse if its party is too busy for it."""
    campaign, (party, creature, region, outfit, _) = turn.campaign, search
    hunt = Hunt(
        campaign.next_id(Hunt),
        party.id,
        creature.id,
        region.id,
        turn.today,
        planned.days,
        planned.due,
        outfit,
    )
    is_late = turn.today < campaign.party_day(party.id)
    if not is_late:
        _refuse_if_too_few(turn, search)
    elif anyway and overlapping(turn, party.id, turn.today, planned.due, hunt):
        hunt = replace(hunt, overlaps=True)
        where = "make no journey for it" if journey else "stay with whichever set out first"
        turn.warn(f"{party.name} was busy on those days. This hunt stands beside that, and they {where}.")
    hunt = replace(hunt, detached=(outfit.size or party.size) < party.size)
    is_apart = search.size < party.size or hunt.overlaps
    refuse_overlap(turn, party.id, turn.today, planned.due, hunt if is_apart or not journey else None)
    return hunt


def plan_hunt(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    on: str | None = None,
    travel: bool | None = None,
) -> Plan:
    """Return the plan for a hunt, without starting it. If the party is busy, it warns, and plans for all."""
    search = search_on(turn, party, creature, region, outfit, on)
    journey = _journey_there(turn, search, travel)
    planned = _plan(turn, search, journey, warn=False)
    try:
        _new_hunt(turn, search, planned, journey, anyway=False)
    except Refusal as refusal:
        turn.warn(str(refusal))
        search = search._replace(away=0)
    return _plan(turn, search, journey)


def close_untold(turn: Turn, *parties: int) -> None:
    """Play goes on without the GM's reason for a failure. It can still be given later."""
    for hunt in list(turn.campaign.all(Hunt)):
        if hunt.stage is Stage.UNTOLD and hunt.party in parties:
            turn.put(replace(hunt, stage=Stage.OVER))


def set_out(
    turn: Turn, search: Search, anyway: bool = False, travel: bool | None = None, forage: int = 0
) -> Hunt:
    """Begin a hunt. `forage` is the first hunt of the forage that it is a part of."""
    party, creature, region, _, _ = search
    journey = _journey_there(turn, search, travel)
    planned = _plan(turn, search, journey, warn=not forage)
    hunt = _new_hunt(turn, search, planned, journey, anyway)
    is_apart = search.size < party.size or hunt.overlaps
    if planned.none_to_find and not anyway:
        if why_none_to_find(turn.world, search):
            remedy = "If the party does not know that, set out anyway."
            if turn.world.stock(creature, region.id) is None:
                remedy = f"If it lives there, set its population first. {remedy}"
            raise Refusal(f"{planned.none_to_find}. {remedy}", field="anyway")
        turn.warn(f"By the day of the Save there will be none to find. {planned.none_to_find}.")
    if not planned.none_to_find and not planned.find:
        turn.warn(f"At {planned.net:+} a find is impossible.")
    close_untold(turn, party.id)
    if journey and is_apart:
        hunt = replace(hunt, travel_days=journey.days, detached=True)
    elif journey:
        hunt = replace(hunt, started=journey.due, journey=begin_journey(turn, journey).id)
    lair = lair_goal(turn.world, party, creature.id, region.id)
    counts_road = travels_by_default(turn.world) if travel is None else travel
    hunt = turn.put(
        replace(hunt, counts_road=counts_road, hex=lair, edition=map_edition(turn.world), forage=forage)
    )
    who = f"{search.size:,} of {name_ref(party)}" if search.size < party.size else name_ref(party)
    going = f"{who} set out after {name_ref(creature)} in {name_ref(region)}"
    way = f"{length_text(journey)} on the road, then " if journey else ""
    turn.say("hunt", f"{going}: {way}{plural(planned.days, 'day')}, Save on {day_ref(planned.due)}")
    return hunt


def start_hunt(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    anyway: bool = False,
    on: str | None = None,
    travel: bool | None = None,
) -> Hunt:
    """Start a hunt. A rival's Saves that are already due are rolled at once."""
    search = search_on(turn, party, creature, region, outfit, on)
    hunt = set_out(turn, search, anyway, travel)
    if search.party.rival and hunt.due <= turn.campaign.day:
        for event in roll_overdue_saves(turn):
            turn.warn(f"{turn.campaign.render(event.text)}.")
        hunt = find_by_id(turn.campaign, Hunt, hunt.id)
    return hunt


def last_search(world: World, party_name: str | None = None, among: tuple[int, ...] = ()) -> Search:
    """Return the search of a party's last hunt.

    With no party, it is that of the last free party to set out.
    """
    wanted = world.named(Party, party_name) if party_name else None
    among = (wanted.id,) if wanted else among
    candidates = among or [each.id for each in player_parties(world)]
    hunts = filter(None, (last_hunt(world, each) for each in candidates))
    out = {hunt.party for hunt in world.now.all(Hunt) if hunt.in_progress}
    last = max(hunts, key=lambda last: (last.party not in out, last.id), default=None)
    if last is None:
        whose = "This table" if among and world.any_party_behind else "The campaign"
        raise Refusal(f"{wanted.name if wanted else whose} has no hunt to repeat. Start one first.")
    outfit = last.saves[0].outfit if last.saves else None  # as they set out
    party, creature = world.require(Party, last.party), world.require(Creature, last.creature)
    region = world.require(Region, last.region)
    # Going by name refuses any of them that is retired.
    return Search.named(world, party.name, creature.name, region.name, outfit or last.outfit)


def repeat_hunt(
    turn: Turn, party_name: str | None = None, anyway: bool = False, travel: bool | None = None
) -> Hunt:
    """Start a party's last hunt again."""
    party, creature, region, outfit, _ = last_search(turn.campaign.now, party_name)
    return start_hunt(turn, party.name, creature.name, region.name, outfit, anyway, travel=travel)
