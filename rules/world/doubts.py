"""What a population's facts say against each other. It is the same for a search, a chase and a take."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from rules.base.record import day_ref, ref
from rules.records.chase import hunter_names
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Doubt, Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn

if TYPE_CHECKING:
    from rules.state.fold import FoldStep

Conflicts = dict[Hashable, tuple[str, "FoldStep"]]  # by the key of the doubt that each would raise


def open_doubts(campaign: Campaign, hunt: int | None = None) -> list[Doubt]:
    doubts = (doubt for doubt in campaign.all(Doubt) if hunt in (None, doubt.hunt))
    return sorted(doubts, key=lambda doubt: (doubt.fact, doubt.chase, doubt.hunt, doubt.save, doubt.cause))


def _cause(creature: Creature, step: "FoldStep") -> str:
    fact = step.row.fact
    if fact.effect is Effect.FIND:
        return "" if step.available else "gone"
    if fact.effect is Effect.EMPTY:
        in_reach = not creature.rarity.worldwide or fact.region in creature.roams
        return "alive" if step.available and in_reach else ""
    if fact.count <= step.available:
        return ""
    if fact.effect in (Effect.RELEASE, Effect.SLAUGHTER):
        return "unheld"
    return "short" if fact.takes else ""


def _key(fact: PopulationFact, cause: str) -> Hashable:
    return fact.hunt, fact.save, cause, fact.chase, fact.id, fact.creature if fact.chase else 0


def conflicts(creature: Creature, steps: Iterable["FoldStep"]) -> Conflicts:
    found: Conflicts = {}
    for step in steps:
        # A find that is in doubt covers the kill that followed it.
        if (cause := _cause(creature, step)) and _key(step.row.fact, "gone") not in found:
            found[_key(step.row.fact, cause)] = cause, step
    return found


def conflict_text(cause: str, step: "FoldStep") -> str:
    fact, left = step.row.fact, step.available
    creature = ref(Creature, fact.creature)
    why = {
        "gone": f"no {creature} was left by then",
        "alive": f"{creature} still lived",
        "short": f"{fact.count:,} taken, but {f'only {left:,}' if left else 'none'} left by then",
        "unheld": f"{fact.count:,} let go or killed, but {f'only {left:,}' if left else 'none'} held by then",
    }[cause]
    place, day = ref(Region, fact.region), day_ref(fact.day)
    if fact.hunt:
        return f"{ref(Party, fact.party)} after {creature} in {place}, Save of {day}: {why}"
    if fact.chase:
        return f"The chase of {hunter_names(fact.hunters)} in {place} on {day}: {why}"
    return f"{creature} {fact.effect} in {place} on {day}: {why}"


def doubt_about(past: Past, cause: str, step: "FoldStep") -> Doubt:
    fact = step.row.fact
    hunt = past.get(Hunt, fact.hunt) if fact.hunt else None
    band = hunt.saves[fact.save].band if hunt else None  # the dice are as they were, whatever was there
    creature = fact.creature if fact.chase else 0
    text = conflict_text(cause, step)
    return Doubt(fact.hunt, fact.save, cause, None, band, band, text, fact.chase, fact.id, creature)


def raise_doubt(turn: Turn, doubt: Doubt) -> Doubt:
    turn.warn(turn.campaign.render(f"Keep or revise {doubt.subject}: {doubt.text}."))
    return turn.put(doubt)


def doubts_raised(turn: Turn) -> list[Doubt]:
    return [c.after for c in turn.changes if isinstance(c.after, Doubt) and c.before is None]
