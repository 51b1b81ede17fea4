"""Commands for creatures."""

from rules.records.world import Creature
from rules.state.campaign import World
from rules.story.sightings import last_sighting, unique_state
from rules.world import creatures, takes
from rules.world.creatures import CreatureRequest
from rules.world.takes import TakeRequest
from tui.cli.base import Answer, Reply, Session, list_reply
from tui.cli.json_output import Json, fields_of
from tui.cli.named import named_commands, refuse_for_several
from tui.cli.options import AS_OF, EARLIER_DAY, EDIT_DAY, NOTES, RENAME, arg, many, opt, switch
from tui.features.creatures.wording import creature_lines, creature_listing, fallen_uniques
from tui.features.populations.commands import fact_reply
from tui.features.populations.wording import captive_listing


def creature_json(world: World, creature: Creature) -> Json:
    fields = fields_of(creature, "name rarity lair wants seasons habitats notes retired")
    return fields | {
        "quarry": creature.quarry or None,
        "total": world.total(creature),
        "yields": {each.supply: each.amount for each in creature.yields},
    }


def _story_json(world: World, creature: Creature) -> Json:
    seen, state = last_sighting(world, creature), unique_state(world, creature)
    return {"last_seen": seen.day if seen else None, "state": state.name if state else None}


creature = named_commands(
    Creature,
    "The bestiary.",
    "boar",
    creature_listing,
    creature_lines,
    creature_json,
    _story_json,
)


_RARITY = "common, uncommon, rare, legendary or unique."
_CREATURE = (
    switch("lair", "Whether it keeps a lair. By default it does."),
    opt("--wants", "TEXT", "What lures it."),
    many("--yield yields", "NAME=N", "What each kill adds to a supply, as in rations=30. 0 removes it."),
    many("--season seasons", "NAME", "A season in which it can be found."),
    many(
        "--habitat habitats", "NAME", "A biome or a region where it lives. It gets its usual numbers there."
    ),
    NOTES,
)


@creature.subcommand(
    "creature add basilisk --rarity rare --habitat desert",
    arg("name"),
    opt("--rarity", "RARITY", _RARITY, required=True),
    *_CREATURE,
)
def add_creature(session: Session, request: CreatureRequest) -> Answer:
    """Add a creature."""
    return session.ledger.do(creatures.add_creature, request)


@creature.subcommand(
    "creature edit bear toad --rarity rare",
    arg("names", nargs=-1, required=True),
    RENAME,
    opt("--rarity", "RARITY", _RARITY),
    *_CREATURE,
    opt("--quarry", "N", "The quarry of the chase that it is, or 0 for none."),
    EDIT_DAY,
)
def edit_creature(session: Session, names: tuple[str, ...], request: CreatureRequest) -> Answer:
    """Change or rename a creature, or change several at once."""
    refuse_for_several(names, request, "rarity", "habitats", "yields", "on")
    return session.ledger.do(creatures.edit_creatures, names, request)


@creature.subcommand("creature fallen")
def list_fallen(session: Session) -> Reply:
    """List the Uniques that are gone, and who took each."""
    world = session.world()
    listing = fallen_uniques(world)
    return list_reply(world, listing, lambda _, each: {"name": each.name, "fate": listing.cells(each)[1]})


_CAPTIVES = (
    arg("creature"),
    opt("--count", "COUNT", "How many, or dice such as 1d6. By default, all that are held."),
    opt("--party", "PARTY", 'The party that holds them, if several do, or "" for no party.'),
    EARLIER_DAY,
)


@creature.subcommand("creature captives", AS_OF)
def list_captives(session: Session, on: str | None) -> Reply:
    """List the creatures that are held and were not given away, and by whom."""
    held = [each for each in takes.captives(session.world(on)) if not each.recipient]
    data = [
        {"name": each.creature.name, "party": each.party.name if each.party else None, "count": each.number}
        for each in held
    ]
    return Reply(data, captive_listing(held).lines())


@creature.subcommand(
    "creature release bear --in Elderwood", *_CAPTIVES, opt("--in region", "REGION", "Where they go free.")
)
def release(session: Session, request: TakeRequest) -> Reply:
    """Set captives free. They count in that region again."""
    return fact_reply(session, session.ledger.do(takes.release_captives, request))


@creature.subcommand("creature kill bear", *_CAPTIVES)
def kill(session: Session, request: TakeRequest) -> Reply:
    """Record that captives were killed, or died."""
    return fact_reply(session, session.ledger.do(takes.kill_captives, request))


@creature.subcommand(
    'creature give bear --to "the duke" --ransom silver=200',
    *_CAPTIVES,
    opt("--to recipient", "TEXT", "Who gets it. Players read this.", required=True),
    many("--ransom", "NAME=N", "A supply that the party gains for it."),
)
def give(session: Session, request: TakeRequest) -> Reply:
    """Give captives away. They leave the party, and do not return to the wild."""
    return fact_reply(session, session.ledger.do(takes.give_captives, request))
