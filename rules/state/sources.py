"""The population facts that a record stands for. A hunt is its own take, so it corrects the world."""

from rules.base.record import Record
from rules.records.chase import Chase
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Band, Hunt
from rules.records.world import Stock
from rules.state.entries import Change

# By source, each with its creature. None holds the place of a fact that a correction may bring about.
Sources = dict[str, tuple[int, PopulationFact | None]]


def facts_of(record: Record | None) -> Sources:
    """In the order that they happened, so a take comes last."""
    if isinstance(record, Hunt):
        sources = _of_hunt(record)
    elif isinstance(record, Chase):
        sources = _of_chase(record)
    elif isinstance(record, PopulationFact):
        sources = {f"p{record.id}": (record.creature, record)}
    else:
        return {}
    if record.retired:
        return {source: (creature, None) for source, (creature, _) in sources.items()}
    return sources


def _of_hunt(hunt: Hunt) -> Sources:
    def fact(effect: Effect, save: int, count: int = 0) -> PopulationFact:
        return PopulationFact(
            id=0,
            effect=effect,
            creature=hunt.creature,
            day=hunt.saves[save].day,
            regions=(hunt.region,),
            count=count,
            party=hunt.party,
            hunt=hunt.id,
            save=save,
        )

    sources: Sources = {}
    for place, save in enumerate(hunt.saves):
        seen = None
        if save.found or save.lair or (save.band is Band.SEVEN and not save.empty):
            seen = fact(Effect.FIND, place)  # its lair and its tracks show that one lived
        elif save.empty and save.band is not Band.FUMBLE:
            seen = fact(Effect.EMPTY, place)
        sources[f"h{hunt.id}.{place}"] = hunt.creature, seen
    if hunt.fate:
        taking = fact(Effect(hunt.fate), len(hunt.saves) - 1, hunt.count) if hunt.taken else None
        sources[f"h{hunt.id}"] = hunt.creature, taking
    return sources


def _of_chase(chase: Chase) -> Sources:
    def fact(effect: Effect, creature: int, count: int = 0) -> PopulationFact:
        return PopulationFact(
            id=0,
            effect=effect,
            creature=creature,
            day=chase.day,
            regions=(chase.region,),
            count=count,
            party=chase.parties[0] if chase.parties else 0,
            chase=chase.id,
            hunters=chase.hunters,
        )

    sources: Sources = {f"c{chase.id}.{each}": (each, fact(Effect.EMPTY, each)) for each in chase.missing}
    sources |= {f"c{chase.id}.{each}": (each, fact(Effect.FIND, each)) for each in chase.traced if each}
    if chase.game:
        sources[f"c{chase.id}.seen"] = chase.game, fact(Effect.FIND, chase.game)
    creature = chase.creature or chase.game
    if creature and not chase.in_progress:
        sources[f"c{chase.id}"] = creature, fact(Effect.KILL, creature, 1) if chase.creature else None
    return sources


def fact_of_format_1(change: Change, imported: bool) -> PopulationFact:
    """Release 1 saved no counts, only the stocks that they left."""
    before = change.before if isinstance(change.before, Stock) else None
    stock = change.after or before
    assert isinstance(stock, Stock)
    old = before or Stock(stock.creature, stock.region, 0, 0)
    usual = old.capacity if old.fixed else max(old.capacity, stock.count)
    return PopulationFact(
        id=0,
        effect=Effect.COUNT if change.after else Effect.REMOVAL,
        creature=stock.creature,
        day=change.day,
        regions=(stock.region,),
        count=stock.count,
        capacity=None if (stock.capacity, stock.fixed) == (usual, old.fixed) else stock.capacity,
        fixed=stock.fixed,
        imported="" if imported else None,
    )
