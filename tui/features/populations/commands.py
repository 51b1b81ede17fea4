"""Commands for populations."""

from typing import Any

from rules.records.populations import PopulationFact
from rules.records.world import Creature, Region, Reminder
from rules.schedule.items import Timing, add_or_schedule, take_or_schedule
from rules.state.campaign import World
from rules.world import populations, takes
from rules.world.takes import TakeRequest
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of
from tui.cli.options import (
    AS_OF,
    EARLIER_DAY,
    OTHER_DAY,
    Texts,
    arg,
    count_or_dice,
    flag,
    many,
    number,
    opt,
    switch,
)
from tui.features.populations.wording import chart_lines, fact_listing, facts_in, population_lines
from tui.features.schedule.commands import DAY_OR_LATER, TIMING, scheduled_reply

_WHERE = opt("--in region", "REGION", "The region. Optional if the creature lives in only one.")
_BY = opt("--party", "PARTY", "Who did it.")


def population_json(world: World, creature: Creature) -> Json:
    """Return a creature's counts. A legendary or unique one shows its single count under each region."""
    stocks = {r.name: stock for r in world.homes(creature) if (stock := world.stock(creature, r.id))}
    return {
        "total": world.total(creature),
        "regions": {name: stock.count for name, stock in stocks.items()},
        "capacities": {name: stock.capacity for name, stock in stocks.items()},
    }


def fact_reply(session: Session, done: Done[Any]) -> Reply:
    """Return the reply to a population record: the counts after it, or the item if it was scheduled."""
    campaign, fact = session.ledger.campaign, done.value
    if isinstance(fact, Reminder):
        return scheduled_reply(done, fact)
    return reply(
        done, id=fact.id, day=fact.day, **population_json(campaign, campaign.require(Creature, fact.creature))
    )


population = CommandGroup("population", "How many of a creature live where.", fact_reply)


@population.subcommand(
    "population set boar 80 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    many("--in regions", "REGION", "Where it lives."),
    opt("--capacity", "N", "What it regrows to. By default, the highest count set."),
    EARLIER_DAY,
)
def set_population(
    session: Session, creature: str, count: int, regions: Texts, capacity: int | None, on: str | None
) -> Reply:
    """Set the count in each region; for a legendary or unique creature, in the world."""
    done = session.ledger.do(populations.set_population, creature, count, regions or (), capacity, on)
    campaign = session.ledger.campaign
    return reply(done, id=campaign.next_id(PopulationFact) - 1, **population_json(campaign, done.value))


@population.subcommand(
    "population take bear 2 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    _WHERE,
    _BY,
    DAY_OR_LATER,
    flag("--captured", "They were taken alive."),
    *TIMING,
)
def take(session: Session, request: TakeRequest, captured: bool, timing: Timing) -> Answer:
    """Record kills outside a hunt, or schedule them."""
    return session.ledger.do(take_or_schedule, request, captured, timing)


@population.subcommand(
    "population add bear 2 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    _WHERE,
    _BY,
    DAY_OR_LATER,
    *TIMING,
)
def add(session: Session, request: TakeRequest, timing: Timing) -> Answer:
    """Record an arrival, or schedule one."""
    return session.ledger.do(add_or_schedule, request, timing)


@population.subcommand("population show boar", arg("creature"), AS_OF)
def show_population(session: Session, creature: str, on: str | None) -> Reply:
    """Show how many live, and where."""
    world = session.world(on)
    then = world.require(Creature, world.now.named(Creature, creature, retired=True).id)
    heading = f"{then.name}: {world.total(then):,} alive"
    return Reply(population_json(world, then), [heading, *population_lines(world, then)])


@population.subcommand(
    "population history boar",
    arg("creature"),
    opt("--in region", "REGION", "Limit it to this region."),
    AS_OF,
)
def history(session: Session, creature: str, region: str | None, on: str | None) -> Reply:
    """Chart a creature's numbers, and list the facts that they come from."""
    world = session.world(on)
    beast = world.now.named(Creature, creature, retired=True)
    place = world.now.named(Region, region, retired=True).id if region else None
    found = facts_in(world, beast, place)
    data = {
        "counts": [{"day": day, "count": n} for day, n in populations.count_history(world, beast.id, place)],
        "facts": [
            fields_of(fact, "day effect count")
            | {"id": fact.id or None, "hunt": fact.hunt or None, "chase": fact.chase or None}
            for fact in found
        ],
    }
    return Reply(data, [*chart_lines(world, beast, place), "", *fact_listing(world, found).lines()])


@population.subcommand(
    "population amend 1 --count 3",
    number("record"),
    opt("--creature", "CREATURE", "What it really was."),
    opt("--count", "COUNT", "How many, or dice such as 1d6."),
    opt("--in region", "REGION", "Where."),
    _BY,
    OTHER_DAY,
    switch("captured", "Whether a take was alive."),
    opt("--to recipient", "TEXT", "Who a captive was given to."),
    many("--ransom", "NAME=N", 'What the party gained for it, or "" for nothing.'),
)
def amend(session: Session, record: int, captured: bool | None, request: TakeRequest) -> Answer:
    """Correct a count, take, arrival or release. “population history” gives their numbers."""
    return session.ledger.do(takes.amend_fact, record, request, captured)


add_lifecycle_commands(population, takes.POPULATION_RECORDS)


@population.subcommand(
    "population remove boar --in Thornmere",
    arg("creature"),
    many("--in regions", "REGION", "The region to remove it from.", required=True),
)
def remove_population(session: Session, creature: str, regions: tuple[str, ...]) -> Answer:
    """Remove a creature's population from a region."""
    return session.ledger.do(populations.remove_population, creature, regions)
