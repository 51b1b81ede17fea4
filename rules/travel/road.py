"""What the days on the road bring: places, meetings, encounters, and at last the arrival."""

from collections.abc import Collection, Mapping
from random import Random

from msgspec.structs import replace

from rules.base.links import without_links
from rules.base.record import escape_refs, name_ref, ref
from rules.encounters.rolling import has_rows_left, roll_with_gm_notes
from rules.records.map import Site
from rules.records.travel import Journey
from rules.records.world import Party, Region, Table
from rules.state.active_group import Group
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.earlier import world_on
from rules.state.turn import Turn
from rules.travel.journeys import goal_ref
from rules.travel.sights import key_text, marching_days, sights_of_day
from rules.world.biomes import encounter_table
from rules.world.notes import keep_encounter
from rules.world.places import map_in_use, on_this_map


def _journeys(campaign: Campaign, first: int, last: int) -> list[Journey]:
    """Return the journeys that march on any of these days, by number."""
    found = campaign.index().during(Journey, first, last) if campaign.next_id(Journey) > 1 else []
    return sorted((each for each in found if each.started < last), key=lambda each: each.id)


def rival_journeys(campaign: Campaign) -> list[Journey]:
    return [journey for journey in campaign.all(Journey) if campaign.require(Party, journey.party).rival]


def paused_journeys(campaign: Campaign, parties: Collection[int]) -> list[Journey]:
    return [each for each in campaign.all(Journey) if each.paused and each.party in parties]


def region_on(journey: Journey, day: int) -> int:
    """Return the region that a journey is in on a day. With no route, it is either end's."""
    region = journey.regions[journey.step_on(day)]
    return region if region or journey.costs else journey.regions[-1]


def _table_met(campaign: Campaign, journey: Journey, day: int) -> Table | None:
    """Return the table that an encounter comes from on that day, if one does."""
    world = world_on(campaign, day)
    odds, region = world.rulings.travel_encounters, region_on(journey, day)
    if not (odds and region) or world.require(Party, journey.party).rival:
        return None
    if Random(f"{journey.seed}:{day}").randrange(odds):
        return None
    return encounter_table(world, world.require(Region, region))


def next_on_the_road(turn: Turn, group: Group, end: int) -> int | None:
    """Return the first day after a group's, up to `end`, on which the road brings it anything."""
    campaign, (parties, start) = turn.campaign, group
    everyones = _journeys(campaign, start + 1, end)
    journeys = [each for each in everyones if each.party in parties]
    found = min((each.due for each in journeys if each.live and each.due <= end), default=None)
    last = end if found is None else found
    if journeys and (start < campaign.day or campaign.now.rulings.travel_encounters):
        for day in range(start + 1, min(last, max(each.due for each in journeys)) + 1):
            if any(_table_met(campaign, each, day) for each in journeys if day <= each.due):
                found = last = day
                break
    return next(
        (day for day in marching_days(everyones, start, last) if sights_of_day(turn, parties, day)), found
    )


def play_sights(
    turn: Turn, parties: Collection[int], after: Mapping[int, int] | None = None
) -> list[DayEvent]:
    """Play what the turn's day's march comes upon. A halt leaves a journey in that hex.

    `after` gives the step that each of some journeys had reached, to play only the rest of their march.
    """
    day, events, halted = turn.today, [], dict[int, int]()
    if not _journeys(turn.campaign, day, day + 1):
        return []
    # Rivals march only as the world's day passes, or to finish a march that was halted.
    rivals = [
        each for each in rival_journeys(turn.campaign) if day > turn.before.day or each.id in (after or ())
    ]
    can_pause = {each.id for each in turn.campaign.all(Journey) if each.party in parties or each in rivals}
    for sight in sights_of_day(turn, parties, day, [each.party for each in rivals]):
        steps = {each.journey.id: each.step for each in sight.arrivals if each.journey}
        was_played = after is not None and all(step <= after.get(key, step) for key, step in steps.items())
        if was_played or any(step > halted.get(key, step) for key, step in steps.items()):
            continue
        events.append(sight.event)
        if sight.event.halts:
            halted = {key: step for key, step in steps.items() if key in can_pause} | halted
    for number, step in halted.items():
        journey = turn.campaign.get(Journey, number)
        if journey and step < journey.step_on(day):
            turn.put(replace(journey, pauses=(*journey.pauses, (day, step)), paused=True))
    return events


def resume_paused_journeys(turn: Turn, parties: Collection[int]) -> list[DayEvent]:
    """Play the rest of the turn's day for those who were halted in the middle of its march."""
    rivals = rival_journeys(turn.campaign) if turn.today == turn.campaign.day else []
    paused = paused_journeys(turn.campaign, [*parties, *(each.party for each in rivals)])
    if not paused:
        return []
    for journey in paused:
        turn.put(replace(journey, paused=False))
    events = play_sights(turn, parties, {journey.id: journey.pauses[-1][1] for journey in paused})
    return events + finish_march(turn, [journey.party for journey in paused])


def _roll_encounter(turn: Turn, journey: Journey, table: Table) -> str:
    """Roll and record the turn's day's encounter, and return it as journal text."""
    day = turn.today
    region = region_on(journey, day)
    met = f"On the road in {ref(Region, region)}, {ref(Party, journey.party)} met"
    if not has_rows_left(turn.world, table, region):
        return f"{met} something, but every row of {name_ref(table)} is gone. Say what in a note"
    drawn = roll_with_gm_notes(turn, table.name, Random(f"{journey.seed}:{day}:table"), region=region)
    keep_encounter(turn, table.id, drawn.roll, drawn.text, journey.party, region, journey.id)
    return f"{met}: {escape_refs(without_links(drawn.text).rstrip('.'))}"


def finish_march(turn: Turn, parties: Collection[int]) -> list[DayEvent]:
    """Return the encounters and arrivals of those who have finished the turn's day's march."""
    campaign, day, news = turn.campaign, turn.today, []
    for journey in _journeys(campaign, day, day):
        if journey.party not in parties or journey.paused:
            continue
        if table := _table_met(campaign, journey, day):
            news.append(DayEvent("encounter", _roll_encounter(turn, journey, table), halts=True))
        if journey.live and journey.due <= day:
            turn.put(replace(journey, ended=journey.due))
            world = turn.world
            site = world.get(Site, on_this_map(world, journey.hexes[-1], journey.edition))
            where = goal_ref(world, journey) + (key_text(site) if site and map_in_use(world) else "")
            news.append(DayEvent("arrival", f"{ref(Party, journey.party)} arrived in {where}", halts=True))
    return news
