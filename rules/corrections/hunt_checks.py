"""Doubts about hunts: finding those whose days or modifiers an action's changes affect."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rules.base.record import day_ref
from rules.base.text import plural
from rules.corrections.review import (
    ConflictFinder,
    added_ids,
    amended_ids,
    dated_facts,
    doubt_about,
    first_changed_day,
    not_struck,
)
from rules.derived.detachments import DETACHMENTS, Detachment
from rules.derived.edits import Edit
from rules.derived.order import FOREVER
from rules.derived.parties import PARTIES, LairFound, Parties
from rules.derived.places import SetOut
from rules.derived.state import SHARED
from rules.derived.timeline import FactRow
from rules.records.chase import Hunter
from rules.records.conditions import Lasting
from rules.records.doubts import Cause, Doubt
from rules.records.populations import PopulationFact
from rules.records.search import Hunt, Modifier
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Raid, Region
from rules.search.outcome import hunt_text
from rules.search.rejudging import cause_of, days_at_start, search_at, with_current_modifiers
from rules.state.campaign import Campaign
from rules.state.earlier import world_before
from rules.state.index_writer import ChangedFact
from rules.state.outlines import HuntOutline
from rules.state.turn import Turn
from rules.world.members import specialist_ids
from rules.world.overlaps import people_away


def _is_news(turn: Turn, row: FactRow, found: LairFound) -> bool:
    """Tell whether a party did not know a lair already, in the campaign before the action or after it."""
    states = (each.index().state(Parties, PARTIES, row.moment) for each in (turn.before, turn.campaign))
    parties = [state.by_id.get(found.party) for state in states]
    return not all(party and party.knows_lair(found.lair.creature, found.lair.region) for party in parties)


def _ever_ruled(turn: Turn, field: str) -> bool:
    """Tell whether a ruling that is off by default has been on for any day."""
    edits = (row.value for row in turn.index.timeline(SHARED).rows)
    return any(isinstance(edit, Edit) and getattr(edit.after, field, 0) for edit in edits)


def _affects(turn: Turn, changed: ChangedFact) -> Callable[[HuntOutline], bool] | None:
    """Return the test for the hunts that a fact may bear on, or None if it bears on none."""
    match changed.row.value:
        case Raid(region=region):
            return lambda hunt: hunt.region == region
        case Lasting(region=region):
            return lambda hunt: region in (0, hunt.region)
        case PopulationFact(creature=creature) as fact if fact.id or fact.takes:
            return (lambda hunt: hunt.creature == creature) if _ever_ruled(turn, "depleted") else None
        case LairFound(lair=lair) as found:
            if not _is_news(turn, changed.row, found):
                return None
            return lambda hunt: (hunt.creature, hunt.region) == (lair.creature, lair.region)
        case Detachment(party=party, back=back) as out if changed.subject == DETACHMENTS:
            days = range(changed.row.day, back)
            return lambda hunt: hunt.party == party and hunt.first in days and hunt.id != out.hunt
        case SetOut(party=party) | Journey(party=party):
            return lambda hunt: hunt.detached and hunt.party == party
        case Edit(after=Hunter(id=hunter)) as edit if edit.changes("facts", "harpy", "party", "retired"):
            return (lambda hunt: True) if hunter in specialist_ids(turn.campaign) else None
        case Edit(after=Region(id=region)) as edit if edit.changes("terrain", "river", "climate"):
            return lambda hunt: hunt.region == region
        case Edit(after=Creature(id=creature)) as edit if edit.changes("rarity", "lair", "seasons"):
            return lambda hunt: hunt.creature == creature
    return (lambda hunt: True) if changed.subject in (SHARED, PARTIES) else None


def _suspects(turn: Turn) -> list[int]:
    """Return the numbers of the hunts that the action changed, or that may be judged otherwise after it."""
    numbers, added = amended_ids(turn, Hunt), added_ids(turn, Hunt)
    others = [hunt for hunt in turn.index.outlines(first_changed_day(turn), FOREVER) if hunt.id not in added]
    for changed in dated_facts(turn):
        others = [hunt for hunt in others if hunt.id not in numbers]
        if others and (affects := _affects(turn, changed)):
            numbers.update(hunt.id for hunt in others if hunt.last >= changed.row.day and affects(hunt))
    return sorted(numbers - added)


def _save_doubt(hunt: Hunt, place: int, cause: Cause, why: str, expected: object) -> Doubt:
    text = f"{hunt_text(hunt)}, Save of {day_ref(hunt.saves[place].day if hunt.saves else hunt.due)}: {why}"
    return doubt_about(hunt, cause, text, expected, place)


def _why(cause: Cause, old: list[Modifier], new: list[Modifier]) -> str:
    if cause is Cause.RAID:
        return f"the region was {new[0].label}" if new else "no raid counted that day"
    if cause is Cause.LAIR:
        return f"they {'knew' if new else 'did not know'} its lair"
    gained = [f"{each.label} {each.value:+}" for each in new if each not in old]
    lost = [f"{each.label} {each.value:+}" for each in old if each not in new]
    if gained and lost:
        return f"it would have {', '.join(gained)} in place of {', '.join(lost)}"
    return f"it would have {', '.join(gained)}" if gained else f"it would not have {', '.join(lost)}"


def _kept_saves(campaign: Campaign, hunt: Hunt) -> set[int]:
    """Return the Saves that the GM has kept as played. No later change may cancel what was kept unasked."""
    return {each.part for each in campaign.all(Doubt) if each.kept and each.number_of(Hunt) == hunt.id}


def _save_conflicts(campaign: Campaign, hunt: Hunt, place: int) -> Iterator[Doubt]:
    save = hunt.saves[place]
    again = with_current_modifiers(*search_at(campaign, hunt, place), save)
    if again.net == save.net:
        if again.lair != save.lair:
            why = "the same dice would have gone another way"
            yield _save_doubt(hunt, place, Cause.MODIFIERS, why, again.lair)
        if again.modifiers == save.modifiers or place not in _kept_saves(campaign, hunt):
            return
    for cause in (Cause.RAID, Cause.LAIR, Cause.MODIFIERS):
        old, new = ([each for each in side.modifiers if cause_of(each) is cause] for side in (save, again))
        if (net := sum(each.value for each in new)) != sum(each.value for each in old):
            yield _save_doubt(hunt, place, cause, _why(cause, old, new), net)


def _relabel(turn: Turn, hunt: Hunt, places: list[int]) -> None:
    """Update modifiers that add up as before, such as a party of 25 that was 24. No result changes."""
    saves = list(hunt.saves)
    for place in sorted(set(places) - _kept_saves(turn.campaign, hunt)):
        save = saves[place]
        again = with_current_modifiers(*search_at(turn.campaign, hunt, place), save)
        if again.modifiers != save.modifiers and replace(again, modifiers=save.modifiers) == save:
            saves[place] = again
    size, detached = ((hunt.saves and hunt.saves[0].outfit) or hunt.outfit).size, hunt.detached
    if size and not (hunt.journey or hunt.travel_days):
        detached = size < world_before(turn.campaign, hunt).require(Party, hunt.party).size
    turn.put(replace(hunt, saves=tuple(saves), detached=detached), was=hunt)


def _was_busy(campaign: Campaign, hunt: Hunt) -> bool:
    """Tell whether a hunt shares any days with another hunt or a journey of its party."""
    index = campaign.index()
    hunts = [each for each in index.during(Hunt, *hunt.span, hunt.party) if each.id != hunt.id]
    outings: list[Hunt | Journey] = [*hunts, *index.during(Journey, *hunt.span, hunt.party)]
    return any(max(each.started, hunt.started) < min(each.last_day, hunt.span[1]) for each in outings)


def _people_conflict(campaign: Campaign, hunt: Hunt) -> str:
    """Return why a hunt does not fit what the rest of its party was doing, or an empty string."""
    size, alone = hunt.outfit.size, "nobody else was out, so the party would have moved"
    if size is None and not hunt.travel_days:
        return ""
    if hunt.overlaps:
        return alone if size is None and not _was_busy(campaign, hunt) else ""
    away = people_away(campaign, hunt.party, campaign.index().moment(hunt), hunt.id)
    if size is None:
        return "" if away else alone
    if journey := campaign.index().get(Journey, hunt.journey):
        everyone = world_before(campaign, journey).require(Party, hunt.party).size
        if size < everyone:
            return f"only {size:,} of {everyone:,} went, so the party would have stayed where it was"
    free = max(world_before(campaign, hunt).require(Party, hunt.party).size - away, 0) if away else size
    return f"{size:,} went, but only {free:,} were free" if free < size else ""


def check_hunts(turn: Turn) -> ConflictFinder:
    """Update the labels of the affected hunts' modifiers, and return the finder of their conflicts."""
    numbers, amended = _suspects(turn), amended_ids(turn, Hunt)
    first = first_changed_day(turn)

    def places(hunt: Hunt) -> list[int]:
        """Return which of a hunt's Saves may be judged otherwise. A rival's may go back for years."""
        return [place for place, save in enumerate(hunt.saves) if save.day >= first or hunt.id in amended]

    for hunt in not_struck(turn.campaign, Hunt, numbers):
        _relabel(turn, hunt, places(hunt))

    def conflicts(campaign: Campaign) -> Iterator[Doubt]:
        for hunt in not_struck(campaign, Hunt, numbers):
            for place in places(hunt):
                yield from _save_conflicts(campaign, hunt, place)
            if why := _people_conflict(campaign, hunt):
                yield _save_doubt(hunt, 0, Cause.PLACE, why, "")
            days = hunt.saves[0].period if hunt.saves else hunt.period
            if hunt.reached and (expected := days_at_start(campaign, hunt)) != days:
                why = f"the search would take {plural(expected, 'day')}, not {days:,}"
                yield _save_doubt(hunt, 0, Cause.DAYS, why, expected)

    return conflicts
