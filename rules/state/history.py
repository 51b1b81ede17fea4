"""Finding records by number, and reading earlier days and entries."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from typing import Any, TypeVar

from rules.base.record import Dated, Named, Numbered, Record, stored_tag
from rules.base.refusal import Refusal
from rules.derived.order import BEGINNING, FOREVER, end_of
from rules.records.chase import Chase, Hunter
from rules.state.campaign import Campaign, World
from rules.state.earlier import EarlierWorld
from rules.state.entries import Entry
from rules.state.turn import D, Past

K = TypeVar("K", bound=Numbered)


def entries_since(past: Past, day: int) -> Iterator[Entry]:
    """Yield the actions made since the world reached a day, newest first."""
    return takewhile(lambda entry: entry.day >= day, past())


def latest_versions(entries: Iterable[Entry], kind: type[K]) -> Iterator[K]:
    """Yield the last version of each record of a kind in these entries, which are newest first."""
    seen: set[Hashable] = set()
    for entry in entries:
        if entry.concerns(f"{stored_tag(kind)}:"):
            for change in reversed(entry.changes):
                if isinstance(change.after, kind) and change.after.id not in seen:
                    seen.add(change.after.id)
                    yield change.after


def find_by_id(campaign: Campaign, kind: type[K], number: int) -> K:
    """Return a record by its number, live or not, or refuse."""
    found: Any = campaign.now.get(kind, number)
    last, what = campaign.next_id(kind) - 1, kind.noun
    if found is None and issubclass(kind, Dated) and 0 < number <= last:
        found = campaign.index().get(kind, number)
    if not isinstance(found, kind):
        remedy = f"Give a number from 1 to {last}." if last else f"No {what} has been recorded yet."
        raise Refusal(f"There is no {what} {number}. {remedy}")
    return found


def require_not_struck(campaign: Campaign, kind: type[D], number: int) -> D:
    """Return a record by its number, or refuse if it is struck out."""
    found = find_by_id(campaign, kind, number)
    if found.retired:
        raise Refusal(f"{campaign.caption(found)} is struck out. Restore it first.")
    return found


def newest_records(campaign: Campaign, past: Past, kind: type[D]) -> Iterator[D]:
    """Yield the records of a kind, newest first. On an earlier day, each is as it stood then."""
    if campaign is campaign.now:
        return latest_versions(past(), kind)
    then = (
        record.on(campaign.day) for record in reversed(campaign.index().during(kind, -FOREVER, campaign.day))
    )
    return filter(None, then)


def as_of(campaign: Campaign, day: int) -> World:
    """Return the world at the end of a day, including whatever has been entered for it since."""
    now = campaign.now
    if day > now.day:
        raise Refusal(
            f"The world has not come to {campaign.almanac.dated(day)}: today is "
            f"{campaign.almanac.dated(now.day)}. Give today or an earlier day."
        )
    return now if day == now.day else EarlierWorld(now, end_of(day), play=False)


def has_been_played(campaign: Campaign, record: Record) -> bool:
    """Return whether a named thing took part in play before today.

    For other records, whether anything did.
    """
    index, last = campaign.index(), campaign.day - 1
    if isinstance(record, Hunter):
        return any(record.id in chase.hunters for chase in index.during(Chase, BEGINNING, last))
    hunts = index.outlines(BEGINNING, last)
    if isinstance(record, Named):
        return any(getattr(hunt, record.noun, 0) == record.id for hunt in hunts)
    return bool(hunts or index.chase_outlines(BEGINNING, last))
