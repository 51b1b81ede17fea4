"""Finding the encounters with a creature that a late change has made dead or hunted out by then."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.record import Dated, day_ref, escape_refs, tag
from rules.corrections.review import (
    ConflictFinder,
    dated_facts,
    doubt_about,
    first_days,
    not_struck,
)
from rules.derived.order import FOREVER
from rules.derived.populations import Population
from rules.encounters.creatures_met import CreatureNames
from rules.encounters.gone import GoneRows
from rules.records.doubts import Cause, Doubt
from rules.records.populations import PopulationFact
from rules.records.search import Hunt, Stage, save_step
from rules.records.world import Creature, Note
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_before
from rules.state.outlines import Outcome
from rules.state.turn import Turn


def _first_day_with_none(world: World, creature: int, first: int) -> int | None:
    """Return the first day, from one on, on which some count of a creature was zero."""
    day, population = first, None
    for row, population in world.index().replay(Population, tag(Creature, creature), first):
        if not all(stock.count for stock in population.all_stocks.values()):
            return day
        day = row.day
    if population is None:
        return None if all(stock.count for stock in world.stocks(creature).values()) else first
    return None if all(stock.count for stock in population.all_stocks.values()) else day


def _encounters(campaign: Campaign, first: int) -> Iterator[tuple[Dated, int, int, int, str]]:
    """Yield each encounter from a day on: its record, which Save it followed, its day, region and text."""
    index = campaign.index()
    fumbles = (hunt.id for hunt in index.outlines(first, FOREVER) if hunt.outcome is Outcome.FUMBLE)
    for hunt in not_struck(campaign, Hunt, fumbles):
        if (save := hunt.saves[-1]).encounter:
            yield hunt, len(hunt.saves) - 1, save.day, hunt.region, save.encounter
    for note in index.during(Note, first, FOREVER):
        if note.table:
            yield note, 0, note.day, note.region, note.text


def check_encounters(turn: Turn) -> ConflictFinder:
    """Return the finder of encounters with a creature that was gone by their day."""
    facts = (row.value for _, row in dated_facts(turn) if isinstance(row.value, PopulationFact))
    firsts = first_days((fact.creature, fact.day) for fact in facts if fact.id or fact.takes)

    def conflicts(world: World) -> Iterator[Doubt]:
        if not any(_encounters(world, min(firsts.values(), default=FOREVER))):
            return
        days = [_first_day_with_none(world, creature, first) for creature, first in firsts.items()]
        first = min((day for day in days if day is not None), default=None)
        if first is None or not (encounters := list(_encounters(world, first))):
            return
        names = CreatureNames(world, retired=True)
        for record, part, day, region, text in encounters:
            for creature in (each.creature.id for each in names.find(text) if each.creature.id in firsts):
                then = world_before(world, record, save_step(part) if isinstance(record, Hunt) else "", day)
                if why := GoneRows(then, region, names).absence(then.require(Creature, creature)):
                    what = f"The encounter of {day_ref(day)} " + escape_refs(f"({text}): by then, {why}")
                    yield doubt_about(record, Cause.ENCOUNTER, what, part=part)
                    break

    return conflicts


def revise_fumble(turn: Turn, hunt: Hunt) -> Hunt:
    """Take the encounter from a fumble, so that the GM is asked what came instead."""
    save = replace(hunt.saves[-1], encounter=None)
    turn.say("amend", f"{hunt_text(hunt)}, revised: say what came", on=save.day)
    return turn.put(replace(hunt, saves=(*hunt.saves[:-1], save), stage=Stage.UNTOLD), was=hunt)
