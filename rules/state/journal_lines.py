"""The journal as it is read: each note once, and a mark on every line that was corrected since."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from rules.base.record import Numbered, name_ref, stored_tag, tag
from rules.base.text import search_key
from rules.records.kinds import KINDS, NAMED
from rules.records.world import Note
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from rules.state.turn import Past

_MOST_SPELLINGS = 50
_NOTE = f"{stored_tag(Note)}:"
_CORRECTABLE = tuple(f"{name}:" for name, kind in KINDS.items() if "claims" in vars(kind) or kind is Note)


def journal_lines(
    campaign: Campaign, past: Past, about: str = "", search: str = "", stop: Callable[[], bool] | None = None
) -> Iterator[Entry]:
    """Yield the journal's lines, newest first. For a campaign on an earlier day, only those up to that day.

    `about` is a tag that they must have, and `search` holds words that they must contain. Once `stop`
    returns true, the reading ends early.
    """
    words = search_key(search).split()
    if campaign is not campaign.now:
        lines = _until(past, campaign.day)
    elif words:
        lines = _candidates(campaign, past, words, stop)
    else:
        lines = _newest_first(past)
    for entry, corrections in lines:
        if stop and stop():
            return
        if about and not entry.concerns(about):
            continue
        if (
            corrections
            and entry.kind.endswith("note")
            and any(each.startswith(_NOTE) for each in corrections)
        ):
            continue
        if words and not _holds_all(campaign, entry, words):
            continue
        if mark := corrections and _mark(entry, corrections):
            entry = replace(entry, text=f"({mark}) {entry.text}")
        yield entry


def _holds_all(campaign: Campaign, entry: Entry, words: list[str]) -> bool:
    text = search_key(campaign.render(entry.text))
    return all(word in text for word in words)


def _spellings(campaign: Campaign, word: str) -> list[str]:
    """Return strings of which stored text must hold one, if the word is to be in it once it is rendered."""
    probe = max(re.findall(r"\w+", word), key=len, default="")
    things = (thing for kind in NAMED.values() for thing in campaign.all(kind))
    found = [probe, *(name_ref(thing) for thing in things if probe in search_key(thing.name))]
    if not probe.isalpha() or probe in search_key(repr(campaign.almanac.calendar)):
        found.append("{day:")
    return found if len(found) <= _MOST_SPELLINGS else [probe, "{"]


def _candidates(
    campaign: Campaign, past: Past, words: list[str], stop: Callable[[], bool] | None
) -> Iterator[tuple[Entry, dict[str, Entry]]]:
    """Yield what `_newest_first` does, for the actions that hold the words. The rest are not rendered."""
    spellings = [_spellings(campaign, word) for word in sorted(words, key=len, reverse=True)[:4]]
    first, *others = (re.compile("|".join(map(re.escape, each))).search for each in spellings)
    last: dict[str, int] = {}
    for entry in (past.skim or past.actions)():
        if stop and stop():
            return
        text = entry.text.lower() if entry.text.isascii() else search_key(entry.text)
        if first(text) and all(each(text) for each in others) and _holds_all(campaign, entry, words):
            corrections = {each: past.entry(last[each]) for each in entry.about.split() if each in last}
            yield past.entry(entry.number), corrections
        if entry.corrects:
            for each in _tags(entry):
                last.setdefault(each, entry.number)


def last_lines(entries: Iterable[Entry], count: int) -> list[Entry]:
    """Return the last `count` entries by the world's days, oldest first. It reads no more than it needs."""
    from heapq import heappush, heappushpop

    kept: list[tuple[int, int, Entry]] = []
    for entry in entries:
        if len(kept) < count:
            heappush(kept, (entry.dated, entry.number, entry))
        elif entry.day <= kept[0][0]:
            break  # no older entry speaks of a later day than the world had reached
        else:
            heappushpop(kept, (entry.dated, entry.number, entry))
    return [entry for _, _, entry in sorted(kept)]


def _tags(entry: Entry) -> list[str]:
    return [each for each in entry.about.split() if each.startswith(_CORRECTABLE)]


def _newest_first(past: Past) -> Iterator[tuple[Entry, dict[str, Entry]]]:
    """Yield each action, with the last later correction of each record that it is about."""
    last: dict[str, Entry] = {}
    for entry in past():
        yield entry, {each: last[each] for each in entry.about.split() if each in last}
        if entry.corrects:
            for each in _tags(entry):
                last.setdefault(each, entry)


def _until(past: Past, day: int) -> Iterator[tuple[Entry, dict[str, Entry]]]:
    index = past.index()
    for number in index.entries_until(day):
        entry = past.entry(number)
        later = {each: index.last_correction(each) for each in _tags(entry)}
        yield entry, {each: past.entry(last) for each, last in later.items() if last > number}


def _mark(entry: Entry, corrections: dict[str, Entry]) -> str:
    now = {
        tag(type(change.after), change.after.id): change.after
        for correction in corrections.values()
        for change in correction.changes
        if isinstance(change.after, Numbered)
    }
    marks: dict[str, str] = {}
    for change in entry.changes:
        if not isinstance(change.after, Numbered):
            continue
        earlier, claims = change.before.claims() if change.before else {}, change.after.claims()
        told = [part for part in claims if claims[part] != earlier.get(part)]
        name = tag(type(change.after), change.after.id)
        if not told:
            continue
        marks.setdefault(name, "")
        if name in corrections and name in now:
            standing = now[name].claims()
            if getattr(now[name], "retired", False):
                marks[name] = "struck out"
            elif any(standing.get(part) != claims.get(part) for part in (*told, "what")):
                marks[name] = "amended"
    if set(marks.values()) == {"struck out"}:
        return "struck out"
    return "amended" if any(marks.values()) else ""
