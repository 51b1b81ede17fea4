"""Commands for parties."""

from rules.corrections.party_changes import PARTY_CHANGES, ChangeRequest, amend_change, party_change_text
from rules.map.atlas import Atlas
from rules.play.party_changes import gain_or_lose, merge_parties, place_party, split_party
from rules.records.groups import ChangeKind, PartyChange
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.travel import lairs
from rules.travel.lairs import lair_label
from rules.world import parties
from rules.world.members import members
from rules.world.parties import PartyRequest
from rules.world.places import place_of
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.named import named_commands
from tui.cli.options import (
    AS_OF,
    EARLIER_DAY,
    EDIT_DAY,
    NOTES,
    OTHER_DAY,
    RENAME,
    arg,
    flag,
    many,
    number,
    opt,
    switch,
)
from tui.features.parties.wording import change_listing, party_lines, party_listing
from tui.text.phrases import record_name


def party_json(world: World, party: Party) -> Json:
    """Return a party as JSON, with its members, lairs, day and place."""
    lairs = [
        {"creature": world.require(Creature, creature).name, "region": world.require(Region, region).name}
        | ({"hex": label} if (label := lair_label(world, party, creature, region)) else {})
        for creature, region in party.known_lairs
    ]
    place = place_of(world, party.id)
    return fields_of(party, "name size boats harpy notes retired rival") | {
        **names_of(world, party, facts=Creature, knows=Creature, bait=Creature),
        "lairs": lairs,
        "members": [each.name for each in members(world, party.id)],
        "day": world.party_day(party.id),
        "region": record_name(world, Region, place.region) or None,
        "hex": Atlas(world).label(place.hex) if place.hex else None,
        "pace": party.pace or None,
    }


party = named_commands(
    Party, "The parties that travel and hunt.", "Wardens", party_listing, party_lines, party_json
)

_PARTY = (
    switch("harpy", "Whether it has a harpy scout."),
    many("--fact facts", "CREATURE", "A member has a Fact about hunting it."),
    many("--knows", "CREATURE", "It has local knowledge of it."),
    many("--bait", "CREATURE|BAIT", "It carries bait for it, or this bait, such as honey."),
    NOTES,
    opt("--pace", "N", "Miles a day, or 0 to use the pace ruling."),
    switch("boats", "Whether it can enter water."),
    switch("rival", "Whether you run it yourself. It moves with the world's day, and its Saves are rolled."),
)


@party.subcommand(
    "party add Host --size 120", arg("name"), opt("--size", "N", "How many people.", required=True), *_PARTY
)
def add_party(session: Session, request: PartyRequest) -> Answer:
    """Add a party."""
    return session.ledger.do(parties.add_party, request)


@party.subcommand(
    "party edit Wardens --size 6",
    arg("party"),
    RENAME,
    opt("--size", "N", "How many people."),
    *_PARTY,
    EDIT_DAY,
)
def edit_party(session: Session, party: str, request: PartyRequest) -> Answer:
    """Change or rename a party. A list that is given replaces the old one."""
    return session.ledger.do(parties.edit_party, party, request)


@party.subcommand(
    "party lair Wardens bear Elderwood",
    arg("party"),
    arg("creature"),
    arg("region"),
    opt("--at", "HEX", "The lair's hex. Later hunts for the creature in that region go there."),
    flag("--forget", "Make the party forget the lair instead."),
)
def set_lair(
    session: Session, party: str, creature: str, region: str, at: str | None, forget: bool
) -> Answer:
    """Tell a party of a lair, which counts as local knowledge."""
    return session.ledger.do(lairs.set_lair, party, creature, region, not forget, at)


def _change_reply(session: Session, done: Done[PartyChange]) -> Reply:
    campaign, change = session.ledger.campaign, done.value
    party = campaign.require(Party, change.heir or change.party)
    return reply(done, id=change.id, **party_json(campaign, party))


@party.subcommand(
    "party place Wardens Elderwood", arg("party"), arg("place", metavar="HEX|REGION"), EARLIER_DAY
)
def place(session: Session, party: str, place: str, on: str | None) -> Reply:
    """Say where a party is. No day passes."""
    return _change_reply(session, session.ledger.do(place_party, party, place, on))


_LEAVING = (
    switch("harpy", "The harpy scout goes with them."),
    many("--hunter hunters", "HUNTER", "A hunter who goes with them."),
    many("--captive captives", "CREATURE", "Captives that they take along."),
)


@party.subcommand(
    "party split Wardens Scouts --size 2",
    arg("party"),
    arg("new"),
    opt("--size", "N", "How many people leave.", required=True),
    *_LEAVING,
    EARLIER_DAY,
)
def split(session: Session, party: str, new: str, request: ChangeRequest) -> Reply:
    """Make a new party of some of its people, with the same day, place, Facts, knowledge and lairs."""
    return _change_reply(session, session.ledger.do(split_party, party, new, request))


@party.subcommand("party merge Scouts Wardens", arg("party"), arg("into"), EARLIER_DAY)
def merge(session: Session, party: str, into: str, on: str | None) -> Reply:
    """Join one party to another. Both must be free, on one day and in one place."""
    return _change_reply(session, session.ledger.do(merge_parties, party, into, on))


_PEOPLE = (
    arg("party"),
    arg("size", type=int, metavar="N"),
    opt("--why", "TEXT", "The reason. Players read it in their recap."),
    EARLIER_DAY,
)


@party.subcommand('party gain Wardens 2 --why "Two foresters sign on"', *_PEOPLE)
def gain(session: Session, party: str, request: ChangeRequest) -> Reply:
    """Record that people join a party."""
    return _change_reply(session, session.ledger.do(gain_or_lose, party, ChangeKind.GAIN, request))


@party.subcommand(
    'party lose Wardens 1 --why "Fever"',
    *_PEOPLE,
    many("--hunter hunters", "HUNTER", "A member who is among them, and takes their Facts along."),
)
def lose(session: Session, party: str, request: ChangeRequest) -> Reply:
    """Record that people die or leave."""
    return _change_reply(session, session.ledger.do(gain_or_lose, party, ChangeKind.LOSS, request))


@party.subcommand(
    'party use-bait Wardens "Great Stag"',
    arg("party"),
    arg("bait", nargs=-1, required=True, metavar="CREATURE|BAIT..."),
    EARLIER_DAY,
)
def use_bait(session: Session, party: str, request: ChangeRequest) -> Reply:
    """Record that bait is used up. It no longer counts for a Save."""
    return _change_reply(session, session.ledger.do(gain_or_lose, party, ChangeKind.BAIT_USED, request))


change = CommandGroup("party change", "Splits, merges, placings, gains and losses, each with a number.")
party.add_command(change)


def change_json(world: World, record: PartyChange) -> Json:
    return fields_of(record, "id kind day") | {
        "party": world.require(Party, record.party).name,
        "text": world.render(party_change_text(world, record)),
    }


@change.subcommand("party change list", opt("--party", "PARTY", "List only this party's changes."), AS_OF)
def list_changes(session: Session, party: str | None, on: str | None) -> Reply:
    """List the changes to parties that are not struck out."""
    world = session.world(on)
    number = world.named(Party, party, retired=True).id if party else 0
    index = world.index()
    found = sorted(index.during(PartyChange, 0, world.day, number), key=index.moment)
    return list_reply(world, change_listing(world, found), change_json)


@change.subcommand(
    "party change amend 1 --on 3",
    number("record"),
    OTHER_DAY,
    opt("--place", "HEX|REGION", "Where a placing put the party."),
    opt("--into", "PARTY", "The party that a merge joined."),
    opt("--size", "N", "How many left in a split, or were gained or lost."),
    opt("--why", "TEXT", "The reason for a gain or a loss."),
    many("--bait", "CREATURE|BAIT", "The bait that was used up."),
    *_LEAVING,
)
def amend(session: Session, record: int, request: ChangeRequest) -> Answer:
    """Amend a change to a party. Everything after it is recalculated."""
    return session.ledger.do(amend_change, record, request)


add_lifecycle_commands(change, PARTY_CHANGES)
