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
    """Adds to whatever the turn has done and said so far."""
    lines = [turn.text] if turn.text else []
    for creature, region, text in counts:
        change_count(turn, creature, text, [region])
        lines.append(turn.text)
    if len(lines) > _MOST_NAMED:
        lines = [*lines[:2], f"And {plural(len(lines) - 2, 'more count')}"]
    if len(lines) > 1:
        turn.say("world", ". ".join(lines))


def creatures_that_fit(world: World, region: Region) -> list[Creature]:
    """Those not yet known there whose habitats take it in. One with no habitats goes by where it lives."""
    lands = Habitats(world)
    alike = {each.id for each in world.active(Region) if name_key(each.biome) == name_key(region.biome)}

    @cache
    def covers(habitat: str) -> bool:
        return region.id in lands.regions([habitat])

    def fits(creature: Creature) -> bool:
        if creature.rarity.worldwide and world.stocks(creature.id) and not world.total(creature):
            return False
        if creature.habitats:
            return any(map(covers, creature.habitats))
        return not alike.isdisjoint(world.stocks(creature.id))

    return [each for each in world.active(Creature) if not world.stock(each, region.id) and fits(each)]


def game_text(creatures: list[Creature]) -> str:
    """As journal text."""
    return first_few(map(name_ref, creatures), _MOST_NAMED)


def stock_new_region(turn: Turn, region: Region) -> list[Creature]:
    """Gives each creature that fits its usual number, and adds to what the turn has said."""
    game = creatures_that_fit(turn.world, region)
    for creature in game:
        ensure_stocked(turn, creature, [region.id])
    if game:
        lead = f"{turn.text}. Stocked" if turn.text else f"{name_ref(region)} stocked"
        turn.say("world", f"{lead} with {game_text(game)}")
    return game


def stock_region(turn: Turn, name: str) -> list[Creature]:
    region = turn.campaign.named(Region, name)
    if game := stock_new_region(turn, region):
        return game
    raise Refusal(
        f"No other creature has a habitat that fits {region.name}. "
        f"Give one the habitat {region.biome}, or set its count there."
    )


def record_kills(turn: Turn, requests: Iterable[TakeRequest]) -> None:
    """Those of one encounter."""
    lines = []
    for request in requests:
        record_take(turn, request)
        lines.append(turn.text)
    if len(lines) > 1:
        turn.say("world", ". ".join(lines))
