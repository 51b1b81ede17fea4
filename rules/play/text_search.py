"""Finding things by name, and text in the GM's notes and the journal.

Every live record is covered without being listed here: by its name, and by the text that may hold links.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.fuzzy import Match, Query, words_of
from rules.base.record import Named
from rules.base.text import one_line, search_key
from rules.map.atlas import Atlas, Spot
from rules.records.doubts import Doubt
from rules.records.kinds import KINDS
from rules.records.map import HexMap, Site
from rules.records.world import Note
from rules.state.campaign import Campaign, World
from rules.state.entries import Entry
from rules.story.links import text_fields, text_of

_IN_THE_JOURNAL = (Note, Doubt)  # their text is found there
_EXCERPT, _BEFORE_MATCH = 160, 24  # characters


class Found(NamedTuple):
    subject: object  # a record, a hex or a journal entry
    kind: str
    name: str
    text: str  # the GM's text that goes with it, in full
    match: Match | None = None  # of the name. None if only the text matched


def _searchable(world: World) -> Iterator[Found]:
    for kind in KINDS.values():
        if kind in _IN_THE_JOURNAL or not (text_fields(kind) or issubclass(kind, Named)):
            continue
        atlas = Atlas(world) if kind is Site and world.get(HexMap) else None
        for record in world.all(kind):
            text = text_of(record)
            if isinstance(record, Named):
                yield Found(record, kind.noun, record.name, text)
            elif isinstance(record, Site):
                if atlas and (record.name or text):
                    yield Found(Spot(record.hex), "hex", record.name or atlas.label(record.hex), text)
            elif text and not getattr(record, "retired", False):
                yield Found(record, kind.noun, "", text)


class SearchIndex:
    """The names and texts of a campaign as it stands, ready to be searched at every key."""

    def __init__(self, world: World) -> None:
        self._items = [(item, words_of(item.name), search_key(item.text)) for item in _searchable(world)]

    def find(self, query: Query, most: int | None = None) -> list[Found]:
        """Return matches, best first: names, then texts, then names that are only alike."""
        ranked: list[tuple[float, bool, int, str, int, Match | None]] = []
        for place, (item, name, text) in enumerate(self._items):
            match = query.match(name)
            if (match is None or match > Match.INSIDE) and query.found_in(text):
                ranked.append((rank(None), False, len(name), name, place, None))
            elif match is not None:
                retired = getattr(item.subject, "retired", False)
                ranked.append((rank(match), retired, len(name), name, place, match))
        return [self._items[place][0]._replace(match=match) for *_, place, match in sorted(ranked)[:most]]


def rank(match: Match | None) -> float:
    """Return a result's place in the order. A match in the text comes between sure and fuzzy names."""
    return Match.INSIDE + 0.5 if match is None else match


def found_in_journal(campaign: Campaign, entry: Entry) -> Found:
    kind = "note" if entry.kind.endswith("note") else "journal"
    return Found(entry, kind, campaign.almanac.short(entry.dated), campaign.render(entry.text))


def excerpt(text: str, query: Query) -> str:
    """Return one line of the text, starting shortly before the first word that matches."""
    words = text.split()
    wanted = query.words[0] if query.words else ""
    first = next((place for place, word in enumerate(words) if wanted in search_key(word)), 0)
    start = first
    while start and len(" ".join(words[start - 1 : first])) <= _BEFORE_MATCH:
        start -= 1
    line = one_line(" ".join(words[start : start + _EXCERPT]))
    if len(line) > _EXCERPT:
        line = f"{line[:_EXCERPT]}…"
    return f"…{line}" if start else line
