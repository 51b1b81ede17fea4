"""What others did near a group of parties. It is for the GM alone."""

from collections.abc import Collection
from functools import cache

from rules.base.record import Dated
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
from rules.world.places import map_in_use, on_this_map, place_of


def _regions_of(world: World, record: Dated) -> tuple[int, ...]:
    """Return where something happened. A take of a legendary or unique creature touches its whole range."""
    if isinstance(record, Journey):
        return (record.last_region,)
    if isinstance(record, PopulationFact):
        return record.regions + (world.require(Creature, record.creature).roams if record.takes else ())
    if isinstance(record, Hunt) and record.taken:
        return record.region, *world.require(Creature, record.creature).roams
    assert isinstance(record, Hunt | Chase | Raid)
    return (record.region,)


class Vicinity:
    """The regions that some parties were in from one day to another, and on a map those next to them."""

    def __init__(self, world: World, parties: Collection[int], first: int, last: int) -> None:
        self._world, self._parties = world, set(parties)
        self._hexes = [place_of(world, party, last).hex for party in parties]
        atlas, regions = Atlas(world) if map_in_use(world) else None, set()
        for party in parties:
            for place in {place_of(world, party, day) for day in (first, last)}:
                regions.add(place.region)
                if atlas and place.hex:
                    around = map(atlas.region_of, atlas.layout.neighbours(place.hex))
                    regions |= {region.id for region in around if region}
            for journey in world.index().during(Journey, first + 1, last, party):
                start, end = journey.step_on(max(first, journey.started)), journey.step_on(last)
                regions.update(journey.regions[start : end + 1])
            regions |= {hunt.region for hunt in world.index().during(Hunt, first + 1, last, party)}
        self.regions = regions - {0}

    def holds(self, record: Dated) -> bool:
        """Tell whether a raid or another party's deed is near. A raid at a hex is, within a day's march."""
        world = self._world
        if not self._parties.isdisjoint(record.party_ids):
            return False
        key = on_this_map(world, record.hex, record.edition) if isinstance(record, Raid) else 0
        if not (key and self._hexes and all(self._hexes)):
            return not self.regions.isdisjoint(_regions_of(world, record))
        atlas = Atlas(world)
        hexes = min(atlas.layout.distance(key, each) for each in self._hexes)
        return hexes <= max(world.rulings.miles_per_day // atlas.map.miles, 1)


def deeds_passed(campaign: Campaign, parties: Collection[int], start: int, end: int) -> list[Deed]:
    """Return the deeds after `start` and up to `end` that were near the parties on their days."""
    now, index = campaign.now, campaign.index()
    all_the_way = Vicinity(now, parties, start, end)
    if not all_the_way.regions:
        return []

    @cache
    def vicinity_on(day: int) -> Vicinity:
        return Vicinity(world_on(now, day), parties, day - 1, day)

    by_parties: list[Dated] = [
        *filter(None, (hunt.on(end) for hunt in index.during(Hunt, start + 1, end))),
        *index.during(Chase, start + 1, end),
        *index.during(Journey, start + 1, end),
        *(fact for fact in index.during(PopulationFact, start + 1, end) if fact.party),
    ]
    deeds = deeds_of(now, [*index.during(Raid, start + 1, end), *filter(all_the_way.holds, by_parties)])
    return [deed for deed in deeds if start < deed.day <= end and vicinity_on(deed.day).holds(deed.record)]
