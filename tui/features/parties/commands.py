"""Commands for parties."""

from functools import partial
from typing import Any

from rules.map.atlas import Atlas
from rules.play.split_merge import SplitRequest, merge_parties, split_party
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.travel.placing import located, place_party
from rules.world import parties
from rules.world.parties import PartyRequest
from saves.store.ledger import Done
from tui.cli.base import (
    LATE,
    NOTES,
    RENAME,
    Json,
    Reply,
    Session,
    Texts,
    arg,
    command,
    fields_of,
    flag,
    many,
    opt,
    reply,
    switch,
)
from tui.cli.dated import EDIT_DAY
from tui.cli.named import named_group_with_past
from tui.features.parties.wording import party_lines, party_listing


def party_json(campaign: Campaign, past: Past, party: Party) -> Json:
    lists = {
        key: [campaign.require(Creature, each).name for each in getattr(party, key)]
        for key in ("facts", "knows", "bait")
    }
    lairs = [
        {
            "creature": campaign.require(Creature, creature).name,
            "region": campaign.require(Region, region).name,
        }
        for creature, region in party.known_lairs
    ]
    place = located(campaign, past, party.id)
    whereabouts = {
        "day": campaign.party_day(party.id),
        "region": campaign.require(Region, place.region).name if place.region else None,
        "hex": Atlas(campaign).label(place.hex) if place.hex else None,
    }
    return (
        fields_of(party, "name size harpy notes retired")
        | lists
        | {"lairs": lairs}
        | whereabouts
        | {"pace": party.pace or None}
    )


party = named_group_with_past(
    Party,
    "Those who go on searches.",
    "Wardens",
    party_listing,
    party_lines,
    lambda campaign, past: partial(party_json, campaign, past),
)

_PARTY = (
    switch("harpy", "Whether it has a harpy scout."),
    many("--fact facts", "CREATURE", "A member has a Fact about hunting it."),
    many("--knows", "CREATURE", "It has local knowledge of it."),
    many("--bait", "CREATURE", "It carries bait for it."),
    NOTES,
    opt("--pace", "N", "Its miles a day, or 0 to go by the ruling."),
)


@command(
    "party add Host --size 120",
    arg("name"),
    opt("--size", "N", "How many people.", required=True),
    *_PARTY,
    under=party,
)
def add_party(session: Session, **fields: Any) -> Reply:
    """Add a party."""
    done = session.ledger.do(parties.add_party, PartyRequest(**fields))
    return reply(done, name=done.value.name)


@command(
    "party edit Wardens --size 6",
    arg("party"),
    RENAME,
    opt("--size", "N", "How many people."),
    *_PARTY,
    EDIT_DAY,
    under=party,
)
def edit_party(session: Session, party: str, **fields: Any) -> Reply:
    """Change or rename a party. A list that is given replaces the old one."""
    return reply(session.ledger.do(parties.edit_party, party, PartyRequest(**fields)))


@command(
    "party lair Wardens bear Elderwood",
    arg("party"),
    arg("creature"),
    arg("region"),
    flag("--forget", "It no longer knows it."),
    under=party,
)
def set_lair(session: Session, party: str, creature: str, region: str, forget: bool) -> Reply:
    """Tell a party of a lair, which counts as local knowledge."""
    return reply(session.ledger.do(parties.set_lair, party, creature, region, known=not forget))


def _changed(session: Session, done: Done[Any], party: int) -> Reply:
    campaign = session.ledger.campaign
    return reply(done, **party_json(campaign, session.ledger.past, campaign.require(Party, party)))


@command(
    "party place Wardens Elderwood",
    arg("party"),
    arg("place", metavar="HEX|REGION"),
    LATE,
    under=party,
)
def place(session: Session, party: str, place: str, on: str | None) -> Reply:
    """Say where a party is. No day passes."""
    done = session.ledger.do(place_party, party, place, on)
    return _changed(session, done, done.value.party)


@command(
    "party split Wardens Scouts --size 2",
    arg("party"),
    arg("new"),
    opt("--size", "N", "How many people leave.", required=True),
    flag("--harpy", "The harpy scout goes with them."),
    many("--hunter hunters", "HUNTER", "A hunter who goes with them."),
    many("--captive captives", "CREATURE", "Captives that they take along."),
    under=party,
)
def split(
    session: Session, party: str, new: str, size: int, harpy: bool, hunters: Texts, captives: Texts
) -> Reply:
    """Make a new party of some of its people, with the same day, place, Facts, knowledge and lairs."""
    done = session.ledger.do(
        split_party, party, SplitRequest(new, size, harpy, hunters or (), captives or ())
    )
    return _changed(session, done, done.value.id)


@command("party merge Scouts Wardens", arg("party"), arg("into"), under=party)
def merge(session: Session, party: str, into: str) -> Reply:
    """Join one party to another. Both must be free, on one day and in one place."""
    done = session.ledger.do(merge_parties, party, into)
    return _changed(session, done, done.value.id)
