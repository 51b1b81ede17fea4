"""Finding a record by its name, however the GM types it."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.base import limits
from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.base.text import ambiguous_name, closest_names, name_key, search_key

N = TypeVar("N", bound=Named)

_NUMBERED = r"(.+?) ?#([0-9]{1,9})"


class NameIndex(Generic[N]):
    """The records of one kind, indexed by `search_key`.

    Several may share a key: Ryu and Ryū, or names that look the same in an old campaign.
    """

    def __init__(self, records: Iterable[N] = ()) -> None:
        self._by_key: dict[str, tuple[N, ...]] = {}
        for record in records:
            key = search_key(record.name)
            self._by_key[key] = (*self._by_key.get(key, ()), record)

    def copy(self) -> "NameIndex[N]":
        """Return an index that can be changed without changing this one."""
        copied: NameIndex[N] = NameIndex()
        copied._by_key = dict(self._by_key)
        return copied

    def add(self, record: N) -> None:
        """Add a record, or replace its earlier version under the same name."""
        key = search_key(record.name)
        self._by_key[key] = (*self._others(key, record), record)

    def drop(self, record: N) -> None:
        """Remove a record."""
        key = search_key(record.name)
        self._by_key[key] = self._others(key, record)

    def _others(self, key: str, record: N) -> tuple[N, ...]:
        return tuple(other for other in self._by_key.get(key, ()) if other.id != record.id)

    def _closest(self, text: str) -> list[N]:
        near = self._by_key.get(search_key(text), ())
        if len(near) < 2:
            return list(near)
        names = closest_names(text, (record.name for record in near))
        return sorted((record for record in near if record.name in names), key=lambda record: record.id)

    def same(self, text: str) -> N | None:
        """Return the record with this name, or one that looks the same. Accents must match."""
        for record in self._closest(text):
            if record.name == text or name_key(record.name) == name_key(text):
                return record
        return None

    def lookup(self, text: str, retired: bool = False) -> list[N]:
        """Return the records that the text may mean. `boar #7` picks one of two that look the same.

        Unless `retired` is set, retired records are returned only if no other matches.
        """
        text = text[: 4 * limits.NAME]
        found = self._closest(text)
        if not found and (numbered := re.fullmatch(_NUMBERED, search_key(text))):
            return [record for record in self._by_key.get(numbered[1], ()) if record.id == int(numbered[2])]
        return [record for record in found if retired or not record.retired] or found


def ambiguous_record(text: str, records: list[N]) -> Refusal:
    """Return the refusal for text that matches several records, with a way to type each."""
    names = [record.name for record in records]
    if len(set(map(name_key, names))) < len(names):
        names = [f"{record.name} #{record.id}" for record in records]
    return ambiguous_name(records[0].noun, text, names)
