"""Adding and editing creatures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref
from rules.base.refusal import check_range
from rules.base.text import choose, clean_names, clean_note, name_key, one_line, plural, unknown_name
from rules.records.chase import NAMESAKES
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import Creature
from rules.state.campaign import Campaign
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.amounts import parse_amounts
from rules.world.naming import given_or, new_name, say_edit, to_edit, warn_of_hunts
from rules.world.populations import Habitats, ensure_stocked


class CreatureRequest(NamedTuple):
    name: str | None = None
    rarity: str | None = None
    lair: bool | None = None
    wants: str | None = None
    seasons: Sequence[str] | None = None
    habitats: Sequence[str] | None = None
    notes: str | None = None
    quarry: int | None = None
    yields: Sequence[str] | None = None  # such as rations=30. Those that are not named stay
    on: str | None = None  # the day on which an edit takes effect


def _apply_request(turn: Turn, old: Creature, request: CreatureRequest) -> Creature:
    return replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        rarity=Rarity.parse(given_or(request.rarity, old.rarity)),
        lair=given_or(request.lair, old.lair),
        wants=one_line(clean_note(given_or(request.wants, old.wants))),
        seasons=old.seasons if request.seasons is None else _seasons(turn, request.seasons, old.seasons),
        habitats=clean_names(given_or(request.habitats, old.habitats), "habitat"),
        notes=clean_note(given_or(request.notes, old.notes)),
        quarry=check_range(given_or(request.quarry, old.quarry), 0, 5, "The quarry"),
        yields=parse_amounts(request.yields or (), old.yields),
    )


def add_creature(turn: Turn, request: CreatureRequest) -> Creature:
    """Add a creature, and stock it in the regions of its habitats."""
    blank = Creature(id=turn.campaign.next_id(Creature), name="", rarity=Rarity.COMMON)
    creature = turn.put(_apply_request(turn, blank, request))
    if creature.habitats:
        creature = ensure_stocked(turn, creature, Habitats(turn.campaign).regions(creature.habitats))
    turn.say("world", f"Creature {name_ref(creature)} added: {creature.rarity}")
    return creature


def edit_creature(
    turn: Turn, creature: str, request: CreatureRequest, habitats: Habitats | None = None
) -> Creature:
    """Edit a creature. A habitat that is added is stocked, and one that is dropped keeps its counts."""
    old = to_edit(turn, Creature, creature, request.on)
    new = _apply_request(turn, old, request)
    say_edit(turn, old, new)
    new = put_creature(turn, old, _keep_quarry(turn.campaign, old, new))
    if added := set(map(name_key, new.habitats)) - set(map(name_key, old.habitats)):
        new = ensure_stocked(turn, new, (habitats or Habitats(turn.campaign)).regions(added))
    return new


def edit_creatures(turn: Turn, creatures: Sequence[str], request: CreatureRequest) -> list[Creature]:
    """Make the same edit to several creatures."""
    request = request._replace(on=str(played_day(turn.world, request.on, "An edit")))
    habitats = Habitats(turn.campaign)
    edited = [edit_creature(turn, name, request, habitats) for name in creatures]
    if len(edited) > 1 and turn.changes:
        turn.say("world", f"{plural(len(edited), 'creature')} edited together")
    return edited


def _seasons(turn: Turn, texts: Iterable[str], kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Return the typed seasons, which must be the calendar's or among those `kept`."""
    names = (*kept, *(season.name for season in turn.campaign.almanac.calendar.seasons))
    known = {name: name for name in {name_key(name): name for name in names}.values()}
    seasons = clean_names(texts, "season")
    if seasons and not known:
        raise unknown_name("season", seasons[0], (), "This calendar has no seasons: leave it empty.")
    return tuple(dict.fromkeys(choose("season", season, known) for season in seasons))


def put_creature(turn: Turn, old: Creature, new: Creature) -> Creature:
    """Put an edited creature, warn of what a new rarity does, and return it with its range."""
    total = turn.world.total(old)
    turn.put(new, was=old)
    if new.rarity is not old.rarity:
        if new.rarity is Rarity.UNIQUE and total > 1:
            turn.warn(f"{new.name} is now unique, so its count falls from {total:,} to 1.")
        warn_of_hunts(turn, old, "rarity")
    return turn.world.require(Creature, new.id)


def _keep_quarry(campaign: Campaign, old: Creature, new: Creature) -> Creature:
    """Link a renamed boar or hart to its quarry, which it stood for by name until now."""
    quarry = NAMESAKES.get(name_key(old.name), 0)
    if not quarry or name_key(new.name) == name_key(old.name) or new.quarry:
        return new
    taken = any(creature.quarry == quarry for creature in campaign.all(Creature))
    return new if taken else replace(new, quarry=quarry)
