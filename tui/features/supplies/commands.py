"""Commands for supplies."""

from rules.records.supplies import SupplyChange, SupplyEffect
from rules.records.world import Party
from rules.state.campaign import World
from rules.supplies.changes import SUPPLY_RECORDS, SupplyRequest, amend_supply, record_supply
from rules.supplies.levels import Level, levels
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of
from tui.cli.options import AS_OF, EARLIER_DAY, OTHER_DAY, arg, number, opt
from tui.features.supplies.wording import level_listing, record_listing, supply_records

_WHICH = (arg("party"), arg("supply", metavar="NAME"))
_AMOUNT = arg("amount", type=int, metavar="N")
_WHY = opt("--why", "TEXT", "The reason, for the GM alone.")
_USE = (
    opt("--each", "N", "How much each person uses a day."),
    opt("--daily", "N", "How much the whole party uses a day. 0 stops the daily use."),
)


def _level_json(world: World, level: Level) -> Json:
    return fields_of(level, "name amount days_left daily")


def _reply(session: Session, done: Done[SupplyChange]) -> Reply:
    world, change = session.ledger.campaign, done.value
    return reply(
        done,
        id=change.id,
        day=change.day,
        supplies=[_level_json(world, each) for each in levels(world, change.party)],
    )


supply = CommandGroup("supply", "A party's rations, silver and other counters.", _reply)


@supply.subcommand("supply set Wardens rations 100 --each 1", *_WHICH, _AMOUNT, *_USE, _WHY, EARLIER_DAY)
def set_supply(session: Session, request: SupplyRequest) -> Answer:
    """Start a supply, or count it again. It keeps its daily use unless one is given."""
    return session.ledger.do(record_supply, SupplyEffect.COUNT, request)


@supply.subcommand('supply add Wardens rations 40 --why "Market day"', *_WHICH, _AMOUNT, _WHY, EARLIER_DAY)
def add(session: Session, request: SupplyRequest) -> Answer:
    """Record a gain. Kills add their yields by themselves."""
    return session.ledger.do(record_supply, SupplyEffect.GAIN, request)


@supply.subcommand('supply spend Wardens rations 10 --why "A toll"', *_WHICH, _AMOUNT, _WHY, EARLIER_DAY)
def spend(session: Session, request: SupplyRequest) -> Answer:
    """Record spending, or a loss. The amount stops at 0."""
    return session.ledger.do(record_supply, SupplyEffect.SPENDING, request)


@supply.subcommand("supply drop Wardens rations", *_WHICH, _WHY, EARLIER_DAY)
def drop(session: Session, request: SupplyRequest) -> Answer:
    """Stop keeping a supply. Its past stays."""
    return session.ledger.do(record_supply, SupplyEffect.DROP, request)


@supply.subcommand("supply list Wardens", arg("party"), AS_OF)
def list_supplies(session: Session, party: str, on: str | None) -> Reply:
    """List a party's supplies, and how long each lasts."""
    world = session.world(on)
    found = levels(world, world.named(Party, party, retired=True).id)
    return list_reply(world, level_listing(world, found), _level_json)


@supply.subcommand("supply history Wardens", arg("party"), arg("name", required=False), AS_OF)
def history(session: Session, party: str, name: str | None, on: str | None) -> Reply:
    """List the counts, gains and spending that were entered, each with its number."""
    world = session.world(on)
    found = supply_records(world, world.named(Party, party, retired=True).id, name)
    data = [fields_of(each, "id day effect supply amount why") for each in found]
    return Reply(data, record_listing(world, found).lines())


@supply.subcommand(
    "supply amend 1 --amount 80",
    number("record"),
    opt("--amount", "N", "The correct amount."),
    opt("--party", "PARTY", "Whose it really was."),
    opt("--name supply", "NAME", "The supply that it really was."),
    *_USE,
    _WHY,
    OTHER_DAY,
)
def amend(session: Session, record: int, request: SupplyRequest) -> Answer:
    """Correct a count, a gain or spending. “supply history” gives their numbers."""
    return session.ledger.do(amend_supply, record, request)


add_lifecycle_commands(supply, SUPPLY_RECORDS)
