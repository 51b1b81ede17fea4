"""Commands for populations."""

from typing import Any

import click

from rules.records.populations import PopulationFact
from rules.records.world import Creature, Region, Reminder
from rules.schedule.items import add_or_schedule, take_or_schedule
from rules.state.campaign import World
from rules.world import populations, takes
from rules.world.takes import TakeRequest
from saves.store.ledger import Done
from tui.cli.base import (
    AS_OF,
    EARLIER_DAY,
    Json,
    Reply,
    Session,
    Texts,
    arg,
    command,
    count_or_dice,
    fields_of,
    flag,
    many,
    number,
    opt,
    reply,
    switch,
)
from tui.cli.dated import add_lifecycle_commands
from tui.features.populations.wording import chart_lines, fact_listing, facts_in, population_lines
from tui.features.schedule.commands import DAY_OR_LATER, TIMING, pop_timing, scheduled_reply

population = click.Group("population", help="How many of a creature live where.")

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


def fact_reply(session: Session, done: Done[PopulationFact] | Done[PopulationFact | Reminder]) -> Reply:
    """Return the reply to a population record: the counts after it, or the item if it was scheduled."""
    campaign, fact = session.ledger.campaign, done.value
    if isinstance(fact, Reminder):
        return scheduled_reply(done, fact)
    return reply(
        done, id=fact.id, day=fact.day, **population_json(campaign, campaign.require(Creature, fact.creature))
    )


@command(
    "population set boar 80 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    many("--in regions", "REGION", "Where it lives."),
    opt("--capacity", "N", "What it regrows to. By default, the highest count set."),
    EARLIER_DAY,
    under=population,
)
def set_population(
    session: Session, creature: str, count: int, regions: Texts, capacity: int | None, on: str | None
) -> Reply:
    """Set the count in each region; for a legendary or unique creature, in the world."""
    done = session.ledger.do(populations.set_population, creature, count, regions or (), capacity, on)
    campaign = session.ledger.campaign
    return reply(done, id=campaign.next_id(PopulationFact) - 1, **population_json(campaign, done.value))


@command(
    "population take bear 2 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    _WHERE,
    _BY,
    DAY_OR_LATER,
    flag("--captured", "They were taken alive."),
    *TIMING,
    under=population,
)
def take(session: Session, captured: bool, **fields: Any) -> Reply:
    """Record kills outside a hunt, or schedule them."""
    timing = pop_timing(fields)
    return fact_reply(session, session.ledger.do(take_or_schedule, TakeRequest(**fields), captured, timing))


@command(
    "population add bear 2 --in Elderwood",
    arg("creature"),
    arg("count", type=count_or_dice),
    _WHERE,
    _BY,
    DAY_OR_LATER,
    *TIMING,
    under=population,
)
def add(session: Session, **fields: Any) -> Reply:
    """Record an arrival, or schedule one."""
    timing = pop_timing(fields)
    return fact_reply(session, session.ledger.do(add_or_schedule, TakeRequest(**fields), timing))


@command("population show boar", arg("creature"), AS_OF, under=population)
def show_population(session: Session, creature: str, on: str | None) -> Reply:
    """Show how many live, and where."""
    world = session.world(on)
    then = world.require(Creature, world.now.named(Creature, creature, retired=True).id)
    heading = f"{then.name}: {world.total(then):,} alive"
    return Reply(population_json(world, then), [heading, *population_lines(world, then)])


@command(
    "population history boar",
    arg("creature"),
    opt("--in region", "REGION", "Limit it to this region."),
    AS_OF,
    under=population,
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


@command(
    "population amend 1 --count 3",
    number("record"),
    opt("--creature", "CREATURE", "What it really was."),
    opt("--count", "COUNT", "How many, or dice such as 1d6."),
    opt("--in region", "REGION", "Where."),
    _BY,
    opt("--on", "DAY", "Another day."),
    switch("captured", "Whether a take was alive."),
    opt("--to recipient", "TEXT", "Who a captive was given to."),
    many("--ransom", "NAME=N", 'What the party gained for it, or "" for nothing.'),
    under=population,
)
def amend(session: Session, record: int, captured: bool | None, **fields: Any) -> Reply:
    """Correct a count, take, arrival or release. “population history” gives their numbers."""
    return fact_reply(session, session.ledger.do(takes.amend_fact, record, TakeRequest(**fields), captured))


add_lifecycle_commands(population, takes.POPULATION_RECORDS, fact_reply)


@command(
    "population remove boar --in Thornmere",
    arg("creature"),
    opt("--in regions", "REGION", "The region to remove it from. Repeatable.", multiple=True, required=True),
    under=population,
)
def remove_population(session: Session, creature: str, regions: tuple[str, ...]) -> Reply:
    """Remove a creature's population from a region."""
    return fact_reply(session, session.ledger.do(populations.remove_population, creature, regions))
