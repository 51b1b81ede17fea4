"""The weapon and arrow tables."""

import re
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import choose, name_key, search_key


class Weapon(NamedTuple):
    name: str
    skill: str
    damage: tuple[int, int] = (0, 0)
    thrown: tuple[int, int] | None = None  # its damage when thrown, where that differs
    strength: int = 0  # for a bow

    @property
    def is_bow(self) -> bool:
        """Return whether it shoots arrows."""
        return self.skill == "kyujutsu"

    @property
    def is_falcon(self) -> bool:
        """Return whether it is a hunting bird."""
        return self.skill == "animal-handling"

    def trait(self, thrown: bool) -> str:
        """Return the trait that an attack with it rolls."""
        if self.is_falcon:
            return "awareness"
        if self.is_bow or (thrown and self.skill == "knives"):
            return "reflexes"
        return "agility"


WEAPONS = {
    weapon.name: weapon
    for weapon in (
        Weapon("yumi", "kyujutsu", strength=3),
        Weapon("han-kyu", "kyujutsu", strength=1),
        Weapon("dai-kyu", "kyujutsu", strength=4),
        Weapon("yari", "spears", (2, 2), thrown=(1, 2)),
        Weapon("nage-yari", "spears", (1, 2)),
        Weapon("mai chong", "spears", (0, 3)),
        Weapon("kumade", "spears", (1, 1)),
        Weapon("tanto", "knives", (1, 1)),
        Weapon("aiguchi", "knives", (1, 1)),
        Weapon("sai", "knives", (1, 1)),
        Weapon("jitte", "knives", (1, 1)),
        Weapon("kama", "knives", (0, 2)),
        Weapon("falcon", "animal-handling"),
    )
}
ARROWS = {
    "willow leaf": (2, 2),
    "flesh cutter": (2, 3),
    "armour piercing": (1, 1),
    "rope cutter": (1, 1),
    "humming bulb": (0, 1),
}
_PLAIN_WORDS = {
    "bow": "yumi",
    "spear": "yari",
    "spears": "yari",
    "knife": "tanto",
    "knives": "tanto",
    "dagger": "tanto",
    "falconry": "falcon",
    "hawk": "falcon",
    "daikyu": "dai-kyu",
    "hankyu": "han-kyu",
}
_SWORDS = (
    "sword",
    "katana",
    "wakizashi",
    "daisho",
    "dachi",
    "tachi",
    "ninja-to",
    "ninjato",
    "scimitar",
    "parangu",
    "kenjutsu",
)
_OTHER_GEAR = re.compile(
    r"tetsubo|ono|masakari|dai.?tsuchi|naginata|nagamaki|bisento|sasumata|sodegarami|bo|jo|tonfa|nunchaku"
    r"|tessen|war.?fan|kusarigama|shuriken|unarmed|(?:.* )?arrows?"
)


def _is_sword(text: str) -> bool:
    return any(sword in search_key(text) for sword in _SWORDS)


def is_non_hunting_gear(text: str) -> bool:
    """Return whether this is a sword or other gear that a character sheet lists and no chase uses."""
    return _is_sword(text) or bool(_OTHER_GEAR.fullmatch(search_key(text)))


def split_weapon_list(text: str) -> list[str]:
    """Return the items of a list such as "yumi, yari and tanto"."""
    items = (item.strip() for item in re.split(r"(?i)[,;/|&+\n]|\band\b", text))
    return [item for item in items if name_key(item) not in ("", "none")]


def weapon_named(text: str) -> Weapon:
    """Return the weapon with this name, or with a plain name such as "bow". Refuse a sword."""
    if text in WEAPONS:
        return WEAPONS[text]
    if _is_sword(text):
        raise Refusal("A sword is not used on game. Strike with a bow, a spear, a knife or a falcon.")
    return choose("weapon", _PLAIN_WORDS.get(search_key(text), text), WEAPONS)


def arrow_named(text: str) -> str:
    """Return the key in `ARROWS` for a typed arrow."""
    return choose("arrow", name_key(text).replace("armor", "armour"), {name: name for name in ARROWS})
