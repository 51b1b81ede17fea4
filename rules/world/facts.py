"""The one way that counts change: a fact is put, and today's stocks are made what the facts give."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from rules.base.record import Dated
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Doubt
from rules.records.world import WORLD, Creature
from rules.state.campaign import Campaign
from rules.state.population import Population
from rules.state.sources import facts_of
from rules.state.turn import D, Past, Turn
from rules.world.doubts import conflict_text, conflicts, doubt_about, raise_doubt
from rules.world.inheritance import regroupings

# These need to know who holds captives, which today's records do not say.
_NEED_HISTORY = (Effect.RELEASE, Effect.SLAUGHTER, Effect.HANDOVER)


def population_today(campaign: Campaign, creature: int) -> Population:
    beast = campaign.require(Creature, creature)
    takes = {(taking.region, taking.party): taking for taking in campaign.takes(creature)}
    return Population(creature, beast.rarity, beast.retired, dict(campaign.stocks(creature)), takes)


def save_population(turn: Turn, population: Population) -> None:
    campaign, stocks = turn.campaign, population.stocks
    for stock in list(campaign.stocks(population.creature).values()):
        if stock.region not in stocks:
            turn.remove(stock, day=campaign.day)
    for taking in campaign.takes(population.creature):
        if (taking.region, taking.party) not in population.takes:
            turn.remove(taking, day=campaign.day)
    for record in (*stocks.values(), *population.takes.values()):
        turn.put(record, day=campaign.day)


def put_with_facts(turn: Turn, record: D, was: D | None = None) -> D:
    """Puts a hunt, a chase or a population record, and all that follows from it."""
    was = turn.campaign.get(type(record), record.key) or was
    old, new = facts_of(was), facts_of(record)
    changed = [source for source in old | new if old.get(source) != new.get(source)]
    facts = [fact for source in changed for side in (old, new) if (fact := side.get(source, (0, None))[1])]
    added = [source for source in changed if source not in old]
    if added == changed and all(f.day == turn.campaign.day and f.effect not in _NEED_HISTORY for f in facts):
        # The latest facts of all need no history: they are folded on to today's stocks.
        turn.put(record, was)
        for fact in facts:
            population = population_today(turn.campaign, fact.creature)
            population.apply(fact)
            save_population(turn, population)
        return record
    first = min((fact.day for fact in facts), default=turn.today)
    with refolding(turn, {fact.creature for fact in facts}, first, added):
        turn.put(record, was)
        for source in changed:
            if (fact := new.get(source, (0, None))[1]) and fact.effect is Effect.CAPTURE:
                _follow_merges(turn, fact)
    return record


def _follow_merges(turn: Turn, capture: PopulationFact) -> None:
    """A merge handed over only the captives that were known then, so one entered since must follow."""
    campaign, holder = turn.campaign, capture.party
    for merge in regroupings(campaign):
        if merge.merged and merge.source == holder and merge.day >= capture.day:
            handover = PopulationFact(
                id=campaign.next_id(PopulationFact),
                effect=Effect.HANDOVER,
                creature=capture.creature,
                day=merge.day,
                regions=(WORLD,),
                party=holder,
                heir=merge.heir,
            )
            known = turn.past.index().populations.facts(capture.creature)
            if all(replace(fact, id=handover.id) != handover for fact in known):
                turn.put(handover)
            holder = merge.heir


@contextmanager
def refolding(
    turn: Turn, creatures: Iterable[int], first: int, added: Collection[str] = ()
) -> Iterator[None]:
    """Around a change to the facts from day `first` on. It doubts what that contradicts, but the `added`."""
    before = {
        creature: (
            turn.campaign.require(Creature, creature),
            turn.past.index().populations.steps(creature, first),
        )
        for creature in sorted(creatures)
    }
    yield
    settled, standing = set[Hashable](), set[Hashable]()
    for creature, earlier in before.items():
        populations = turn.past.index().populations
        new = conflicts(turn.campaign.require(Creature, creature), populations.steps(creature, first))
        save_population(turn, populations.on(creature, turn.campaign.day))
        if not new and not turn.campaign.all(Doubt):
            continue
        old = conflicts(*earlier)
        settled |= old.keys()
        standing |= new.keys()
        for key, (cause, step) in new.items():
            worse = key not in old or (cause == "short" and step.available < old[key][1].available)
            if (worse and step.row.source not in added) or turn.campaign.get(Doubt, key):
                doubt = doubt_about(turn.past, cause, step)
                if worse:
                    raise_doubt(turn, doubt)
                else:
                    turn.put(doubt)
    # Last of all, as a hunt that is amended to another creature may be in the same doubt there.
    for doubt in list(turn.campaign.all(Doubt)):
        if doubt.key in settled and doubt.key not in standing:
            turn.remove(doubt)


def available(turn: Turn, record: Dated) -> int:
    """How many a record's take would have to draw on, at its own place in its day."""
    source, (_, fact) = list(facts_of(record).items())[-1]
    assert fact
    steps = turn.past.index().populations.supposing(fact, source)
    return next(step.available for step in steps if step.row.source == source)


def at_stake(campaign: Campaign, past: Past, creature: Creature, region: int, day: int) -> list[str]:
    """What a kill on an earlier day would put in doubt, as journal text."""
    if day >= campaign.now.day:
        return []
    kill = PopulationFact(id=0, effect=Effect.KILL, creature=creature.id, day=day, regions=(region,), count=1)
    populations = past.index().populations
    new = conflicts(creature, populations.supposing(kill))
    old = conflicts(creature, populations.steps(creature.id, day)) if new else {}
    return [conflict_text(*new[key]) for key in new if key not in old and new[key][1].row.fact is not kill]
