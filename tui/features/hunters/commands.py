"""Commands for hunters."""

from rules.chase import hunters
from rules.chase.hunters import HunterRequest
from rules.records.chase import Hunter
from rules.records.world import Creature, Party
from rules.state.campaign import World
from tui.cli.base import Answer, Session
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.named import named_commands
from tui.cli.options import EDIT_DAY, RENAME, arg, many, opt, switch
from tui.features.hunters.wording import hunter_lines, hunter_listing, trophies


def hunter_json(world: World, hunter: Hunter) -> Json:
    fields = fields_of(hunter, "name ranks emphases arrow bonuses wounds harpy retired")
    return fields | {
        **names_of(world, hunter, party=Party, facts=Creature),
        "weapons": hunter.carried,
        "glory_points": hunter.glory,
        "void_left": hunter.void_left(hunters.day_of(world, hunter)),
        "trophies": trophies(world, hunter),
    }


hunter = named_commands(
    Hunter,
    "The named members of parties, who also go on chases.",
    "Akane",
    hunter_listing,
    hunter_lines,
    hunter_json,
)

_HUNTER = (
    many("--set ranks", "KEY=N", "A trait or a skill, as in hunting=3."),
    many("--emphasis emphases", "NAME", "A skill or a weapon."),
    many("--weapon", "WEAPON", "All that they carry, the usual one first.", joiner=", "),
    many("--bonus bonuses", "SKILL=1k0+2", "A standing bonus to a skill or to damage. 0 takes it away."),
    opt("--arrow", "ARROW", "The arrow that they usually shoot."),
    opt("--party", "PARTY", 'The party that they belong to, or "" for none.'),
    many("--fact facts", "CREATURE", "They have a Fact about hunting it, which counts for their party."),
    switch("harpy", "Whether they are a harpy, who scouts for their party."),
    opt("--wounds", "N", "The penalty added to every TN."),
    opt("--glory", "GLORY", "A rank such as 1.2, or points such as 12."),
)


@hunter.subcommand("hunter add Kenji --set perception=3 --set hunting=2", arg("name"), *_HUNTER, EDIT_DAY)
def add_hunter(session: Session, request: HunterRequest) -> Answer:
    """Add a hunter. Traits start at 2, and skills at 0."""
    return session.ledger.do(hunters.add_hunter, request)


@hunter.subcommand(
    "hunter edit Akane --wounds 5",
    arg("hunter"),
    RENAME,
    *_HUNTER,
    opt("--void-left", "N", "Void points left today."),
    EDIT_DAY,
)
def edit_hunter(session: Session, hunter: str, request: HunterRequest) -> Answer:
    """Change or rename a hunter."""
    return session.ledger.do(hunters.edit_hunter, hunter, request)
