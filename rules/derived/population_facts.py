"""What hunts, chases and population records say of creatures."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.record import tag
from rules.derived.order import Fact
from rules.records.chase import Chase
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Band, Hunt, Save, save_step
from rules.records.world import Creature

CAPTURES = "captures"  # every capture, so that captives are found without reading every creature's history


def _filed(fact: PopulationFact, step: str = "") -> Iterator[Fact]:
    yield Fact(tag(Creature, fact.creature), fact.day, fact, step)
    if fact.effect is Effect.CAPTURE:
        yield Fact(CAPTURES, fact.day, fact, step)


def facts_of_record(record: PopulationFact) -> Iterator[Fact]:
    return _filed(record)


def _effect_of(save: Save) -> Effect | None:
    if save.band is Band.FUMBLE:
        return None
    if save.empty:
        return Effect.EMPTY
    if save.found or save.lair or save.band is Band.SEVEN:
        return Effect.FIND  # its lair and its tracks show that one lived
    return Effect.FAILURE if save.band is Band.FAILURE else None


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    """Yield a hunt's start, what each Save showed of the creature, its end and its take."""
    if not hunt.reached:
        return
    begun = PopulationFact(
        id=0,
        effect=Effect.SEARCH_BEGUN,
        creature=hunt.creature,
        day=hunt.started,
        regions=(hunt.region,),
        party=hunt.party,
        hunt=hunt.id,
    )
    yield from _filed(begun)
    for place, save in enumerate(hunt.saves):
        if effect := _effect_of(save):
            seen = replace(begun, effect=effect, day=save.day, save=place, reason=save.reason or "")
            yield from _filed(seen, save_step(place))
    if hunt.ended is not None:
        yield from _filed(replace(begun, effect=Effect.SEARCH_ENDED, day=hunt.ended), "end")
    if hunt.fate and hunt.taken:
        last = len(hunt.saves) - 1
        take = replace(begun, effect=Effect(hunt.fate), day=hunt.saves[last].day, save=last, count=hunt.count)
        yield from _filed(take, "fate")


def facts_of_chase(chase: Chase) -> Iterator[Fact]:
    """Yield the tracks, sighting and kill of a chase."""

    def fact(effect: Effect, creature: int, step: str) -> Iterator[Fact]:
        value = PopulationFact(
            id=0,
            effect=effect,
            creature=creature,
            day=chase.day,
            regions=(chase.region,),
            count=int(effect is Effect.KILL),
            party=chase.parties[0] if chase.parties else 0,
            chase=chase.id,
            hunters=chase.hunters,
        )
        return _filed(value, step)

    for creature in chase.missing:
        yield from fact(Effect.EMPTY, creature, "track")
    for creature in filter(None, chase.traced):
        yield from fact(Effect.FIND, creature, "track")
    if chase.game:
        yield from fact(Effect.FIND, chase.game, "attack")
    if chase.creature:
        yield from fact(Effect.KILL, chase.creature, "end")
