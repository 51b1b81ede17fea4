"""The fields of each kind of import, and the headers that GMs give them, likeliest first."""

import re
from functools import lru_cache

from rules.base.text import fold
from rules.encounters.dice import read_dice

_NOTES = "notes, description, desc, comments, remarks, details"
_WORDS = {
    "creatures": {
        "name": "name, creature, creature name, monster, monster name, beast, animal, species",
        "rarity": "rarity, rarity tier, frequency, tier",
        "habitats": "habitat, biome, environment, terrain, climate terrain, found in, location, where",
        "regions": "regions, lives in, roams",
        "count": "count, population, pop, number, quantity, qty, how many",
        "capacity": "capacity, max, maximum",
        "lair": "lair, has lair",
        "wants": "wants, bait, lure",
        "seasons": "seasons, active seasons",
        "quarry": "quarry",
        "notes": _NOTES,
    },
    "regions": {
        "name": "name, region, region name, province, place, location, area, zone, hex, full name, state",
        "biome": "biome, environment, habitat, ecosystem",
        "terrain": "terrain, terrain type, ground, going, landform",
        "river": "river, has river",
        "notes": _NOTES,
    },
    "encounters": {
        "roll": "roll, range, die roll, dice roll, die, d, %",
        "encounter": "encounter, result, monster, creature, event, name, text, entry, description",
        "number": "number, number appearing, no appearing, count, quantity, qty",
        "table": "table, biome, terrain, environment, habitat",
        "dice": "dice, formula",
        "weight": "weight",
        "roll-on": "roll on, subtable, then",
        "notes": "notes, comments, remarks, details, description",
    },
}


@lru_cache(maxsize=4096)
def _plain(header: str) -> str:
    """Without case, punctuation, a remark in brackets or a plural s."""
    words = " ".join(re.sub(r"\(.*?\)|[^\w%]|_", " ", fold(header[:100])).split())
    return words.removesuffix("s")


FIELDS = {
    kind: {field: [_plain(word) for word in words.split(", ")] for field, words in fields.items()}
    for kind, fields in _WORDS.items()
}
_KNOWN = {word for fields in FIELDS.values() for words in fields.values() for word in words}


def dice_in(header: str) -> str:
    """The dice that a header such as `2d6` or `Roll (d100)` names."""
    text = re.sub(r"roll|dice|result|[():]", "", fold(header[:100])).strip()
    return text if read_dice(text) else ""


def is_known(header: str) -> bool:
    return _plain(header) in _KNOWN or bool(dice_in(header))


def guess_columns(kind: str, header: list[str]) -> dict[str, int]:
    """Each field's column, from 0."""
    free = {place: _plain(text) for place, text in enumerate(header)}
    columns = {}
    if kind == "encounters" and (rolls := [place for place in free if dice_in(header[place])]):
        columns["roll"] = rolls[0]
        free = {place: text for place, text in free.items() if place not in rolls}
    for field, words in FIELDS[kind].items():
        place = next((place for word in words for place, text in free.items() if text == word), None)
        if place is not None and field not in columns:
            columns[field] = place
            del free[place]
    if "dice" in columns and "roll" not in columns:
        columns["roll"] = columns.pop("dice")
    return columns
