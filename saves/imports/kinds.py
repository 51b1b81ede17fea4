"""Everything that can be imported."""

from saves.imports import creatures, encounters, hunters, regions, topics
from saves.imports.rolls import dice_in

KINDS = {x.name: x for x in (creatures.KIND, regions.KIND, encounters.KIND, hunters.KIND, topics.KIND)}


def is_known(header: str) -> bool:
    """Return whether any kind has a field with this header."""
    return any(kind.headers.knows(header) for kind in KINDS.values()) or bool(dice_in(header))
