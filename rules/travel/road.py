"""What the days on the road bring: encounters, and at last the arrival. Either halts an advance."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from rules.base.record import escape_refs, name_ref, ref
from rules.encounters.rolling import has_rows_left, roll_with_gm_notes
from rules.records.travel import Journey
from rules.records.world import Party, Region, Table
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.earlier import world_on
from rules.state.turn import Turn
from rules.travel.journeys import goal_ref
from rules.world.biomes import encounter_table
from rules.world.notes import keep_encounter


def _journeys(campaign: Campaign, parties: Collection[int]) -> list[Journey]:
    return sorted((each for each in campaign.all(Journey) if each.party in parties), key=lambda each: each.id)


def region_on(journey: Journey, day: int) -> int:
    """With no route, they may be crossing either end's."""
    region = journey.regions[journey.step_on(day)]
    return region if region or journey.costs else journey.regions[-1]


def _table_met(campaign: Campaign, journey: Journey, day: int) -> Table | None:
    """The table that an encounter comes from on that day, if one does."""
    campaign = world_on(campaign, day)
    odds, region = campaign.rulings.travel_encounters, region_on(journey, day)
    if not (odds and region) or campaign.require(Party, journey.party).rival:
        return None
    if Random(f"{journey.seed}:{day}").randrange(odds):
        return None
    return encounter_table(campaign, campaign.require(Region, region))


def next_on_the_road(campaign: Campaign, parties: Collection[int], start: int, end: int) -> int | None:
    """The first day after `start`, up to `end`, with an encounter or an arrival."""
    journeys = _journeys(campaign, parties)
    arrival = min((journey.due for journey in journeys if journey.due <= end), default=None)
    if journeys and (start < campaign.day or campaign.rulings.travel_encounters):
        for day in range(start + 1, (end if arrival is None else arrival) + 1):
            if any(_table_met(campaign, journey, day) for journey in journeys):
                return day
    return arrival


def _meet(turn: Turn, journey: Journey, table: Table) -> str:
    """Roll and record the turn's day's encounter, and return it as journal text."""
    day = turn.today
    region = region_on(journey, day)
    met = f"On the road in {ref(Region, region)}, {ref(Party, journey.party)} met"
    if not has_rows_left(turn.world, table, region):
        return f"{met} something, but every row of {name_ref(table)} is gone. Say what in a note"
    drawn = roll_with_gm_notes(turn, table.name, Random(f"{journey.seed}:{day}:table"), region=region)
    keep_encounter(turn, table.id, drawn.roll, drawn.text, journey.party, region, journey.id)
    return f"{met}: {escape_refs(drawn.text.rstrip('.'))}"


def end_the_day(turn: Turn, parties: Collection[int]) -> list[DayEvent]:
    """Play the turn's day for those on the road, and return their encounters and arrivals."""
    campaign, day, news = turn.campaign, turn.today, []
    for journey in _journeys(campaign, parties):
        party = ref(Party, journey.party)
        if table := _table_met(campaign, journey, day):
            news.append(DayEvent("encounter", _meet(turn, journey, table), halts=True))
        if journey.due <= day:
            turn.put(replace(journey, ended=journey.due))
            news.append(
                DayEvent("arrival", f"{party} arrived in {goal_ref(turn.world, journey)}", halts=True)
            )
    return news
