"""Commands for parties."""

from functools import partial

from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.world import parties
from rules.world.parties import PartyRequest
from tui.cli.base import (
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
from tui.cli.named import named_group
from tui.features.parties.wording import party_lines, party_listing


def party_json(campaign: Campaign, party: Party) -> Json:
    lists = {
        key: [campaign.the(Creature, each).name for each in getattr(party, key)]
        for key in ("facts", "knows", "bait")
    }
    lairs = [
        {"creature": campaign.the(Creature, creature).name, "region": campaign.the(Region, region).name}
        for creature, region in party.known_lairs
    ]
    return (
        fields_of(party, "name size harpy notes retired")
        | lists
        | {"lairs": lairs, "day": campaign.party_day(party.id)}
    )


party = named_group(
    Party,
    "Those who go on searches.",
    "Wardens",
    party_listing,
    party_lines,
    lambda c: partial(party_json, c),
)

_PARTY = (
    switch("harpy", "Whether it has a harpy scout."),
    many("--fact facts", "CREATURE", "A member has a Fact about hunting it."),
    many("--knows", "CREATURE", "It has local knowledge of it."),
    many("--bait", "CREATURE", "It carries bait for it."),
    NOTES,
)


@command(
    "party add Host --size 120",
    arg("name"),
    opt("--size", "N", "How many people.", required=True),
    *_PARTY,
    under=party,
)
def add_party(
    session: Session,
    name: str,
    size: int,
    harpy: bool | None,
    facts: Texts,
    knows: Texts,
    bait: Texts,
    notes: str | None,
) -> Reply:
    """Add a party."""
    request = PartyRequest(
        name=name, size=size, harpy=harpy, facts=facts, knows=knows, bait=bait, notes=notes
    )
    done = session.ledger.do(parties.add_party, request)
    return reply(done, name=done.value.name)


@command(
    "party edit Wardens --size 6",
    arg("party"),
    RENAME,
    opt("--size", "N", "How many people."),
    *_PARTY,
    under=party,
)
def edit_party(
    session: Session,
    party: str,
    name: str | None,
    size: int | None,
    harpy: bool | None,
    facts: Texts,
    knows: Texts,
    bait: Texts,
    notes: str | None,
) -> Reply:
    """Change or rename a party. A list that is given replaces the old one."""
    request = PartyRequest(
        name=name, size=size, harpy=harpy, facts=facts, knows=knows, bait=bait, notes=notes
    )
    return reply(session.ledger.do(parties.edit_party, party, request))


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
