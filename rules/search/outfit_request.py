"""The GM's overrides for what a party brings to a hunt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.records.search import Outfit
from rules.search.modifiers import read_extras
from rules.world.naming import given_or

_ITEM = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[,;]|$)|([^,;]+(?:,[^,;0-9]+(?=[,;]|$))*)')


class OutfitRequest(NamedTuple):
    fact: bool | None = None
    harpy: bool | None = None
    local: bool | None = None
    bait: bool | None = None
    size: int | None = None
    days: int | None = None
    extras: Sequence[str] | None = None
    cleared: Sequence[str] = ()  # the fields that go back to following the party and the rules

    def outfit(self, old: Outfit | None = None) -> Outfit:
        """Return the old outfit with these overrides set."""
        old = replace(old or Outfit(), **dict.fromkeys(self.cleared))
        return Outfit(
            fact=given_or(self.fact, old.fact),
            harpy=given_or(self.harpy, old.harpy),
            local=given_or(self.local, old.local),
            bait=given_or(self.bait, old.bait),
            size=given_or(self.size, old.size),
            days=given_or(self.days, old.days),
            extras=old.extras if self.extras is None else read_extras(self.extras),
        )


def split_extras(line: str) -> list[str]:
    """Split a line into modifiers. A comma with no number after it, or inside quotes, is part of a label."""
    return [quoted.replace('""', '"') or bare for quoted, bare in _ITEM.findall(line)]
