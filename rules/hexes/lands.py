"""A hex's terrain and scenery, and how they follow from the GM's description, such as "forested hills"."""

import re
from enum import StrEnum
from functools import lru_cache


class Ground(StrEnum):
    """The five terrains, easiest first, and water."""

    CLEAR = "clear"
    ROUGH = "rough"
    HEAVY = "heavy"
    MOUNTAINOUS = "mountainous"
    EXTREME = "extreme"
    WATER = "water"


_LAND_TERRAINS = list(Ground)[:5]
_VOCABULARY = {
    "open": "clear plain grass grassland farm farmland field meadow steppe savanna savannah prairie pasture "
    "heath heathland countryside open cultivated grazing beach coast coastal shore tundra valley vale island "
    "lowland road highway grassy veldt glade clearing orchard",
    "scrub": "rough scrub scrubland shrubland bush brush brushland moor moorland waste wasteland badland "
    "broken barren rock rocky devastation lava underdark thicket chaparral",
    "wood": "forest forested wood wooded woodland tree fir taiga grove pine evergreen deciduous",
    "jungle": "jungle rainforest",
    "hill": "hill hilly foothill highland cliff canyon down mesa plateau crag ridge upland ravine gorge",
    "mountain": "mountain mountainous mtn mt peak volcano volcanic alpine",
    "marsh": "marsh marshy marshland wetland fen bog mire",
    "swamp": "swamp swampy swampland mangrove bayou",
    "desert": "desert sand sandy",
    "dune": "dune",
    "snow": "snow snowy snowcapped snowfield ice icy glacier glacial frozen arctic",
    "water": "water sea ocean lake bay gulf lagoon reef shoal kelp loch underwater fjord strait shallow",
    "heavy": "heavy",
    "extreme": "extreme",
}
_MEANINGS = {word: meaning for meaning, words in _VOCABULARY.items() for word in words.split()}
# The start or the end of a name such as Fenway or Thornwood.
_IN_COMPOUND = (
    r"^(fen|marsh|bog|swamp|moor|wood|forest|hill)[a-z]{3}"
    r"|[a-z]{3}(wood|forest|grove|marsh|fen|mire|bog|swamp|moor|hill|peak|mountain|field|meadow|waste)s?$"
)
_MULTIPLIERS = {
    "open": 1,
    **dict.fromkeys(("scrub", "wood", "jungle", "hill", "marsh", "desert", "snow"), 2),
    **dict.fromkeys(("swamp", "dune", "heavy"), 3),
    "mountain": 4,
    "extreme": 5,
}
# Text Mapper's hexes may have a colour and nothing else. "Flat" is Worldographer's word for no landform.
_COLOUR_WORDS = (
    ("blue green", Ground.ROUGH),
    ("blue", Ground.WATER),
    ("dark green", Ground.ROUGH),
    ("green", Ground.CLEAR),
    ("soil", Ground.CLEAR),
    ("dust", Ground.ROUGH),
    ("white", Ground.MOUNTAINOUS),
    ("grey", Ground.ROUGH),
    ("gray", Ground.ROUGH),
    ("flat", Ground.CLEAR),
)


def land_words(land: str) -> list[str]:
    """Return the words of a description, without Text Mapper's cliff0 to cliff5, which mark a side."""
    return re.findall(r"[^\W\d_]+", re.sub(r"\bcliffs?\d", "", land.casefold()))


@lru_cache(maxsize=4096)
def _meanings(land: str) -> frozenset[str]:
    stems = (
        stem for word in land_words(land) for stem in (word, word.removesuffix("s"), word.removesuffix("es"))
    )
    known = [stem for stem in stems if stem in _MEANINGS]
    if not known:
        known = [
            found[1] or found[2] for word in land_words(land) if (found := re.search(_IN_COMPOUND, word))
        ]
    return frozenset(_MEANINGS[stem] for stem in known)


def is_land_word(word: str) -> bool:
    """Return whether a lower-case word is, whole, one of those for a kind of land."""
    return not _MEANINGS.keys().isdisjoint((word, word.removesuffix("s"), word.removesuffix("es")))


def guess_ground(land: str, icy: bool = False) -> Ground | None:
    """Return the hardest terrain that a description mentions, or None if it mentions none.

    Woods or snow make hills and mountains one step harder.
    """
    meanings = _meanings(land)
    words = land_words(land)
    if not icy and (name := " ".join(words)) in set(Scenery):  # a name from our own legend
        return Scenery(name).ground
    if "water" in meanings:
        besides = _meanings(" ".join(word for word in words if word not in ("open", "coastal")))
        if words[0] in ("water", "underwater") or besides <= {"water", "heavy", "snow"}:
            return Ground.WATER
    if meanings != {"heavy"} and words[-1:] == ["heavy"]:  # Worldographer's "Forest Heavy" is thick forest
        meanings -= {"heavy"}
    multiplier = max((_MULTIPLIERS.get(meaning, 0) for meaning in meanings), default=0)
    if not multiplier:
        phrase = f" {' '.join(words)} "
        return next((ground for colour, ground in _COLOUR_WORDS if f" {colour} " in phrase), None)
    if icy or meanings & {"wood", "jungle", "snow"}:
        if "mountain" in meanings:
            multiplier = 5
        elif "hill" in meanings:
            multiplier = max(multiplier, 3)
    return _LAND_TERRAINS[multiplier - 1]


class Scenery(StrEnum):
    """How a hex is drawn. Each belongs to one terrain, so a legend can give its multiplier."""

    PLAINS = "plains"
    HILLS = "hills"
    FOREST = "forest"
    MARSH = "marsh"
    DESERT = "desert"
    BROKEN = "hard going"
    DEEP_WOODS = "deep woods"
    SWAMP = "swamp"
    DUNES = "dunes"
    MOUNTAINS = "mountains"
    PEAKS = "peaks"
    WATER = "water"

    @property
    def ground(self) -> Ground:
        """Return the terrain that this scenery belongs to."""
        return next(ground for ground, kinds in _SCENERY.items() if self in kinds.values())

    @property
    def cost(self) -> str:
        """Return the travel multiplier as a legend shows it, such as " ×2"."""
        return "" if self is Scenery.WATER else f" ×{_LAND_TERRAINS.index(self.ground) + 1}"


_SCENERY = {
    Ground.CLEAR: {"": Scenery.PLAINS},
    Ground.ROUGH: {"": Scenery.HILLS, "wood": Scenery.FOREST, "wet": Scenery.MARSH, "dry": Scenery.DESERT},
    Ground.HEAVY: {
        "": Scenery.BROKEN,
        "wood": Scenery.DEEP_WOODS,
        "wet": Scenery.SWAMP,
        "dry": Scenery.DUNES,
    },
    Ground.MOUNTAINOUS: {"": Scenery.MOUNTAINS},
    Ground.EXTREME: {"": Scenery.PEAKS},
    Ground.WATER: {"": Scenery.WATER},
}
_COVERS = {"wet": {"marsh", "swamp"}, "wood": {"wood", "jungle"}, "dry": {"desert", "dune"}}


@lru_cache(maxsize=4096)
def scenery(ground: Ground, land: str) -> Scenery:
    """Return how to draw a hex, given its terrain and its description."""
    kinds = _SCENERY[ground]
    cover = next((cover for cover, meanings in _COVERS.items() if meanings & _meanings(land)), "")
    return kinds.get(cover, kinds[""])
