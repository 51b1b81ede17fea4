"""Many counts in one action: those typed in a form, a new region's game, and an encounter's kills."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from rules.base.record import name_ref
from rules.base.refusal import Refusal
from rules.base.text import first_few, name_key, plural
from rules.records.world import Creature, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.world.populations import Habitats, ensure_stocked
from rules.world.takes import TakeRequest, change_count, record_take

_MOST_NAMED = 6


class TypedCount(NamedTuple):
    creature: str
    region: str
    text: str  # 8, +2 or -2


def change_counts(turn: Turn, counts: Iterable[TypedCount]) -> None:
    """Apply typed counts, and add them to the turn's journal line."""
    lines = [turn.text] if turn.text else []
    for creature, region, text in counts:
        change_count(turn, creature, text, [region])
        lines.append(turn.text)
    if len(lines) > _MOST_NAMED:
        lines = [*lines[:2], f"And {plural(len(lines) - 2, 'more count')}"]
    if len(lines) > 1:
        turn.say("world", ". ".join(lines))


def creatures_that_fit(world: World, region: Region) -> list[Creature]:
    """Return the creatures that could live in a region, and are not yet known there.

    One with no habitats goes by the biomes that it lives in.
    """
    habitats = Habitats(world)
    alike = {each.id for each in world.active(Region) if name_key(each.biome) == name_key(region.biome)}

    @cache
    def covers(habitat: str) -> bool:
        return region.id in habitats.regions([habitat])

    def fits(creature: Creature) -> bool:
        if creature.rarity.worldwide and world.stocks(creature.id) and not world.total(creature):
            return False
        if creature.habitats:
            return any(map(covers, creature.habitats))
        return not alike.isdisjoint(world.stocks(creature.id))

    return [each for each in world.active(Creature) if not world.stock(each, region.id) and fits(each)]


def game_text(creatures: list[Creature]) -> str:
    """Return the first few creatures' names as journal text."""
    return first_few(map(name_ref, creatures), _MOST_NAMED)


def stock_new_region(turn: Turn, region: Region) -> list[Creature]:
    """Give each creature that fits a region its usual count there, and add that to the journal line."""
    game = creatures_that_fit(turn.world, region)
    for creature in game:
        ensure_stocked(turn, creature, [region.id])
    if game:
        lead = f"{turn.text}. Stocked" if turn.text else f"{name_ref(region)} stocked"
        turn.say("world", f"{lead} with {game_text(game)}")
    return game


def stock_region(turn: Turn, name: str) -> list[Creature]:
    """Stock a region with the creatures that fit it, or refuse if there are none."""
    region = turn.campaign.named(Region, name)
    if game := stock_new_region(turn, region):
        return game
    raise Refusal(
        f"No other creature has a habitat that fits {region.name}. "
        f"Give one the habitat {region.biome}, or set its count there."
    )


def record_kills(turn: Turn, requests: Iterable[TakeRequest]) -> None:
    """Record the kills of one encounter, as one action."""
    lines = []
    for request in requests:
        record_take(turn, request)
        lines.append(turn.text)
    if len(lines) > 1:
        turn.say("world", ". ".join(lines))
