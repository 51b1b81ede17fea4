"""Choosing deeds: those of some days, of an evening, or the latest about a thing."""

from collections.abc import Callable, Collection, Iterable, Iterator

from rules.base.record import Dated, Record
from rules.derived.order import BEGINNING
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Note
from rules.state.campaign import World
from rules.story.deeds import DEEDS, Deed, forage_key, join_forages
from rules.world.evenings import EveningSpan, evening_spans

_EVENINGS_BACK = 5  # that are looked through for one in which something happened


def _deeds_of(world: World, record: Dated) -> list[Deed]:
    """Return a record's deeds as they stood on the world's day."""
    then = record if world is world.now else record.on(world.day)
    return [deed for deed in DEEDS[type(then)](world, then) if deed.day <= world.day] if then else []


def _in_order(world: World, deeds: Iterable[Deed]) -> list[Deed]:
    """Sort deeds by day. An arrival at the end of a day's march opens its day, and the rest go as entered."""
    index = world.index()

    def place(deed: Deed) -> tuple[int, bool, int]:
        if isinstance(deed.record, Journey) and deed.record.arrived_at_day_start:
            return deed.day, False, deed.record.started
        return deed.day, True, index.order(deed.record, deed.step)

    return sorted(deeds, key=place)


def deeds_of(world: World, records: Iterable[Dated]) -> list[Deed]:
    """Return the deeds of some records, earliest first."""
    return join_forages(_in_order(world, (deed for record in records for deed in _deeds_of(world, record))))


def deeds_between(world: World, first: int, last: int) -> list[Deed]:
    """Return the deeds of these days, earliest first. Each search of a forage is on its own day."""
    index = world.index()
    records = (record for kind in DEEDS for record in index.during(kind, first, min(last, world.day)))
    deeds = (deed for record in records for deed in _deeds_of(world, record))
    return _in_order(world, (deed for deed in deeds if first <= deed.day <= last))


def deeds_of_evening(world: World, span: EveningSpan) -> list[Deed]:
    """Return the deeds that were entered in an evening, earliest first."""
    index = world.index()
    records = (record for kind in DEEDS for record in index.entered_between(kind, span.start, span.end))
    deeds = (deed for record in records for deed in _deeds_of(world, record))
    within = (deed for deed in deeds if span.start <= index.order(deed.record, deed.step) < span.end)
    return join_forages(_in_order(world, within))


def is_plain_note(record: Record) -> bool:
    """Tell whether a record is a note that the GM wrote, and not an encounter that was kept."""
    return isinstance(record, Note) and not record.table


def concerns(record: Dated, parties: Collection[int] | None) -> bool:
    """Tell whether a record is of one of these parties, or of none. None stands for all parties."""
    return parties is None or not record.party_ids or any(party in parties for party in record.party_ids)


def last_played(world: World, parties: Collection[int] | None) -> tuple[EveningSpan, list[Deed]] | None:
    """Return the last evening of some parties in which something happened, with its deeds."""
    spans = [span for span in evening_spans(world) if span.evening.day <= world.day]
    theirs = [span for span in spans if parties is None or any(map(span.evening.includes, parties))]
    for span in theirs[::-1][:_EVENINGS_BACK]:
        if deeds := [deed for deed in deeds_of_evening(world, span) if concerns(deed.record, parties)]:
            return span, deeds
    return None


def forage_searches(world: World, hunt: Hunt) -> list[Hunt]:
    """Return the searches of a hunt's forage, up to that hunt. One that is of no forage has none."""
    key, index = forage_key(hunt), world.index()
    if key is None:
        return []
    first = index.get(Hunt, hunt.forage) or hunt
    searches = index.during(Hunt, min(first.started, hunt.started), hunt.span[1], hunt.party)
    return [each for each in searches if forage_key(each) == key]


def _newest(world: World, records: Iterable[Dated], count: int) -> Iterator[Dated]:
    """Yield the first so many records that tell of a deed. A forage counts as one, and is yielded whole."""
    forages = set()
    for record in records:
        key = forage_key(record)
        if key in forages or not _deeds_of(world, record):
            continue
        if key and isinstance(record, Hunt):
            forages.add(key)
            yield from forage_searches(world, record)
        else:
            yield record
        count -= 1
        if count == 0:
            return


def latest_deeds(
    world: World, count: int, tag: str = "", keep: Callable[[Dated], bool] | None = None
) -> list[Deed]:
    """Return the last so many deeds, earliest first: of all, or of the records with a tag that are kept."""
    index, deeds = world.index(), list[Deed]()
    for kind in DEEDS:
        if world.next_id(kind) > 1:
            since = deeds[0].day if len(deeds) == count else BEGINNING  # nothing older can be among them
            records = _newest(world, filter(keep, index.newest_first(kind, world.day, tag, since)), count)
            deeds = _in_order(world, deeds + deeds_of(world, records))[-count:]
    return deeds
