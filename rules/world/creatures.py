"""Adding and editing creatures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref
from rules.base.refusal import check_range
from rules.base.text import choose, clean_names, clean_note, name_key, one_line, plural, unknown_name
from rules.records.chase import NAMESAKES
from rules.records.scales import Rarity
from rules.records.world import Creature
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.facts import refolding
from rules.world.naming import given_or, new_name, say_edit, warn_of_hunts
from rules.world.populations import Habitats, settle


class CreatureRequest(NamedTuple):
    name: str | None = None
    rarity: str | None = None
    lair: bool | None = None
    wants: str | None = None
    seasons: Sequence[str] | None = None
    habitats: Sequence[str] | None = None
    notes: str | None = None
    quarry: int | None = None


def _filled(turn: Turn, old: Creature, request: CreatureRequest) -> Creature:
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
    )


def add_creature(turn: Turn, request: CreatureRequest) -> Creature:
    """A creature with habitats is stocked in the regions that they name."""
    blank = Creature(id=turn.campaign.next_id(Creature), name="", rarity=Rarity.COMMON)
    creature = turn.put(_filled(turn, blank, request))
    if creature.habitats:
        creature = settle(turn, creature, Habitats(turn.campaign).regions(creature.habitats))
    turn.say("world", f"Creature {name_ref(creature)} added: {creature.rarity}")
    return creature


def edit_creature(
    turn: Turn, creature: str, request: CreatureRequest, lands: Habitats | None = None
) -> Creature:
    """A habitat that is added is stocked. One that is dropped keeps its numbers."""
    old = turn.campaign.named(Creature, creature)
    new = _filled(turn, old, request)
    say_edit(turn, old, new)
    new = recount(turn, old, _keep_quarry(turn.campaign, old, new))
    if added := set(map(name_key, new.habitats)) - set(map(name_key, old.habitats)):
        new = settle(turn, new, (lands or Habitats(turn.campaign)).regions(added))
    return new


def edit_creatures(turn: Turn, creatures: Sequence[str], request: CreatureRequest) -> list[Creature]:
    lands = Habitats(turn.campaign)
    edited = [edit_creature(turn, name, request, lands) for name in creatures]
    if len(edited) > 1 and turn.changes:
        turn.say("world", f"{plural(len(edited), 'creature')} edited together")
    return edited


def _seasons(turn: Turn, texts: Iterable[str], kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Seasons of the calendar. Those of an earlier calendar may stay."""
    names = (*kept, *(season.name for season in turn.campaign.almanac.calendar.seasons))
    known = {name: name for name in {name_key(name): name for name in names}.values()}
    seasons = clean_names(texts, "season")
    if seasons and not known:
        raise unknown_name("season", seasons[0], (), "This calendar has no seasons: leave it empty.")
    return tuple(dict.fromkeys(choose("season", season, known) for season in seasons))


def recount(turn: Turn, old: Creature, new: Creature) -> Creature:
    """With a new rarity, untouched default counts become the new default, and other counts carry."""
    if new.rarity is old.rarity:
        return turn.put(new)
    campaign, total = turn.campaign, turn.campaign.total(old)
    homes = old.roams if old.rarity.worldwide else tuple(sorted(campaign.stocks(old.id)))
    new = replace(new, roams=homes if new.rarity.worldwide else ())
    with refolding(turn, [new.id], turn.today):
        turn.put(new)
    if new.rarity is Rarity.UNIQUE and total > 1:
        turn.warn(f"{new.name} is now unique, so its count falls from {total:,} to 1.")
    warn_of_hunts(turn, old, "rarity")
    return new


def _keep_quarry(campaign: Campaign, old: Creature, new: Creature) -> Creature:
    """The boar and the hart are the chase's quarries by name, so a new name needs a link."""
    quarry = NAMESAKES.get(name_key(old.name), 0)
    if not quarry or name_key(new.name) == name_key(old.name) or new.quarry:
        return new
    taken = any(creature.quarry == quarry for creature in campaign.all(Creature))
    return new if taken else replace(new, quarry=quarry)
