"""Commands for supplies."""

from typing import Any

import click

from rules.records.supplies import SupplyChange, SupplyEffect
from rules.records.world import Party
from rules.state.campaign import World
from rules.supplies.changes import SUPPLY_RECORDS, SupplyRequest, amend_supply, record_supply
from rules.supplies.levels import Level, levels
from saves.store.ledger import Done
from tui.cli.base import AS_OF, EARLIER_DAY, Json, Reply, Session, arg, command, fields_of, number, opt, reply
from tui.cli.dated import add_lifecycle_commands
from tui.features.supplies.wording import level_listing, record_listing, supply_records

supply = click.Group("supply", help="A party's rations, silver and other counters.")

_WHICH = (arg("party"), arg("supply", metavar="NAME"))
_AMOUNT = arg("amount", type=int, metavar="N")
_WHY = opt("--why", "TEXT", "The reason, for the GM alone.")
_USE = (
    opt("--each", "N", "How much each person uses a day."),
    opt("--daily", "N", "How much the whole party uses a day. 0 stops the daily use."),
)


def level_json(level: Level) -> Json:
    return fields_of(level, "name amount days_left daily")


def supplies_json(world: World, party: int) -> list[Json]:
    return list(map(level_json, levels(world, party)))


def _reply(session: Session, done: Done[SupplyChange]) -> Reply:
    change = done.value
    return reply(
        done, id=change.id, day=change.day, supplies=supplies_json(session.ledger.campaign, change.party)
    )


def _record(session: Session, effect: SupplyEffect, fields: dict[str, Any]) -> Reply:
    return _reply(session, session.ledger.do(record_supply, effect, SupplyRequest(**fields)))


@command("supply set Wardens rations 100 --each 1", *_WHICH, _AMOUNT, *_USE, _WHY, EARLIER_DAY, under=supply)
def set_supply(session: Session, **fields: Any) -> Reply:
    """Start a supply, or count it again. It keeps its daily use unless one is given."""
    return _record(session, SupplyEffect.COUNT, fields)


@command(
    'supply add Wardens rations 40 --why "Market day"', *_WHICH, _AMOUNT, _WHY, EARLIER_DAY, under=supply
)
def add(session: Session, **fields: Any) -> Reply:
    """Record a gain. Kills add their yields by themselves."""
    return _record(session, SupplyEffect.GAIN, fields)


@command('supply spend Wardens rations 10 --why "A toll"', *_WHICH, _AMOUNT, _WHY, EARLIER_DAY, under=supply)
def spend(session: Session, **fields: Any) -> Reply:
    """Record spending, or a loss. The amount stops at 0."""
    return _record(session, SupplyEffect.SPENDING, fields)


@command("supply drop Wardens rations", *_WHICH, _WHY, EARLIER_DAY, under=supply)
def drop(session: Session, **fields: Any) -> Reply:
    """Stop keeping a supply. Its past stays."""
    return _record(session, SupplyEffect.DROP, fields)


@command("supply list Wardens", arg("party"), AS_OF, under=supply)
def list_supplies(session: Session, party: str, on: str | None) -> Reply:
    """List a party's supplies, and how long each lasts."""
    world = session.world(on)
    found = levels(world, world.named(Party, party, retired=True).id)
    return Reply(list(map(level_json, found)), level_listing(world, found).lines())


@command("supply history Wardens", arg("party"), arg("name", required=False), AS_OF, under=supply)
def history(session: Session, party: str, name: str | None, on: str | None) -> Reply:
    """List the counts, gains and spending that were entered, each with its number."""
    world = session.world(on)
    found = supply_records(world, world.named(Party, party, retired=True).id, name)
    data = [fields_of(each, "id day effect supply amount why") for each in found]
    return Reply(data, record_listing(world, found).lines())


@command(
    "supply amend 1 --amount 80",
    number("record"),
    opt("--amount", "N", "The correct amount."),
    opt("--party", "PARTY", "Whose it really was."),
    opt("--name supply", "NAME", "The supply that it really was."),
    *_USE,
    _WHY,
    opt("--on", "DAY", "Another day."),
    under=supply,
)
def amend(session: Session, record: int, **fields: Any) -> Reply:
    """Correct a count, a gain or spending. “supply history” gives their numbers."""
    return _reply(session, session.ledger.do(amend_supply, record, SupplyRequest(**fields)))


add_lifecycle_commands(supply, SUPPLY_RECORDS, _reply)
