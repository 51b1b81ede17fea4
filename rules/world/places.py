"""Where a party is: in the region of its last hunt, or where the GM has put it since."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import named, ref
from rules.records.groups import Placement
from rules.records.search import Hunt
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.history import recall
from rules.state.turn import Past, Turn
from rules.world.groups import go_to_party


class Place(NamedTuple):
    region: int = 0  # 0 where it is unknown
    hex: int = 0


def place_of(campaign: Campaign, past: Past, party: int, day: int | None = None) -> Place:
    """At the end of a day, by default the party's own."""
    day = campaign.party_day(party) if day is None else day
    hunt, placed = past.last_begun(Hunt, day, party), past.last_begun(Placement, day, party)
    if placed and (hunt is None or (placed.day, placed.hunts) >= (hunt.started, hunt.id)):
        return Place(placed.region)
    return Place(hunt.region) if hunt else Place()


def places_in_use(campaign: Campaign) -> bool:
    """Whether screens should say where parties are."""
    return campaign.apart or campaign.next_id(Placement) > 1


def place_text(campaign: Campaign, place: Place) -> str:
    return campaign.the(Region, place.region).name if place.region else ""


def put_party(turn: Turn, party: int, place: Place) -> Placement:
    campaign = turn.campaign
    number, hunts = campaign.next_id(Placement), campaign.next_id(Hunt) - 1
    return turn.put(Placement(id=number, party=party, day=turn.today, region=place.region, hunts=hunts))


def place_party(turn: Turn, party: str, place: str, on: str | None = None) -> Placement:
    band, region = turn.campaign.named(Party, party), turn.campaign.named(Region, place)
    go_to_party(turn, band.id, on, "A party's place")
    turn.say("world", f"{named(band)} placed in {named(region)}")
    return put_party(turn, band.id, Place(region.id))


def retire_placement(turn: Turn, number: int, retired: bool = True) -> Placement:
    old = recall(turn.campaign, turn.past, Placement, number)
    if old.retired != retired:
        text = f"{'Struck out' if retired else 'Restored'}: the placing of {ref(Party, old.party)}"
        turn.say("amend", text, on=old.day)
    return turn.put(replace(old, retired=retired), was=old)
