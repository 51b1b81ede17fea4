"""Finding the bestiary's creatures in an encounter's text, and how many there are of each."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.base.text import NUMBER_WORDS, search_key
from rules.records.search import Hunt
from rules.records.world import Creature, Note
from rules.state.campaign import Campaign, World
from rules.state.entries import Change

_WORD = re.compile(r"[0-9]+(?:,[0-9]{3})*(?![^\W_])|[^\W_]+|[^\w\s'-]")
_NUMBERS = {word: n for n, word in enumerate(NUMBER_WORDS, 1)} | {"pair": 2, "dozen": 12}
_PLURALS = (
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("en", ""),
    ("i", "us"),
    ("ae", "a"),
    ("ice", "ouse"),
    ("eese", "oose"),
)
_ADJECTIVES = 2  # how many words may come between a number and its creature
_JOINING_WORDS = ("and", "or", "with", "on", "in", "by", "near", "from")


class CreatureCount(NamedTuple):
    creature: Creature
    number: int


class RolledEncounter(NamedTuple):
    """An encounter as it was rolled. The party and the region are ids, or 0 if unknown."""

    text: str
    party: int
    region: int
    day: int


def _words(text: str) -> list[str]:
    return _WORD.findall(search_key(text))


def _singulars(words: list[str]) -> Iterator[tuple[str, ...]]:
    for plural, singular in _PLURALS:
        if words[-1].endswith(plural):
            yield (*words[:-1], words[-1].removesuffix(plural) + singular)


def _number(word: str) -> int | None:
    digits = word.replace(",", "")
    if digits.isdecimal():
        return min(int(digits[:12]), limits.COUNT)
    return _NUMBERS.get(word)


def _how_many(before: list[str], after: list[str]) -> int:
    """Return the number in "5 grey wolves", "wolves (5)" or "wolves, 5". With no number it is 1."""
    for word in reversed(before[-_ADJECTIVES - 1 :]):
        if (number := _number(word)) is not None:
            return number
        if not word.isalpha() or word in _JOINING_WORDS:
            break
    mark, word, following = [*after, "", "", ""][:3]
    if (
        mark in ("(", ",", ":", "x", "×")
        and not following.isalpha()
        and (number := _number(word)) is not None
    ):
        return number
    return 1


class CreatureNames:
    """Finds creatures in text as whole words, in the plural, in the possessive and under a former name."""

    def __init__(self, campaign: Campaign, retired: bool = False) -> None:
        creatures = {each.id: each for each in campaign.all(Creature) if retired or not each.retired}
        names = [
            *campaign.index().former_names(Creature),
            *((each.name, each.id) for each in creatures.values()),  # last, so that a present name wins
        ]
        self._known = {
            tuple(_words(name)): creatures[number] for name, number in names if number in creatures
        }
        self._longest = max(map(len, self._known), default=0)

    def find(self, text: str) -> list[CreatureCount]:
        """Return the creatures that the text names, in order. The longest name wins, as "dire wolf" does."""
        known, words = self._known, _words(text)
        found: dict[Creature, int] = {}
        place = used = 0
        while place < len(words):
            for end in range(min(place + self._longest, len(words)), place, -1):
                creature = next((known[name] for name in _singulars(words[place:end]) if name in known), None)
                if creature:
                    found.setdefault(creature, _how_many(words[used:place], words[end : end + 3]))
                    used = end
                    break
            place = max(place + 1, used)
        return [CreatureCount(creature, number) for creature, number in found.items()]


def creatures_named(campaign: Campaign, text: str) -> list[CreatureCount]:
    """Return the creatures in play that the text names, in order."""
    return CreatureNames(campaign).find(text)


def encounters_in(changes: Iterable[Change]) -> list[RolledEncounter]:
    """Return the encounters that an action rolled: after a fumble, on a journey, or for a party."""
    found = []
    for change in changes:
        old, new = change.before, change.after
        if isinstance(new, Note) and new.table and old is None:
            found.append(RolledEncounter(new.text, new.parties[0] if new.parties else 0, new.region, new.day))
        elif isinstance(new, Hunt) and new.saves and (text := new.saves[-1].encounter):
            known = isinstance(old, Hunt) and any(save.encounter for save in old.saves)
            if not known:
                found.append(RolledEncounter(text, new.party, new.region, new.saves[-1].day))
    return found


def killable_creatures(world: World, encounter: RolledEncounter) -> list[CreatureCount]:
    """Return the creatures named that have a population to lower: in the region if known, or anywhere."""

    def counted(creature: Creature) -> bool:
        return bool(world.alive(creature, encounter.region) if encounter.region else world.total(creature))

    return [each for each in creatures_named(world, encounter.text) if counted(each.creature)]
