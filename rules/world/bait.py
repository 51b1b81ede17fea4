"""Bait, named by the creature that it is for or by what that creature wants."""

import re
from collections.abc import Iterable

from rules.base import limits
from rules.base.text import search_key, unknown_name
from rules.records.world import Creature
from rules.state.campaign import World

_FILLER = frozenset(("a", "an", "and", "any", "anything", "of", "or", "some", "the"))


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", search_key(text)) if word not in _FILLER}


def wanting(world: World, text: str) -> list[Creature]:
    """Return the creatures whose wants hold every word of the text."""
    words = _words(text[: limits.NOTE])
    return [creature for creature in world.active(Creature) if words and words <= _words(creature.wants)]


def lured_by(world: World, texts: Iterable[str]) -> tuple[int, ...]:
    """Return the creatures that these baits are for. A creature's name wins over what another wants."""
    found: set[int] = set()
    for text in filter(str.strip, texts):
        if world.find(Creature, text) or world.lookup(Creature, text):
            found.add(world.id_of(Creature, text))
        elif creatures := wanting(world, text):
            found.update(creature.id for creature in creatures)
        else:
            known = (name for each in world.active(Creature) for name in (each.name, each.wants) if name)
            raise unknown_name("creature or bait", text, known, "Name a creature, or what one wants.")
    return tuple(sorted(found))
