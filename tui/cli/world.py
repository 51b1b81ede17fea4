"""Commands for the world: regions, creatures, populations, parties, raids and encounter tables."""

from collections.abc import Callable
from functools import partial

import click

from rules.encounters import tables
from rules.encounters.draw import record_encounter
from rules.encounters.tables import TableRequest
from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.world import Creature, Party, Region, Table
from rules.search.modifiers import active_raids
from rules.state.campaign import Campaign
from rules.world import creatures, parties, populations, regions
from rules.world.creatures import CreatureRequest
from rules.world.parties import PartyRequest
from rules.world.regions import RegionRequest
from saves.store.ledger import Done
from tui.cli import shapes
from tui.cli.base import (
    NOTES,
    ON,
    RENAME,
    Reply,
    Session,
    Texts,
    arg,
    command,
    flag,
    many,
    number,
    opt,
    reply,
    switch,
)
from tui.cli.common import named_group, refuse_for_several
from tui.wording import world as words
from tui.wording.search import doubt_text


def _region_shape(campaign: Campaign) -> Callable[[Region], shapes.Json]:
    raided = active_raids(campaign, campaign.day)
    return lambda region: shapes.region(region, region.id in raided)


region = named_group(Region, "The places of the world.", "Elderwood", words.regions, _region_shape)
creature = named_group(
    Creature, "The bestiary.", "boar", words.creatures, lambda c: partial(shapes.creature, c)
)
party = named_group(
    Party, "Those who go on searches.", "Wardens", words.parties, lambda c: partial(shapes.party, c)
)
table = named_group(
    Table, "Encounter tables, each named for its biome.", "forest", words.tables, lambda c: shapes.table
)
population = click.Group("population", help="How many of a creature live where.")
raid = click.Group("raid", help="Raids and sieges.")

_TERRAIN = "clear, rough, heavy, mountainous or extreme, or a land such as swamp."
_RARITY = "common, uncommon, rare, legendary or unique."
_CREATURE = (
    switch("lair", "Whether it keeps a lair. By default it does."),
    opt("--wants", "TEXT", "What lures it."),
    many("--season seasons", "NAME", "A season in which it is about."),
    many("--habitat habitats", "NAME", "A biome or a region, which is then stocked."),
    NOTES,
)
_PARTY = (
    switch("harpy", "Whether it has a harpy scout."),
    many("--fact facts", "CREATURE", "A member has a Fact about hunting it."),
    many("--knows", "CREATURE", "It has local knowledge of it."),
    many("--bait", "CREATURE", "It carries bait for it."),
    NOTES,
)
_RAID = (
    opt("--kind", "KIND", "raided, which is the default, pillaged or besieged."),
    opt("--on", "DAY", "An earlier day."),
    opt("--until", "DAY", "The day on which a siege was lifted."),
    NOTES,
)
_TABLE = (
    opt("--dice", "DICE", "Such as 2d6. By default they follow from the rows."),
    many("--row rows", "TEXT", "A roll and what comes."),
)


@command(
    'region add "Salt Fen" --biome marsh --terrain heavy --river',
    arg("name"),
    opt("--biome", "BIOME", "Names its encounter table.", required=True),
    opt("--terrain", "TERRAIN", _TERRAIN, required=True),
    flag("--river", "A river runs through it."),
    NOTES,
    under=region,
)
def add_region(
    session: Session, name: str, biome: str, terrain: str, river: bool, notes: str | None
) -> Reply:
    """Add a region."""
    request = RegionRequest(name=name, biome=biome, terrain=terrain, river=river, notes=notes)
    done = session.ledger.do(regions.add_region, request)
    return reply(done, name=done.value.name)


@command(
    "region edit Elderwood Thornmere --terrain heavy",
    arg("names", nargs=-1, required=True),
    RENAME,
    opt("--biome", "BIOME", "Names its encounter table."),
    opt("--terrain", "TERRAIN", _TERRAIN),
    switch("river", "Whether a river runs through it."),
    NOTES,
    under=region,
)
def edit_region(
    session: Session,
    names: tuple[str, ...],
    name: str | None,
    biome: str | None,
    terrain: str | None,
    river: bool | None,
    notes: str | None,
) -> Reply:
    """Change or rename a region, or change several at once."""
    request = RegionRequest(name=name, biome=biome, terrain=terrain, river=river, notes=notes)
    refuse_for_several(names, request, "biome", "terrain", "river")
    return reply(session.ledger.do(regions.edit_regions, names, request))


@command(
    "creature add basilisk --rarity rare --habitat desert",
    arg("name"),
    opt("--rarity", "RARITY", _RARITY, required=True),
    *_CREATURE,
    under=creature,
)
def add_creature(
    session: Session,
    name: str,
    rarity: str,
    lair: bool | None,
    wants: str | None,
    seasons: Texts,
    habitats: Texts,
    notes: str | None,
) -> Reply:
    """Add a creature."""
    request = CreatureRequest(
        name=name, rarity=rarity, lair=lair, wants=wants, seasons=seasons, habitats=habitats, notes=notes
    )
    done = session.ledger.do(creatures.add_creature, request)
    return reply(done, name=done.value.name)


@command(
    "creature edit bear toad --rarity rare",
    arg("names", nargs=-1, required=True),
    RENAME,
    opt("--rarity", "RARITY", _RARITY),
    *_CREATURE,
    opt("--quarry", "N", "The quarry of the chase that it is, or 0 for none."),
    under=creature,
)
def edit_creature(
    session: Session,
    names: tuple[str, ...],
    name: str | None,
    rarity: str | None,
    lair: bool | None,
    wants: str | None,
    seasons: Texts,
    habitats: Texts,
    notes: str | None,
    quarry: int | None,
) -> Reply:
    """Change or rename a creature, or change several at once."""
    request = CreatureRequest(
        name=name,
        rarity=rarity,
        lair=lair,
        wants=wants,
        seasons=seasons,
        habitats=habitats,
        notes=notes,
        quarry=quarry,
    )
    refuse_for_several(names, request, "rarity", "habitats")
    return reply(session.ledger.do(creatures.edit_creatures, names, request))


@command(
    "population set boar 80 --in Elderwood",
    arg("creature"),
    arg("count", type=int),
    many("--in regions", "REGION", "Where it lives."),
    opt("--capacity", "N", "What it regrows to. By default, the highest count set."),
    under=population,
)
def set_population(
    session: Session, creature: str, count: int, regions: tuple[str, ...] | None, capacity: int | None
) -> Reply:
    """Set the count in each region; for a legendary or unique creature, in the world."""
    done = session.ledger.do(populations.set_population, creature, count, regions or (), capacity)
    return reply(done, **shapes.population(session.ledger.campaign, done.value))


@command("population show boar", arg("creature"), ON, under=population)
def show_population(session: Session, creature: str, on: str | None) -> Reply:
    """Show how many live, and where."""
    campaign = session.world(on)
    beast = session.ledger.campaign.named(Creature, creature, retired=True)
    then = campaign.get(Creature, beast.id) or beast
    heading = f"{beast.name}: {campaign.total(then):,} alive"
    return Reply(shapes.population(campaign, then), [heading, *words.population_lines(campaign, then)])


@command(
    "population remove boar --in Thornmere",
    arg("creature"),
    opt("--in regions", "REGION", "Repeatable.", multiple=True, required=True),
    under=population,
)
def remove_population(session: Session, creature: str, regions: tuple[str, ...]) -> Reply:
    """Have a creature no longer be known in a region."""
    return reply(session.ledger.do(populations.remove_population, creature, regions))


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


def _raided(session: Session, done: Done[raids.Raided]) -> Reply:
    campaign, (record, affects) = session.ledger.campaign, done.value
    lines = [f"  {doubt_text(campaign, doubt)}" for doubt in affects]
    if lines:
        lines = [
            "It bears on these Saves, which stand until you say “hunt revise ID” or “hunt keep ID”:",
            *lines,
        ]
    return reply(done, lines, **shapes.raid(campaign, record), affects=list(map(shapes.doubt, affects)))


@command('raid add Elderwood --kind pillaged --on "2w ago"', arg("region"), *_RAID, under=raid)
def add_raid(
    session: Session, region: str, kind: str | None, on: str | None, until: str | None, notes: str | None
) -> Reply:
    """Record a raid or the start of a siege, today or late."""
    request = RaidRequest(region=region, kind=kind, on=on, until=until, notes=notes)
    return _raided(session, session.ledger.do(raids.add_raid, request))


@command("raid lift Elderwood", arg("region"), opt("--on", "DAY", "An earlier day."), under=raid)
def lift_siege(session: Session, region: str, on: str | None) -> Reply:
    """End a siege. It counts for a month more."""
    return _raided(session, session.ledger.do(raids.lift_siege, region, on))


@command(
    "raid edit 1 --on yesterday",
    number("raid"),
    opt("--region", "REGION", "Another region."),
    *_RAID,
    under=raid,
)
def edit_raid(
    session: Session,
    raid: int,
    region: str | None,
    kind: str | None,
    on: str | None,
    until: str | None,
    notes: str | None,
) -> Reply:
    """Correct a raid."""
    request = RaidRequest(region=region, kind=kind, on=on, until=until, notes=notes)
    return _raided(session, session.ledger.do(raids.edit_raid, raid, request))


@command("raid retire 1", number("raid"), under=raid)
def retire_raid(session: Session, raid: int) -> Reply:
    """Strike out a raid that never happened."""
    return _raided(session, session.ledger.do(raids.retire_raid, raid))


@command("raid restore 1", number("raid"), under=raid)
def restore_raid(session: Session, raid: int) -> Reply:
    """Bring back a raid that was struck out."""
    return _raided(session, session.ledger.do(raids.retire_raid, raid, False))


@command("raid list", ON, under=raid)
def list_raids(session: Session, on: str | None) -> Reply:
    """List the raids, newest first."""
    campaign = session.world(on)
    listing = words.raids(campaign)
    return Reply([shapes.raid(campaign, each) for each in listing.items], listing.lines())


@command("creature fallen", under=creature)
def list_fallen(session: Session) -> Reply:
    """List the Uniques that are gone, and who took each."""
    listing = words.fallen_uniques(session.world())
    return Reply(
        [dict(zip(("name", "fate"), listing.cells(each), strict=True)) for each in listing.items],
        listing.lines(),
    )


@command('table add ruins --row "1-4 2d4 rats" --row "5-6 -> forest"', arg("name"), *_TABLE, under=table)
def add_table(session: Session, name: str, dice: str | None, rows: Texts) -> Reply:
    """Add an encounter table."""
    request = TableRequest(name=name, dice=dice, rows="\n".join(rows) if rows else None)
    return reply(session.ledger.do(tables.add_table, request))


@command("table edit forest --name woods", arg("table"), RENAME, *_TABLE, under=table)
def edit_table(session: Session, table: str, name: str | None, dice: str | None, rows: Texts) -> Reply:
    """Change or rename a table. Rows that are given replace all the old ones."""
    request = TableRequest(name=name, dice=dice, rows="\n".join(rows) if rows else None)
    return reply(session.ledger.do(tables.edit_table, table, request))


@command(
    "encounter forest --roll 7",
    arg("biome"),
    opt("--roll", "N", "A roll of real dice."),
    flag("--record", "Write it in the journal."),
)
def encounter(session: Session, biome: str, roll: int | None, record: bool) -> Reply:
    """Roll on a biome's encounter table."""
    session.world()
    done = (session.ledger.do if record else session.ledger.preview)(record_encounter, biome, roll)
    return reply(done, result=done.value.text, roll=done.value.roll)
