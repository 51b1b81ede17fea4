"""Reading the past out of the journal."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from rules.base.record import Named, Numbered, stored_tag, tag
from rules.base.refusal import Refusal
from rules.records.scales import Rarity
from rules.records.world import Clock, Creature, Raid, Region, Stock
from rules.state.campaign import Campaign
from rules.state.entries import Change, Entry
from rules.state.turn import Past

K = TypeVar("K", bound=Numbered)


def since(past: Past, day: int) -> Iterator[Entry]:
    """The actions that ended on the day or later, newest first."""
    return takewhile(lambda entry: entry.day >= day, past())


def latest(entries: Iterable[Entry], kind: type[K], about: str = "") -> Iterator[K]:
    """The last version of each hunt, chase or note that the entries hold. Give them newest first."""
    seen: set[Hashable] = set()
    for entry in entries:
        if entry.concerns(f"{stored_tag(kind)}:") and (not about or entry.concerns(about)):
            for change in reversed(entry.changes):
                if isinstance(change.after, kind) and change.after.id not in seen:
                    seen.add(change.after.id)
                    yield change.after


def recall(campaign: Campaign, past: Past, kind: type[K], number: int) -> K:
    """A record by its number, however long ago it ended."""
    found, last, what = campaign.get(kind, number), campaign.next_id(kind) - 1, kind.noun
    if found is None and 0 < number <= last:
        found = next((each for each in latest(past(), kind, tag(kind, number)) if each.id == number), None)
    if found is None:
        remedy = f"Give a number from 1 to {last}." if last else f"No {what} has been recorded yet."
        raise Refusal(f"There is no {what} {number}. {remedy}")
    return found


def story(past: Past, about: str = "", search: str = "", campaign: Campaign | None = None) -> Iterator[Entry]:
    """The journal, newest first. An edited note appears once, as it now reads."""
    notes: set[str] = set()
    words = search.casefold().split()
    for entry in past():
        if entry.kind.endswith("note"):
            if entry.about in notes:
                continue
            notes.add(entry.about)
        if about and not entry.concerns(about):
            continue
        if words and campaign:
            text = campaign.tell(entry.text).casefold()
            if not all(word in text for word in words):
                continue
        yield entry


def as_of(campaign: Campaign, past: Past, day: int) -> Campaign:
    """The world at the end of a day, under today's names. Late records count from the day they speak of."""
    if day > campaign.day:
        raise Refusal(f"Day {day} has not come: today is day {campaign.day}. Give today or an earlier day.")
    then = campaign.copy()
    raided = {raid.region for raid in campaign.all(Raid) if raid.day <= day}
    for entry in since(past, max(day, 0) + 1):
        for change in reversed(entry.changes):
            if change.day <= max(day, 0):
                continue
            record = change.after or change.before
            if isinstance(record, Stock):
                _rewind_stock(then, change, record)
            elif isinstance(record, Region) and change.before is None and record.id in raided:
                continue
            elif record and record.rewound:
                before = change.before
                if isinstance(before, Named):
                    before = replace(before, name=campaign.the(type(before), before.id).name)
                then.apply(Change(day, then.get(type(record), record.key), before))
    then.hold(Clock(day))
    return then


def _rewind_stock(then: Campaign, change: Change, record: Stock) -> None:
    now, before = then.get(Stock, record.key), change.before
    if now and isinstance(before, Stock) and isinstance(change.after, Stock):
        # A kill recorded late stays in the count, so only this change's own difference is taken back.
        count = max(0, before.count + now.count - change.after.count)
        unique = then.the(Creature, record.creature).rarity is Rarity.UNIQUE
        before = replace(before, count=min(count, max(before.count, 1)) if unique else count)
    then.apply(Change(change.day, now, before))


def numbers(past: Past, creature: int) -> list[tuple[int, int]]:
    """A creature's world total at the end of each day on which it changed, oldest first."""
    steps: Counter[int] = Counter()
    about = tag(Stock, creature)
    for entry in past():
        if entry.concerns(about):
            for change in entry.changes:
                for stock, sign in ((change.before, -1), (change.after, 1)):
                    if isinstance(stock, Stock) and stock.creature == creature:
                        steps[change.day] += sign * stock.count
    total = 0
    return [(day, max(total := total + steps[day], 0)) for day in sorted(steps)]
