"""Commands for creatures and their populations."""

from functools import partial

import click

from rules.records.world import Creature
from rules.state.campaign import Campaign
from rules.world import creatures, populations
from rules.world.creatures import CreatureRequest
from tui.cli.base import (
    NOTES,
    ON,
    RENAME,
    Json,
    Reply,
    Session,
    Texts,
    arg,
    command,
    fields_of,
    many,
    opt,
    reply,
    switch,
)
from tui.cli.named import named_group, refuse_for_several
from tui.features.creatures.wording import creature_lines, creature_listing, fallen_uniques, population_lines


def creature_json(campaign: Campaign, creature: Creature) -> Json:
    fields = fields_of(creature, "name rarity lair wants seasons habitats notes retired")
    return fields | {"quarry": creature.quarry or None, "total": campaign.total(creature)}


def population_json(campaign: Campaign, creature: Creature) -> Json:
    """A legendary or unique creature shows its one count under each region that it roams."""
    stocks = {r.name: stock for r in campaign.homes(creature) if (stock := campaign.stock(creature, r.id))}
    return {
        "total": campaign.total(creature),
        "regions": {name: stock.count for name, stock in stocks.items()},
        "capacities": {name: stock.capacity for name, stock in stocks.items()},
    }


creature = named_group(
    Creature, "The bestiary.", "boar", creature_listing, creature_lines, lambda c: partial(creature_json, c)
)

population = click.Group("population", help="How many of a creature live where.")

_RARITY = "common, uncommon, rare, legendary or unique."
_CREATURE = (
    switch("lair", "Whether it keeps a lair. By default it does."),
    opt("--wants", "TEXT", "What lures it."),
    many("--season seasons", "NAME", "A season in which it is about."),
    many("--habitat habitats", "NAME", "A biome or a region, which is then stocked."),
    NOTES,
)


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
    return reply(done, **population_json(session.ledger.campaign, done.value))


@command("population show boar", arg("creature"), ON, under=population)
def show_population(session: Session, creature: str, on: str | None) -> Reply:
    """Show how many live, and where."""
    campaign = session.world(on)
    beast = session.ledger.campaign.named(Creature, creature, retired=True)
    then = campaign.get(Creature, beast.id) or beast
    heading = f"{beast.name}: {campaign.total(then):,} alive"
    return Reply(population_json(campaign, then), [heading, *population_lines(campaign, then)])


@command(
    "population remove boar --in Thornmere",
    arg("creature"),
    opt("--in regions", "REGION", "Repeatable.", multiple=True, required=True),
    under=population,
)
def remove_population(session: Session, creature: str, regions: tuple[str, ...]) -> Reply:
    """Have a creature no longer be known in a region."""
    return reply(session.ledger.do(populations.remove_population, creature, regions))


@command("creature fallen", under=creature)
def list_fallen(session: Session) -> Reply:
    """List the Uniques that are gone, and who took each."""
    listing = fallen_uniques(session.world())
    return Reply(
        [dict(zip(("name", "fate"), listing.cells(each), strict=True)) for each in listing.items],
        listing.lines(),
    )
