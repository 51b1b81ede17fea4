"""Commands for hunters."""

from typing import Any

from rules.chase import hunters
from rules.chase.hunters import HunterRequest
from rules.records.chase import Hunter
from rules.records.world import Creature, Party
from rules.state.campaign import World
from tui.cli.base import (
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
from tui.cli.dated import EDIT_DAY
from tui.cli.named import named_group
from tui.features.hunters.wording import hunter_lines, hunter_listing, trophies
from tui.text.phrases import record_name, record_names


def hunter_json(world: World, hunter: Hunter) -> Json:
    party = record_name(world, Party, hunter.party) or None
    fields = fields_of(hunter, "name ranks emphases arrow bonuses wounds harpy retired")
    return fields | {
        "weapons": hunter.carried,
        "party": party,
        "facts": record_names(world, Creature, hunter.facts),
        "glory_points": hunter.glory,
        "void_left": hunter.void_left(hunters.day_of(world, hunter)),
    }


hunter = named_group(
    Hunter,
    "The named members of parties, who also go on chases.",
    "Akane",
    hunter_listing,
    hunter_lines,
    lambda c: lambda h: hunter_json(c, h) | {"trophies": trophies(c, h)},
)

_HUNTER = (
    many("--set ranks", "KEY=N", "A trait or a skill, as in hunting=3."),
    many("--emphasis emphases", "NAME", "A skill or a weapon."),
    many("--weapon weapons", "WEAPON", "All that they carry, the usual one first."),
    many("--bonus bonuses", "SKILL=1k0+2", "A standing bonus to a skill or to damage. 0 takes it away."),
    opt("--arrow", "ARROW", "The arrow that they usually shoot."),
    opt("--party", "PARTY", 'The party that they belong to, or "" for none.'),
    many("--fact facts", "CREATURE", "They have a Fact about hunting it, which counts for their party."),
    switch("harpy", "Whether they are a harpy, who scouts for their party."),
    opt("--wounds", "N", "The penalty added to every TN."),
    opt("--glory", "GLORY", "A rank such as 1.2, or points such as 12."),
)


def _request(weapons: Texts, **fields: Any) -> HunterRequest:
    return HunterRequest(weapon=None if weapons is None else ", ".join(weapons), **fields)


@command("hunter add Kenji --set perception=3 --set hunting=2", arg("name"), *_HUNTER, EDIT_DAY, under=hunter)
def add_hunter(session: Session, **fields: Any) -> Reply:
    """Add a hunter. Traits start at 2, and skills at 0."""
    done = session.ledger.do(hunters.add_hunter, _request(**fields))
    return reply(done, **hunter_json(session.ledger.campaign, done.value))


@command(
    "hunter edit Akane --wounds 5",
    arg("hunter"),
    RENAME,
    *_HUNTER,
    opt("--void-left", "N", "Void points left today."),
    EDIT_DAY,
    under=hunter,
)
def edit_hunter(session: Session, hunter: str, **fields: Any) -> Reply:
    """Change or rename a hunter."""
    done = session.ledger.do(hunters.edit_hunter, hunter, _request(**fields))
    return reply(done, **hunter_json(session.ledger.campaign, done.value))
