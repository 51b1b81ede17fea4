"""What others did near a group of parties. It is for the GM alone."""

from collections.abc import Collection, Iterable

from rules.map.atlas import Atlas
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Raid
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on
from rules.story.deeds import Deed
from rules.story.selection import deeds_of
from rules.travel.placing import party_location
from rules.world.places import map_in_use, on_this_map

NearbyRecord = Hunt | Chase | Journey | PopulationFact | Raid


def regions_near(world: World, parties: Iterable[int], first: int, last: int) -> set[int]:
    """Return the regions that the parties were in on these days, and on a map those next to them."""
    atlas = Atlas(world) if map_in_use(world) else None
    regions = set()
    for party in parties:
        for place in {party_location(world, party, day) for day in (first, last)}:
            regions.add(place.region)
            if atlas and place.hex:
                around = map(atlas.region_of, atlas.layout.neighbours(place.hex))
                regions |= {region.id for region in around if region}
        for journey in world.index().during(Journey, first + 1, last, party):
            regions.update(
                journey.regions[journey.step_on(max(first, journey.started)) : journey.step_on(last) + 1]
            )
        regions |= {hunt.region for hunt in world.index().during(Hunt, first + 1, last, party)}
    return regions - {0}


def _is_near(campaign: Campaign, happening: NearbyRecord, regions: set[int]) -> bool:
    """Return whether a record is in these regions.

    A take of a legendary or unique creature is near its whole range.
    """
    if isinstance(happening, PopulationFact):
        places, taken = happening.regions, happening.creature if happening.takes else 0
    elif isinstance(happening, Hunt):
        places, taken = (happening.region,), happening.creature if happening.taken else 0
    elif isinstance(happening, Journey):
        places, taken = (happening.last_region,), 0
    else:
        places, taken = (happening.region,), 0
    if taken and (creature := campaign.require(Creature, taken)).rarity.worldwide:
        places = (*places, *creature.roams)
    return not regions.isdisjoint(places)


def others_deeds(
    world: World, happenings: Iterable[NearbyRecord], parties: Collection[int], regions: set[int]
) -> list[Deed]:
    """Return the raids and other parties' deeds in these regions, earliest first."""
    others = (
        each for each in happenings if isinstance(each, Raid) or set(parties).isdisjoint(each.party_ids)
    )
    return deeds_of(world, (each for each in others if not each.retired and _is_near(world, each, regions)))


def _was_near(campaign: Campaign, parties: Collection[int], deed: Deed) -> bool:
    """Judge a deed by where the parties were on its day. A raid at a hex is near within a day's march."""
    record, world = deed.record, world_on(campaign, deed.day)
    places = [party_location(campaign, party, deed.day) for party in parties]
    if (
        isinstance(record, Raid)
        and on_this_map(world, record.hex, record.edition)
        and all(each.hex for each in places)
    ):
        atlas = Atlas(world)
        hexes = min(atlas.layout.distance(record.hex, place.hex) for place in places)
        return hexes <= max(world.rulings.miles_per_day // atlas.map.miles, 1)
    assert isinstance(record, NearbyRecord)
    return _is_near(campaign, record, regions_near(world, parties, deed.day - 1, deed.day))


def deeds_passed(campaign: Campaign, parties: Collection[int], start: int, end: int) -> list[Deed]:
    """Return the raids and other parties' deeds that lay near, in the days after `start` and up to `end`."""
    now = campaign.now
    regions = regions_near(now, parties, start, end)
    if not regions:
        return []
    facts = campaign.index().during(PopulationFact, start + 1, end)
    happenings: list[NearbyRecord] = [
        *filter(None, (hunt.on(end) for hunt in campaign.index().during(Hunt, start + 1, end))),
        *campaign.index().during(Chase, start + 1, end),
        *campaign.index().during(Journey, start + 1, end),
        *(fact for fact in facts if fact.party),
    ]
    raids = deeds_of(now, campaign.index().during(Raid, start + 1, end))
    deeds = sorted([*raids, *others_deeds(now, happenings, parties, regions)], key=lambda deed: deed.day)
    return [deed for deed in deeds if start < deed.day <= end and _was_near(now, parties, deed)]
