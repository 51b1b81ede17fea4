"""A topic on one day, with its clock as far as its ticks have filled it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.base.record import Record, tag
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.derived.state import DerivedState
from rules.records.schedule import Tick
from rules.records.story import Topic


def facts_of_tick(tick: Tick) -> Iterator[Fact]:
    yield Fact(tag(Topic, tick.topic), tick.day, tick)


class TopicState(DerivedState):
    topic: Topic | None = None

    def apply(self, fact: Record) -> None:
        filled = self.topic.filled if self.topic else 0
        if isinstance(fact, Tick):
            filled += fact.by
        elif isinstance(fact, Edit) and isinstance(fact.after, Topic):
            self.topic = fact.applied_to(self.topic)
        if self.topic:
            self.topic = replace(self.topic, filled=min(max(filled, 0), self.topic.segments))

    def records(self) -> Iterable[Record]:
        return [self.topic] if self.topic else []
