"""The campaign at an earlier moment. Each part is derived from the facts when it is first asked for."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.base.names import N
from rules.base.record import Dated, Named, Record, tag
from rules.derived.edits import R
from rules.derived.order import BEGINNING, Moment, end_of
from rules.derived.registry import CHANGED_BY_OTHERS, subject_of
from rules.derived.state import DerivedState
from rules.records.chase import Chase, Hunter
from rules.records.doubts import Doubt
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Raid, Region, Stock, WorldDay
from rules.state.campaign import Campaign, World, is_unmade


class EarlierWorld(World):
    """It has today's names, calendar and tables, and is only for reading.

    To `play` in, it also holds the raids, regions, creatures and parties that came since, and the
    hunts, chases and doubts that are open now.
    """

    def __init__(self, now: World, moment: Moment, play: bool) -> None:
        super().__init__()
        self._now, self._day, self._play = now, moment.day, play
        self._moment = moment if moment.day >= 0 else end_of(0)
        self._almanac, self.last_ids, self.index = now.almanac, now.last_ids, now.index
        self.seed = now.seed
        self._derived: dict[str, dict[tuple[type[Record], Hashable], Any]] = {}

    @property
    def now(self) -> World:
        return self._now

    @property
    def day(self) -> int:
        return self._day

    @property
    def moment(self) -> Moment:
        return self._moment

    def known_on(self, day: int) -> World:
        return self if not self._play or day == self._day else world_on(self._now, day)

    def party_day(self, party: int) -> int:
        day = self._now.party_day(party)
        return day if self._play else min(day, self._day)

    def _records_of(self, subject: str) -> dict[tuple[type[Record], Hashable], Any]:
        if subject not in self._derived:
            state = self.index().state(DerivedState, subject, self._moment)
            self._derived[subject] = {(type(record), record.key): record for record in state.records()}
        return self._derived[subject]

    def _as_edited(self, kind: type[Record], key: Hashable) -> Any:
        """Return a record with dated edits as it was. One that has not changed since is today's."""
        days = self.index().edit_days(kind).get(key)
        if kind not in CHANGED_BY_OTHERS and (days is None or end_of(days[1]) <= self._moment):
            return self._now.get(kind, key)
        return self._records_of(subject_of(kind, key)).get((kind, key))

    def _of(self, kind: type[Record]) -> dict[Hashable, Any]:
        if kind not in self._records:
            self._records[kind] = self._then(kind)
        return self._records[kind]

    def _then(self, kind: type[Record]) -> dict[Hashable, Any]:
        if kind is WorldDay:
            return {None: WorldDay(self._day)}
        if kind.dated_edits:
            found = ((key, self.get(kind, key)) for key in self.index().edit_days(kind))
            return {key: record for key, record in found if record}
        if self._play or not issubclass(kind, Dated | Doubt):
            return self._now._of(kind)
        if not issubclass(kind, Dated):
            return {}
        spanning = self.index().during(kind, self._day, self._day)
        then = (record.on(self._day) for record in [*spanning, *self._now.all(kind)])
        live: dict[Hashable, Any] = {record.id: record for record in then if record and record.live}
        if kind is Hunt:
            live.update((hunt.id, hunt) for hunt in self._hunts_after_journeys())
        return live

    def _hunts_after_journeys(self) -> Iterator[Hunt]:
        """Yield the hunts that parties are on their way to, as they were before they began."""
        for journey in self.all(Journey):
            for hunt in self.index().during(Hunt, self._day + 1, journey.due, journey.party):
                if hunt.journey == journey.id:
                    waiting = hunt if hunt.reached else replace(hunt, started=journey.due, ended=None)
                    yield waiting.on(waiting.started) or waiting

    def get(self, kind: type[R], key: Hashable = None) -> R | None:
        if kind is Stock and isinstance(key, tuple):
            self.stocks(key[0])  # derives them
        if not kind.dated_edits:
            return super().get(kind, key)
        record: R | None = self._as_edited(kind, key)
        return None if isinstance(record, Named) and not self._has_appeared(record) else record

    def require(self, kind: type[R], key: Hashable = None) -> R:
        found = self._as_edited(kind, key) if kind.dated_edits else self._of(kind).get(key)
        record: R = found or self._now.require(kind, key)
        return record

    def _name_matches(self, kind: type[N], name: str, retired: bool) -> list[N]:
        then = (self.get(kind, record.id) for record in self._now._name_matches(kind, name, retired=True))
        found = [record for record in then if record]
        return [record for record in found if retired or not record.retired] or found

    def find(self, kind: type[N], name: str) -> N | None:
        record = self._now.find(kind, name)
        return record and self.get(kind, record.id)

    def _has_appeared(self, record: Named) -> bool:
        """Tell whether a thing had been added by this day, or has a part in what was entered for it since."""
        index = self.index()
        if is_unmade(record):
            return False
        if self._play or index.edit_days(type(record))[record.id][0] <= self._moment.day:
            return True
        if isinstance(record, Creature):
            return bool(self.stocks(record.id))
        if isinstance(record, Party):
            return index.last_begun(Hunt, self._day, record.id) is not None
        if isinstance(record, Hunter):
            return any(record.id in chase.hunters for chase in index.during(Chase, BEGINNING, self._day))
        if not isinstance(record, Region):
            return False
        if any(raid.region == record.id for raid in self.all(Raid)):
            return True
        return any(record.id in self.stocks(creature.id) for creature in self._now.all(Creature))

    def stocks(self, creature: int) -> dict[int, Stock]:
        if creature not in self._stocks:
            records = self._records_of(tag(Creature, creature)).values()
            self._stocks[creature] = {each.region: each for each in records if isinstance(each, Stock)}
        return self._stocks[creature]

    def stocked(self) -> Iterable[int]:
        return [creature.id for creature in self._now.all(Creature)]


def world_on(campaign: Campaign, day: int) -> World:
    """Return the world that a party meets on a day. After the world's day, that is the world as it stands."""
    now = campaign.now
    return now if day >= now.day else EarlierWorld(now, end_of(day), play=True)


def world_before(campaign: Campaign, record: Dated, step: str = "", day: int | None = None) -> World:
    """Return the world that a record, or its step of that day, was played in."""
    return EarlierWorld(campaign.now, campaign.index().moment(record, step, day), play=True)
