"""Who is where, and when: a lane for each party, and one for each region that was in trouble."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from rules.base.record import Numbered
from rules.base.text import name_order
from rules.derived.order import BEGINNING
from rules.records.chase import Chase
from rules.records.groups import ChangeKind, PartyChange
from rules.records.schedule import RaidKind
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Raid, Region, Reminder
from rules.state.campaign import Campaign, World
from rules.state.history import find_by_id
from rules.state.outlines import ChaseOutline, HuntOutline, outline_of
from rules.state.turn import D
from rules.world.places import place_after, place_of
from rules.world.scheduled import scheduled_items, unplayed_occurrences

_MOST_REPEATS = 400  # of one scheduled item, which is more than a screen has columns


class StretchKind(StrEnum):
    TRAVEL = "travel"
    SEARCH = "search"
    CHASE = "chase"
    PLACING = "placing"
    REGROUPING = "regrouping"
    RAID = "raid"
    SIEGE = "siege"
    PENALTY = "penalty"
    SCHEDULED = "scheduled"


class Stretch(Struct, frozen=True, gc=False):
    kind: StretchKind
    first: int
    last: int
    about: Numbered | HuntOutline | ChaseOutline
    region: int = 0


class Lane(NamedTuple):
    owner: Party | Region | None  # None for the hunters of no party
    stretches: list[Stretch]
    today: int | None = None
    region: int = 0  # where the party was as these days began
    detachment: int = 0  # from 1, for a lane under its party's own


def record_of(campaign: Campaign, stretch: Stretch) -> Numbered:
    """Return the whole record that a stretch shows."""
    if isinstance(stretch.about, ChaseOutline):
        return find_by_id(campaign, Chase, stretch.about.id)
    if not isinstance(stretch.about, HuntOutline):
        return stretch.about
    hunt = find_by_id(campaign, Hunt, stretch.about.id)
    return hunt if campaign is campaign.now else hunt.on(campaign.day) or hunt


def _searches(campaign: Campaign, first: int, last: int) -> list[HuntOutline]:
    if campaign is campaign.now:
        return campaign.index().outlines(first, last)
    day = campaign.day
    over = [outline for outline in campaign.index().outlines(first, min(last, day)) if outline.last <= day]
    open_then = (outline_of(hunt) for hunt in _during(campaign, Hunt, day + 1, day + 1))
    return over + [outline for outline in open_then if outline.first <= last and first <= outline.last]


def _during(campaign: Campaign, kind: type[D], first: int, last: int) -> Iterable[D]:
    """Return the records of these days, each as it stood on the campaign's day."""
    records = campaign.index().during(kind, first, last)
    if campaign is campaign.now:
        return records
    return filter(None, (record.on(campaign.day) for record in records))


def _party_stretches(campaign: Campaign, first: int, last: int) -> dict[int, list[Stretch]]:
    """Return the stretches of each party's lane."""
    lanes: dict[int, list[Stretch]] = defaultdict(list)
    for change in _during(campaign, PartyChange, first, last):
        if change.people_gained or change.bait:
            continue
        kind, region = StretchKind.REGROUPING, 0
        if change.kind is ChangeKind.PLACING:
            kind, region = StretchKind.PLACING, place_after(campaign, change).region
        for party in change.party_ids:
            lanes[party].append(Stretch(kind, change.day, change.day, change, region))
    for journey in _during(campaign, Journey, first, last):
        lanes[journey.party].append(Stretch(StretchKind.TRAVEL, *journey.span, journey, journey.last_region))
    search = StretchKind.SEARCH  # an enum's member is slow to look up, and there may be years of hunts
    for hunt in _searches(campaign, first, last):
        lanes[hunt.party].append(Stretch(search, hunt.first, hunt.last, hunt, hunt.region))
    for chase in campaign.index().chase_outlines(first, min(last, campaign.day)):
        for party in set(chase.parties) or [0]:
            lanes[party].append(Stretch(StretchKind.CHASE, chase.day, chase.day, chase, chase.region))
    return lanes


def _party_lane(campaign: Campaign, party: Party, stretches: list[Stretch], first: int) -> Lane:
    if party.retired:
        return Lane(party, stretches)
    today = campaign.party_day(party.id)
    return Lane(party, stretches, today, place_of(campaign, party.id, min(max(first, 0), today)).region)


def party_lanes(campaign: Campaign, first: int, last: int) -> list[Lane]:
    """Return the parties' lanes, by name. A retired party has one only if it did something in these days."""
    stretches = _party_stretches(campaign, first, last)
    lanes = [
        _party_lane(campaign, party, stretches[party.id], first)
        for party in sorted(
            campaign.all(Party), key=lambda party: (party.retired, party.rival, name_order(party.name))
        )
        if stretches[party.id] or not party.retired
    ]
    return [*lanes, Lane(None, stretches[0])] if stretches[0] else lanes


def _hunts_apart(lane: Lane) -> Iterator[Stretch]:
    """Yield by day the detachments, and the hunts that set out while the party was out already."""
    back = BEGINNING
    for stretch in sorted(lane.stretches, key=attrgetter("first", "last")):
        if type(stretch.about) is HuntOutline and (stretch.about.detached or stretch.first < back):
            yield stretch
        else:
            back = max(back, stretch.last)


def with_detachments(lanes: Iterable[Lane]) -> list[Lane]:
    """Return the lanes with each party's detachments under it, in as few lanes as keep them apart."""
    found = []
    for lane in lanes:
        hunts = (each.about for each in lane.stretches if type(each.about) is HuntOutline)
        if not any(hunt.detached or hunt.overlaps for hunt in hunts):
            found.append(lane)
            continue
        apart = list(_hunts_apart(lane))
        ids = {each.about.id for each in apart}
        own = [
            each for each in lane.stretches if each.kind is not StretchKind.SEARCH or each.about.id not in ids
        ]
        rows: list[list[Stretch]] = []
        for stretch in apart:
            if row := next((row for row in rows if row[-1].last <= stretch.first), None):
                row.append(stretch)
            else:
                rows.append([stretch])
        found.append(lane._replace(stretches=own))
        found += [Lane(lane.owner, row, lane.today, detachment=number) for number, row in enumerate(rows, 1)]
    return found


def _raid_stretches(world: World, raid: Raid) -> Iterator[Stretch]:
    end = max(world.day, raid.day) if raid.until is None else raid.until
    yield Stretch(
        StretchKind.SIEGE if raid.kind is RaidKind.BESIEGED else StretchKind.RAID,
        raid.day,
        end,
        raid,
        raid.region,
    )
    if raid.until is not None:
        yield Stretch(StretchKind.PENALTY, end + 1, end + world.rulings.month_days, raid, raid.region)


def _scheduled_stretches(
    world: World, item: Reminder, first: int, last: int, scale: int
) -> Iterator[Stretch]:
    """Yield a stretch for each day of an item, or one for all the rest once it repeats thrice in a column."""
    repeats: list[int] = []
    for due in islice(unplayed_occurrences(world, item, first, last), _MOST_REPEATS):
        if due.occurrence not in item.pending:
            repeats.append(due.day)
        is_dense = len(repeats) > 2 and repeats[-1] - repeats[-3] < scale
        for region in due.regions:
            yield Stretch(StretchKind.SCHEDULED, due.day, last if is_dense else due.day, item, region)
        if is_dense:
            return


def region_lanes(world: World, first: int, last: int, scale: int = 1) -> list[Lane]:
    """Return by name the regions with a raid, a siege, its penalty or a scheduled item in these days.

    `scale` is the number of days that are drawn in one column.
    """
    stretches: dict[int, list[Stretch]] = defaultdict(list)
    soonest = first - world.rulings.month_days
    raids = (raid for raid in world.all(Raid) if raid.day <= last and not raid.retired)
    for raid in sorted(raids, key=lambda raid: (raid.day, raid.id)):
        if raid.until is None or raid.until >= soonest:
            for stretch in _raid_stretches(world, raid):
                if stretch.first <= last and first <= stretch.last:
                    stretches[raid.region].append(stretch)
    for item, _ in scheduled_items(world) if world is world.now else ():
        for stretch in _scheduled_stretches(world, item, first, last, scale):
            stretches[stretch.region].append(stretch)
    regions = sorted(
        (world.require(Region, region) for region in stretches), key=lambda r: name_order(r.name)
    )
    return [Lane(region, stretches[region.id]) for region in regions]
