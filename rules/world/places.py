"""Where a party is: where its last hunt or journey took it, or where the GM has put it since."""

from typing import NamedTuple

from rules.base.record import ref
from rules.records.groups import Placement
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.world.lifecycle import Lifecycle


class Place(NamedTuple):
    region: int = 0  # 0 where it is unknown
    hex: int = 0


def on_this_map(campaign: Campaign, key: int, edition: int) -> int:
    """A hex of a map that has been replaced is none."""
    record = campaign.get(HexMap)
    return key if record and record.edition == edition else 0


def map_edition(campaign: Campaign) -> int:
    record = campaign.get(HexMap)
    return record.edition if record else 0


def first_place(campaign: Campaign, party: int) -> Place:
    record = campaign.get(HexMap)
    return Place(0, next((start.hex for start in record.starts if start.party == party), 0) if record else 0)


def place_on_the_way(campaign: Campaign, journey: Journey, day: int) -> Place:
    step = journey.step_on(day)
    return Place(journey.regions[step], on_this_map(campaign, journey.hexes[step], journey.edition))


def place_of(campaign: Campaign, past: Past, party: int, day: int | None = None) -> Place:
    """At the end of a day, by default the party's own."""
    day = campaign.party_day(party) if day is None else day
    hunt, placed = past.last_begun(Hunt, day, party), past.last_begun(Placement, day, party)
    journey = past.last_begun(Journey, day, party)
    if placed and journey and (placed.day, placed.journeys) < (journey.started, journey.id):
        placed = None
    moved = placed or journey
    if hunt and hunt.reached and (moved is None or (moved.span[0], moved.hunts) < (hunt.started, hunt.id)):
        return Place(hunt.region, on_this_map(campaign, hunt.hex, hunt.edition))
    if placed:
        return Place(placed.region, on_this_map(campaign, placed.hex, placed.edition))
    return place_on_the_way(campaign, journey, day) if journey else first_place(campaign, party)


def places_in_use(campaign: Campaign) -> bool:
    """Whether screens should say where parties are."""
    record = campaign.get(HexMap)
    moved = campaign.next_id(Placement) > 1 or campaign.next_id(Journey) > 1
    return campaign.any_party_behind or moved or bool(record and record.used)


def place_text(campaign: Campaign, place: Place) -> str:
    record = campaign.get(HexMap)
    label = record.labels.of(place.hex) if record and record.used and place.hex else ""
    region = campaign.require(Region, place.region).name if place.region else ""
    return f"{region} ({label})" if region and label else region or label


def put_party(turn: Turn, party: int, place: Place) -> Placement:
    campaign = turn.campaign
    return turn.put(
        Placement(
            id=campaign.next_id(Placement),
            party=party,
            day=turn.today,
            region=place.region,
            hunts=campaign.next_id(Hunt) - 1,
            journeys=campaign.next_id(Journey) - 1,
            hex=place.hex,
            edition=map_edition(campaign),
        )
    )


def _announce(turn: Turn, placement: Placement, verb: str) -> None:
    turn.say("amend", f"{verb}: the placing of {ref(Party, placement.party)}", on=placement.day)


PLACEMENTS = Lifecycle(Placement, _announce)
