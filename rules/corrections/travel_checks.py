"""Doubts about travel: the journeys, road encounters, splits and merges that an action contradicts."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.record import Dated, day_ref, escape_refs, ref, stored_tag
from rules.base.text import plural
from rules.corrections.party_changes import change_conflicts, party_change_text
from rules.corrections.review import ConflictFinder, Review, not_struck
from rules.derived.edits import Edit
from rules.derived.order import FOREVER
from rules.derived.places import PLACES, Moved, SetOut, Whereabouts
from rules.derived.state import SHARED
from rules.map.atlas import Atlas
from rules.map.routes import costs_along, step_cost_for
from rules.records.doubts import Cause, Doubt
from rules.records.groups import ChangeKind, PartyChange
from rules.records.map import HexMap
from rules.records.patches import Patch, unpack
from rules.records.rulings import Rulings
from rules.records.search import Hunt
from rules.records.travel import Journey, Place
from rules.records.world import Note, Party, Region
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_before
from rules.state.turn import Turn
from rules.travel.journeys import JOURNEYS, amend_journey, goal_ref
from rules.travel.placing import place_ref
from rules.travel.plans import JourneyRequest, days_between, pace_of, regions_along
from rules.travel.road import region_on
from rules.world.lifecycle import strike_out
from rules.world.notes import NOTES
from rules.world.places import map_edition, on_this_map, whereabouts

_LOST_ITS_HUNT = 1  # the `part` of such a doubt, since the same journey may also start in the wrong place


def _doubt(record: Dated, cause: Cause, text: str, expected: object) -> Doubt:
    return Doubt(
        kind=stored_tag(type(record)), number=record.id, cause=cause, text=text, expected=str(expected)
    )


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
            yield _doubt(journey, Cause.PLACE, text, tuple(place))


def _wrong_length(world: World, journey: Journey) -> Iterator[Doubt]:
    """Yield a doubt if the same hexes would take other miles or days."""
    then = world_before(world, journey)
    if not journey.pace or map_edition(then) != journey.edition:
        return
    atlas, pace = Atlas(then), pace_of(then, journey.party)
    costs = costs_along(atlas, journey.hexes, step_cost_for(then.require(Party, journey.party)))
    if costs is None:
        why = "water lies across its route"
    elif (costs, pace) != (journey.costs, journey.pace):
        why = f"it would be {plural(costs[-1], 'mile')} at {pace} a day, "
        why += f"not {journey.miles:,} at {journey.pace}"
    else:
        return
    yield _doubt(journey, Cause.ROUTE, f"{_journey_text(world, journey)}: {why}", why)


def _stray_journey(world: World, hunt: Hunt) -> Iterator[Doubt]:
    """Yield a doubt if a hunt's journey was made by another party, or ends in another region."""
    for journey in not_struck(world, Journey, [hunt.journey]):
        if (journey.party, journey.regions[-1]) != (hunt.party, hunt.region):
            text = f"{_journey_text(world, journey)}: it no longer leads to hunt {hunt.id}"
            yield replace(_doubt(journey, Cause.PLACE, text, ""), part=_LOST_ITS_HUNT)


def _stray_encounters(campaign: Campaign, journey: Journey) -> Iterator[Doubt]:
    for note in campaign.index().during(Note, 0, FOREVER):
        if note.journey != journey.id:
            continue
        crossed = journey.regions[journey.step_on(note.day - 1) : journey.step_on(note.day) + 1]
        was_there = note.region in (*crossed, region_on(journey, note.day))
        if not (was_there and journey.started < note.day <= journey.span[1]):
            text = f"The encounter of {ref(Party, journey.party)} on {day_ref(note.day)}: they were not there"
            yield _doubt(note, Cause.PLACE, text, "")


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


def _displaced_hunts(turn: Turn, review: Review) -> list[int]:
    """Return the hunts that counted the road with no journey of their own, and now set out from elsewhere."""
    firsts: dict[int, int] = {}  # by party, the first day on which its place may differ
    for _, row in review.facts:
        if isinstance(row.value, Moved | SetOut | Journey | PartyChange):
            party = getattr(row.value, "heir", 0) or row.value.party
            firsts[party] = min(row.day, firsts.get(party, row.day))
    added = review.added(Hunt)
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
        yield _doubt(hunt, Cause.ROUTE, f"{hunt_text(hunt)} on {day_ref(hunt.started)}: {why}", days)


def check_travel(turn: Turn, review: Review) -> ConflictFinder:
    """Update the regions along the affected journeys, and return the finder of conflicts in travel."""
    if turn.campaign.next_id(Journey) == turn.campaign.next_id(PartyChange) == 1:
        return lambda campaign: ()
    amended = review.amended(Journey)
    numbers = sorted({*_remeasured(turn), *amended} - review.added(Journey))
    for journey in not_struck(turn.campaign, Journey, numbers):
        world = world_before(turn.campaign, journey)
        if journey.costs and map_edition(world) == journey.edition:
            turn.put(replace(journey, regions=regions_along(Atlas(world), journey.hexes)), was=journey)
    first = min((row.day for _, row in review.facts), default=FOREVER)
    moved = min((row.day for subject, row in review.facts if subject in (PLACES, SHARED)), default=FOREVER)
    hunts = set(_displaced_hunts(turn, review))
    for hunt in not_struck(turn.campaign, Hunt, review.amended(Hunt)):  # it may have another party or region
        if hunt.counts_road and not hunt.journey:
            hunts.add(hunt.id)

    def conflicts(world: World) -> Iterator[Doubt]:
        for hunt in not_struck(world, Hunt, sorted(hunts)):
            yield from _wrong_road(world, hunt)
        if moved < FOREVER:
            yield from _wrong_starts(world, moved)
        for journey in not_struck(world, Journey, numbers):
            yield from _wrong_length(world, journey)
            if journey.id in amended:
                yield from _stray_encounters(world, journey)
        for hunt in not_struck(world, Hunt, review.amended(Hunt)):
            yield from _stray_journey(world, hunt)
        for change in world.index().during(PartyChange, first, FOREVER):
            if change.kind is ChangeKind.PLACING:
                continue
            for cause, reason, _ in change_conflicts(world, change):
                text = f"{party_change_text(world, change)} on {day_ref(change.day)}: {escape_refs(reason)}"
                yield _doubt(change, cause, text, cause)

    return conflicts


def revise_journey(turn: Turn, doubt: Doubt, settle: str | None) -> Journey:
    """Route a journey again, from where its party was and on the map of its day."""
    if doubt.part == _LOST_ITS_HUNT:
        return strike_out(turn, JOURNEYS, doubt.number)
    return amend_journey(turn, doubt.number, JourneyRequest(), again=True)


def revise_encounter(turn: Turn, doubt: Doubt, settle: str | None) -> Note:
    """Strike out an encounter that could not have happened."""
    return strike_out(turn, NOTES, doubt.number)
