"""The rarity and terrain tables."""

from enum import StrEnum

from rules.base.text import choose

RIVER_MILES = 5  # what crossing a river adds


class Rarity(StrEnum):
    COMMON = "common"
    UNCOMMON = "uncommon"
    RARE = "rare"
    LEGENDARY = "legendary"
    UNIQUE = "unique"

    @classmethod
    def parse(cls, text: str) -> "Rarity":
        return choose("rarity", text, {rarity.value: rarity for rarity in cls})

    @property
    def worldwide(self) -> bool:
        """Return whether there is one count for the whole world, and not one for each region."""
        return self in (Rarity.LEGENDARY, Rarity.UNIQUE)

    @property
    def default_count(self) -> int:
        return _NUMBERS[self][0]

    @property
    def usual_numbers(self) -> range:
        _, low, high = _NUMBERS[self]
        return range(low, high + 1)


# Default count, then the lowest and highest count that passes without a warning.
_NUMBERS = {
    Rarity.COMMON: (120, 24, 999),
    Rarity.UNCOMMON: (8, 3, 12),
    Rarity.RARE: (4, 1, 6),
    Rarity.LEGENDARY: (4, 2, 6),
    Rarity.UNIQUE: (1, 1, 1),
}


class Terrain(StrEnum):
    CLEAR = "clear"
    ROUGH = "rough"
    HEAVY = "heavy"
    MOUNTAINOUS = "mountainous"
    EXTREME = "extreme"

    @classmethod
    def parse(cls, text: str) -> "Terrain":
        words = {terrain.value: terrain for terrain in cls}
        for terrain, lands in LANDS.items():
            for land in lands:
                words[land] = words[land[:-1] if land.endswith("s") else f"{land}s"] = terrain
        return choose("terrain", text, words, shown=list(cls))

    @property
    def multiplier(self) -> int:
        return list(Terrain).index(self) + 1


LANDS = {
    Terrain.CLEAR: ("road", "highway", "plains", "grassland", "farmland"),
    Terrain.ROUGH: ("hills", "desert", "marsh", "forest"),
    Terrain.HEAVY: ("dunes", "forested hills", "snowy hills", "swamp"),
    Terrain.MOUNTAINOUS: ("mountain",),
    Terrain.EXTREME: ("forested mountain", "snowy mountain"),
}
