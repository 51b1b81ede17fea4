"""Comparing a journal of format 1 with its cache. It has no checksums, and its backups may be gone."""

from collections import Counter
from typing import Any

import msgspec

from rules.base.refusal import Refusal
from saves.store.checkpoint import read_cache
from saves.store.journal import Journal


class _Cache(msgspec.Struct):
    format: int
    number: int
    records: list[dict[Any, Any]]


def _canonical(record: object) -> bytes:
    """Return the same bytes for a record from JSON and from MessagePack, whose keys may be numbers."""
    return msgspec.json.encode(msgspec.json.decode(msgspec.json.encode(record)), order="sorted")


def require_cache_agrees(journal: Journal) -> None:
    """Refuse if release 1's cache holds a record that the journal does not give."""
    path = journal.folder / "checkpoint.cache"
    cache = read_cache(path, _Cache)
    if cache is None or cache.format != 1 or cache.number > journal.head.number:
        return
    held: Counter[bytes] = Counter()
    for number in range(1, cache.number + 1):
        journal.changes(journal.entry(number))  # names the file if they are garbled
        for change in msgspec.json.decode(journal.line(number))["changes"]:
            held[_canonical(change.get("before"))] -= 1
            held[_canonical(change.get("after"))] += 1
    for record in cache.records:
        if held[_canonical(record)] < 1:
            what = f"{record['is']} “{record['name']}”" if "name" in record else f"{record['is']} records"
            raise Refusal(
                f"The journal in {journal.folder} was altered: it differs from what release 1 last read, in "
                f"the {what}. Nothing was changed. Run “gamewarden recover”, or put back an unaltered copy. "
                f"To accept the journal as it is, delete {path}."
            )
