"""Doubts about travel: the journeys, road encounters, splits and merges that an action contradicts."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.record import day_ref, escape_refs, ref
from rules.base.text import plural
from rules.corrections.party_changes import change_conflicts, party_change_text
from rules.corrections.review import (
    ConflictFinder,
    added_ids,
    amended_ids,
    dated_facts,
    doubt_about,
    first_changed_day,
    first_days,
    not_struck,
)
from rules.derived.detachments import Detachment
from rules.derived.edits import Edit
from rules.derived.order import FOREVER
from rules.derived.places import PLACES, Moved, SetOut, Whereabouts
from rules.derived.state import SHARED
from rules.map.atlas import Atlas
from rules.map.routes import costs_along
from rules.records.doubts import Cause, Doubt
from rules.records.groups import PartyChange
from rules.records.map import HexMap
from rules.records.patches import Patch, unpack
from rules.records.rulings import Rulings
from rules.records.search import Hunt
from rules.records.travel import Journey, Place
from rules.records.world import Creature, Note, Party, Region
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_before
from rules.state.turn import Turn
from rules.travel.journeys import JOURNEYS, amend_journey, goal_ref, hunt_after
from rules.travel.placing import place_ref
from rules.travel.plans import JourneyRequest, days_between, pace_of, regions_along
from rules.travel.road import region_on
from rules.world.lifecycle import strike_out
from rules.world.notes import NOTES
from rules.world.places import map_edition, on_this_map, whereabouts

_LOST_ITS_HUNT = 1  # the `part` of such a doubt, since the same journey may also start in the wrong place


def _journey_text(world: World, journey: Journey) -> str:
    return f"{ref(Party, journey.party)} to {goal_ref(world, journey)} on {day_ref(journey.started)}"


def _wrong_starts(world: World, first: int) -> Iterator[Doubt]:
    """Yield a doubt for each route, from a day on, that begins where its party was not."""
    for row, state in world.index().replay(Whereabouts, PLACES, first):
        journey = row.value
        if not (isinstance(journey, Journey) and journey.costs and state.map):
            continue
        place = state.place(journey.party)
        fits = place.hex == journey.hexes[0] if place.hex else place.region == journey.regions[0]
        if not fits and state.map.edition == journey.edition:
            text = f"{_journey_text(world, journey)}: they were in {place_ref(world, place)} by then"
            yield doubt_about(journey, Cause.PLACE, text, tuple(place))


def _wrong_length(world: World, journey: Journey) -> Iterator[Doubt]:
    """Yield a doubt if the same hexes would take other miles or days, or reach the goal sooner."""
    then = world_before(world, journey)
    if not journey.pace or map_edition(then) != journey.edition:
        return
    atlas, pace = Atlas(then), pace_of(then, journey.party)
    costs = costs_along(atlas, journey.hexes, then.require(Party, journey.party).boats)
    last_stop = max(journey.stops, default=0)
    if costs is None:
        why = "water lies across its route"
    elif (costs, pace) != (journey.costs, journey.pace):
        why = f"it would be {plural(costs[-1], 'mile')} at {pace} a day, "
        why += f"not {journey.miles:,} at {journey.pace}"
    elif journey.goal and not journey.stepped and journey.goal in journey.regions[last_stop:-1]:
        why = "that region would have been reached sooner"
    else:
        return
    yield doubt_about(journey, Cause.ROUTE, f"{_journey_text(world, journey)}: {why}", why)


def _stray_journey(world: World, hunt: Hunt) -> Iterator[Doubt]:
    """Yield a doubt if a hunt's journey was made by another party, or ends in another region."""
    for journey in not_struck(world, Journey, [hunt.journey]):
        if (journey.party, journey.regions[-1]) != (hunt.party, hunt.region):
            quarry = ref(Creature, hunt.creature)
            text = f"{_journey_text(world, journey)}: it no longer leads to their hunt for {quarry}"
            yield doubt_about(journey, Cause.PLACE, text, part=_LOST_ITS_HUNT)


def _stray_encounters(campaign: Campaign, journeys: list[Journey]) -> Iterator[Doubt]:
    """Yield a doubt for each encounter of these journeys that is on a day or in a region off its road."""
    by_id = {journey.id: journey for journey in journeys}
    for note in campaign.index().during(Note, 0, FOREVER) if journeys else ():
        if not (journey := by_id.get(note.journey)):
            continue
        crossed = journey.regions[journey.step_on(note.day - 1) : journey.step_on(note.day) + 1]
        was_there = note.region in (*crossed, region_on(journey, note.day))
        if not (was_there and journey.started < note.day <= journey.span[1]):
            text = f"The encounter of {ref(Party, journey.party)} on {day_ref(note.day)}: they were not there"
            yield doubt_about(note, Cause.PLACE, text)


def _remeasured(turn: Turn) -> list[int]:
    """Return the journeys whose hexes or pace the action changed, as of their days."""
    hexes: set[int] = set()
    first, everywhere = FOREVER, False
    for _, row in turn.changed_facts:
        edit = row.value
        if isinstance(edit, Edit) and isinstance(edit.before, Patch) and isinstance(edit.after, Patch):
            old, new = unpack(edit.before), unpack(edit.after)
            hexes.update(key for key in new if new[key] != old.get(key))
        elif isinstance(edit, PartyChange) or (
            isinstance(edit, Edit) and edit.changes(*_MEASURES.get(type(edit.after), ()))
        ):
            everywhere = True
        else:
            continue
        first = min(first, row.day)
    journeys = turn.index.during(Journey, first, FOREVER) if first < FOREVER else []
    return [each.id for each in journeys if everywhere or not hexes.isdisjoint(each.hexes)]


_MEASURES: dict[type, tuple[str, ...]] = {
    Party: ("pace", "boats"),
    Rulings: ("miles_per_day",),
    HexMap: ("miles",),
}


def _place_before(world: World, hunt: Hunt) -> Place:
    return whereabouts(world, world.index().moment(hunt)).place(hunt.party)


def _displaced_hunts(turn: Turn) -> list[int]:
    """Return the hunts that counted the road with no journey of their own, and now set out from elsewhere."""
    firsts = first_days(
        (getattr(row.value, "heir", 0) or row.value.party, row.day)
        for _, row in dated_facts(turn)
        if isinstance(row.value, Moved | SetOut | Detachment | Journey | PartyChange)
    )
    added = added_ids(turn, Hunt)
    return [
        hunt.id
        for party, first in firsts.items()
        for hunt in turn.index.during(Hunt, first, FOREVER, party)
        if hunt.counts_road
        and not hunt.journey
        and hunt.id not in added
        and _place_before(turn.before, hunt) != _place_before(turn.campaign.now, hunt)
    ]


def _wrong_road(world: World, hunt: Hunt) -> Iterator[Doubt]:
    then, place = world_before(world, hunt), _place_before(world, hunt)
    goal = on_this_map(then, hunt.hex, hunt.edition) or then.require(Region, hunt.region)
    days = days_between(then, hunt.party, place, goal)
    if days is not None and days != hunt.travel_days:
        why = (
            f"the way from {place_ref(then, place)} would take {plural(days, 'day')}, not {hunt.travel_days}"
        )
        yield doubt_about(hunt, Cause.ROUTE, f"{hunt_text(hunt)} on {day_ref(hunt.started)}: {why}", days)


def check_travel(turn: Turn) -> ConflictFinder:
    """Update the regions along the affected journeys, and return the finder of conflicts in travel."""
    campaign = turn.campaign
    numbers = sorted({*_remeasured(turn), *amended_ids(turn, Journey)} - added_ids(turn, Journey))
    hunts = {*_displaced_hunts(turn), *amended_ids(turn, Hunt)}
    for journey in not_struck(campaign, Journey, numbers):
        world = world_before(campaign, journey)
        if journey.costs and map_edition(world) == journey.edition:
            regions = regions_along(Atlas(world), journey.hexes)
            turn.put(replace(journey, regions=regions), was=journey)
            if regions != journey.regions and (hunt := hunt_after(campaign, journey)):
                hunts.add(hunt.id)
    moves = [row.day for subject, row in dated_facts(turn) if subject in (PLACES, SHARED)]

    def conflicts(world: World) -> Iterator[Doubt]:
        for hunt in not_struck(world, Hunt, sorted(hunts)):
            yield from _stray_journey(world, hunt)
            if hunt.counts_road and not hunt.journey:
                yield from _wrong_road(world, hunt)
        if moves and world.next_id(Journey) > 1:
            yield from _wrong_starts(world, min(moves))
        journeys = not_struck(world, Journey, numbers)
        for journey in journeys:
            yield from _wrong_length(world, journey)
        yield from _stray_encounters(world, journeys)
        for change in world.index().during(PartyChange, first_changed_day(turn), FOREVER):
            for cause, reason, _ in change_conflicts(world, change):
                text = f"{party_change_text(world, change)} on {day_ref(change.day)}: {escape_refs(reason)}"
                yield doubt_about(change, cause, text, cause)

    return conflicts


def revise_journey(turn: Turn, doubt: Doubt, settle: str | None) -> Journey:
    """Route a journey again, from where its party was and on the map of its day."""
    if doubt.part == _LOST_ITS_HUNT:
        return strike_out(turn, JOURNEYS, doubt.number)
    return amend_journey(turn, doubt.number, JourneyRequest(), again=True)


def revise_encounter(turn: Turn, doubt: Doubt, settle: str | None) -> Note:
    """Strike out an encounter that could not have happened."""
    return strike_out(turn, NOTES, doubt.number)
