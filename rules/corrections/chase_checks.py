"""Doubts about chases: finding those whose creatures, parties or dice an action's changes affect."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from rules.base.record import day_ref, escape_refs, tag
from rules.base.refusal import Refusal
from rules.chase.attack_rolls import build_attack, track_roll
from rules.chase.outcome import hunters_text, is_kill
from rules.chase.quarries import QUARRIES, may_be_quarry, quarry_creature
from rules.chase.recalculation import group_in, sheet_in, tactic_of, void_use
from rules.corrections.review import (
    ConflictFinder,
    added_ids,
    amended_ids,
    dated_facts,
    doubt_about,
    not_struck,
)
from rules.derived.edits import Edit
from rules.derived.order import FOREVER, end_of
from rules.derived.populations import Population
from rules.derived.state import SHARED
from rules.derived.timeline import FactRow
from rules.records.chase import Chase, Hunter, Strike
from rules.records.doubts import Cause, Doubt
from rules.records.populations import PopulationFact
from rules.records.world import Creature
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_before, world_on
from rules.state.index_writer import ChangedFact
from rules.state.turn import Turn


def _changes_where_known(turn: Turn, row: FactRow, creature: int) -> bool:
    """Tell whether the action changed the regions in which a creature is known, as of the day of a fact."""
    sides = (
        each.index().state(Population, tag(Creature, creature), end_of(row.day))
        for each in (turn.before, turn.campaign)
    )
    before, after = ({*population.stocks, *population.creature.roams} for population in sides)
    return before != after


def _affects(turn: Turn, changed: ChangedFact) -> Callable[[Chase], bool] | None:
    """Return the test for the chases that a fact may bear on, or None if it bears on none."""
    fact = changed.row.value
    match fact:
        case Edit(after=Hunter(id=hunter)):
            return lambda chase: hunter in chase.hunters
        case Edit(after=Creature()) if fact.changes("quarry", "retired", "rarity"):
            return lambda chase: bool(chase.region)
        case PopulationFact(id=number, creature=creature) if number and not fact.takes:
            if may_be_quarry(turn.campaign, creature) and _changes_where_known(turn, changed.row, creature):
                return lambda chase: bool(chase.region)
    return (lambda chase: True) if changed.subject == SHARED else None


def _suspects(turn: Turn) -> list[int]:
    numbers, index = amended_ids(turn, Chase), turn.index
    last = index.last_begun(Chase, FOREVER)
    for changed in dated_facts(turn):
        if last and changed.row.day <= last.day and (affects := _affects(turn, changed)):
            numbers.update(
                chase.id for chase in index.during(Chase, changed.row.day, FOREVER) if affects(chase)
            )
    return sorted(numbers - added_ids(turn, Chase))


def _linked_again(campaign: Campaign, chase: Chase) -> Chase:
    """Return a chase with its hunters' parties and its quarries' creatures as the facts give them."""
    world = world_before(campaign, chase)
    chase = replace(chase, parties=tuple(world.require(Hunter, hunter).party for hunter in chase.hunters))
    if not chase.track:
        return chase
    world = world_before(campaign, chase, "track")
    makers = (quarry_creature(world, QUARRIES[number], chase.region) for number in chase.quarries)
    chase = replace(chase, traced=tuple(creature.id if creature else 0 for creature in makers))
    if not chase.strike or (is_kill(chase.strike) and not chase.taken):
        return chase
    world = world_before(campaign, chase, "end")
    creature = quarry_creature(world, QUARRIES[chase.strike.quarry], chase.region)
    number = 0
    if creature and (chase.taken or chase.game == creature.id or world.alive(creature, chase.region)):
        number = creature.id
    return replace(chase, game=number, creature=number if chase.taken else 0)


def _terms_on_record(chase: Chase) -> list[str]:
    """Describe what each roll was made with."""
    terms = [_track_terms(chase.track.pool, chase.track.bonus, chase.wounds)] if chase.track else []
    if strike := chase.strike:
        terms.append(_attack_terms(strike.attack.pool, strike.attack.bonus, strike))
    return terms


def _track_terms(pool: object, helpers: int, wounds: int) -> str:
    text = f"{pool} to track{_help_text(helpers)}"
    return f"{text}, wounds +{wounds}" if wounds else text


def _help_text(helpers: int) -> str:
    return f", {helpers:+} from the others" if helpers else ""


def _attack_terms(pool: object, helpers: int, strike: Strike) -> str:
    text = f"{pool} against TN {strike.tn}{_help_text(helpers)}"
    if strike.damage_needed:
        text += f", damage {strike.bare_damage} needing {strike.damage_needed}"
    return text


def _terms_by_the_sheets(chase: Chase, world_of: Callable[[str], World]) -> list[str]:
    terms = []
    if roll := chase.track:
        hunter = sheet_in(world_of("track"), roll.hunter)
        void = void_use(roll, hunter.ranks["hunting"])
        again = track_roll(group_in(world_of("track"), chase), hunter, void, roll.bonuses.once)
        terms.append(_track_terms(again.pool, again.helpers, hunter.wounds))
    if strike := chase.strike:
        hunter = sheet_in(world_of("attack"), strike.attack.hunter)
        group, quarry = group_in(world_of("attack"), chase), QUARRIES[strike.quarry]
        attack = build_attack(group, hunter, quarry, tactic_of(strike, hunter))
        skill_roll = attack.skill_roll
        terms.append(_attack_terms(skill_roll.pool, skill_roll.helpers, attack.made(strike.attack, "")))
    return terms


def _differences(chase: Chase, world_of: Callable[[str], World]) -> str:
    try:
        pairs = zip(_terms_on_record(chase), _terms_by_the_sheets(chase, world_of), strict=True)
    except Refusal:
        return "the leader could not have made that roll"
    return escape_refs("; ".join(f"it would be {new} (was {old})" for old, new in pairs if old != new))


def _conflict(campaign: Campaign, chase: Chase) -> Doubt | None:
    """Return a doubt if a chase's rolls fit the sheets of neither their moment nor the end of the day."""
    expected = _differences(chase, cache(partial(world_before, campaign, chase)))
    if not expected or not _differences(chase, lambda step: world_on(campaign, chase.day)):
        return None
    text = f"The chase of {hunters_text(chase)} on {day_ref(chase.day)}: {expected}"
    return doubt_about(chase, Cause.SHEET, text, expected)


def check_chases(turn: Turn) -> ConflictFinder:
    """Relink the affected chases to their parties and creatures, and return the finder of their conflicts."""
    numbers = _suspects(turn)
    for chase in not_struck(turn.campaign, Chase, numbers):
        turn.put(_linked_again(turn.campaign, chase), was=chase)  # no roll or result changes

    def conflicts(campaign: Campaign) -> Iterator[Doubt]:
        return filter(None, (_conflict(campaign, chase) for chase in not_struck(campaign, Chase, numbers)))

    return conflicts
