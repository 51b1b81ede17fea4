"""What a creature's facts say against each other. It is the same for a search, a chase and a take."""

from collections.abc import Iterable, Iterator
from typing import cast

from rules.base.record import day_ref, ref, stored_tag, tag
from rules.derived.order import FOREVER, end_of
from rules.derived.populations import Population
from rules.derived.state import SHARED
from rules.derived.timeline import FactRow
from rules.records.chase import Chase, hunter_names
from rules.records.doubts import Cause, Doubt
from rules.records.kinds import KINDS
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.world.seasons import out_of_season


def failure_reason(campaign: Campaign, population: Population, party: int, region: int, day: int) -> str:
    """Return the world's reason for a failed Save. `population` is as the Save met it."""
    stock = population.stock(region)
    if stock is None or stock.depleted:
        return "depleted"
    if population.has_rival(party, region, day):
        return "rival"
    return "season" if out_of_season(campaign, population.creature, day) else "other"


def _doubt(fact: PopulationFact, cause: Cause, why: str, expected: str = "", gap: int = 0) -> Doubt:
    creature, place, day = ref(Creature, fact.creature), ref(Region, fact.region), day_ref(fact.day)
    if fact.hunt:
        kind, number, part = stored_tag(Hunt), fact.hunt, fact.save
        what = f"{ref(Party, fact.party)} after {creature} in {place}, Save of {day}"
    elif fact.chase:
        kind, number, part = stored_tag(Chase), fact.chase, fact.creature
        what = f"The chase of {hunter_names(fact.hunters)} in {place} on {day}"
    else:
        kind, number, part = stored_tag(PopulationFact), fact.id, 0
        what = f"{creature} {fact.effect} in {place} on {day}"
    return Doubt(
        kind=kind, number=number, part=part, cause=cause, text=f"{what}: {why}", expected=expected, gap=gap
    )


def _conflict(campaign: Campaign, population: Population, fact: PopulationFact) -> Doubt | None:
    effect, left = fact.effect, population.available(fact)
    if left and fact.count <= left and effect is not Effect.EMPTY and effect is not Effect.FAILURE:
        return None
    creature = ref(Creature, fact.creature)
    if effect is Effect.FIND or (effect is Effect.FAILURE and not left):
        return _doubt(fact, Cause.GONE, f"no {creature} was left by then")
    if effect is Effect.EMPTY:
        # A chase can follow a quarry that the campaign does not count there.
        if left or (fact.chase and population.stock(fact.region) is None):
            return _doubt(fact, Cause.ALIVE, f"{creature} still lived")
        return None
    if effect is Effect.FAILURE:
        reason = failure_reason(campaign, population, fact.party, fact.region, fact.day)
        if reason == fact.reason:
            return None
        return _doubt(
            fact, Cause.REASON, f"the failure's reason would be “{reason}”, not “{fact.reason}”", reason
        )
    few = f"only {left:,}" if left else "none"
    if fact.takes:
        return _doubt(
            fact, Cause.SHORT, f"{fact.count:,} taken, but {few} left by then", gap=fact.count - left
        )
    end = "given away" if effect is Effect.GIFT else "let go or killed"
    why = f"{fact.count:,} {end}, but {few} held by then"
    return _doubt(fact, Cause.UNHELD, why, gap=fact.count - left)


_JUDGED = frozenset(
    (
        Effect.FIND,
        Effect.EMPTY,
        Effect.FAILURE,
        Effect.KILL,
        Effect.CAPTURE,
        Effect.RELEASE,
        Effect.SLAUGHTER,
        Effect.GIFT,
    )
)


def _conflicts(campaign: Campaign, rows: Iterable[tuple[FactRow, Population]]) -> Iterator[Doubt]:
    gone = set()
    for row, population in rows:
        fact = row.value
        if type(fact) is not PopulationFact or fact.effect not in _JUDGED:
            continue
        if doubt := _conflict(campaign, population, fact):
            if doubt.cause is Cause.GONE:
                gone.add((doubt.kind, doubt.number, doubt.part))
            elif (doubt.kind, doubt.number, doubt.part) in gone:
                continue  # a find that is in doubt covers the kill that followed it
            yield doubt


def population_conflicts(campaign: Campaign, creature: int, first: int) -> Iterator[Doubt]:
    """Yield a doubt for each of a creature's facts, from a day on, that the ones before it contradict."""
    return _conflicts(campaign, campaign.index().replay(Population, tag(Creature, creature), first))


def doubts_if_killed(campaign: Campaign, creature: Creature, region: int, day: int) -> list[str]:
    """Return the finds and takes that a kill on an earlier day would put in doubt, as journal text."""
    if day >= campaign.now.day:
        return []
    kill = PopulationFact(id=0, effect=Effect.KILL, creature=creature.id, day=day, regions=(region,), count=1)

    def after_the_kill() -> Iterator[tuple[FactRow, Population]]:
        timeline = campaign.index().timeline(tag(Creature, creature.id)).copy()
        timeline.add(FactRow(day, end_of(day).order - 1, kill))
        rows = timeline.replay(day + 1, FOREVER, campaign.index().timeline(SHARED).rows)
        return cast("Iterator[tuple[FactRow, Population]]", rows)

    new = [doubt for doubt in _conflicts(campaign, after_the_kill()) if doubt.cause is not Cause.REASON]
    old = {doubt.key for doubt in population_conflicts(campaign, creature.id, day + 1)} if new else set()
    return list({doubt.key: doubt.text for doubt in new if doubt.key not in old}.values())


def open_doubts(campaign: Campaign, hunt: int | None = None) -> list[Doubt]:
    """Return the doubts that wait for the GM, or those of one hunt."""
    doubts = (each for each in campaign.all(Doubt) if not each.kept and hunt in (None, each.number_of(Hunt)))
    return sorted(
        doubts, key=lambda each: (not each.number_of(Hunt), each.kind, each.number, each.part, each.cause)
    )


def doubt_subject(doubt: Doubt) -> str:
    return f"{KINDS[doubt.kind].noun} {doubt.number}"
