"""The records of the world's day that are a cache of the facts. This is the only code that changes them."""

from collections.abc import Collection, Iterator
from typing import Any

from rules.base.record import Record, stored_tag
from rules.derived.order import end_of
from rules.derived.registry import CHANGED_BY_OTHERS, is_cached, subject_of
from rules.derived.state import SHARED, DerivedState
from rules.records.kinds import KINDS
from rules.records.rulings import Rulings
from rules.records.world import Creature
from rules.state.campaign import Campaign, World


def cache_changes(world: World, subjects: Collection[str]) -> Iterator[tuple[Any, Any]]:
    """Yield each record of these subjects that differs from the facts, as it is and as it should be."""
    if SHARED in subjects:
        subjects = [*subjects, *_all_subjects(world)]
    for subject in filter(is_cached, dict.fromkeys(subjects)):
        state = world.index().state(DerivedState, subject, end_of(world.day))
        derived = {(type(record), record.key): record for record in state.records()}
        for record in _cached(world, subject):
            if (type(record), record.key) not in derived:
                yield record, None
        for (kind, key), record in derived.items():
            if (cached := world.get(kind, key)) != record:
                yield cached, record


def _all_subjects(campaign: Campaign) -> list[str]:
    """Return the subjects that a shared fact may change."""
    kinds = (Rulings, Creature, *CHANGED_BY_OTHERS)
    return list({subject_of(kind, record.key): None for kind in kinds for record in campaign.all(kind)})


def _cached(world: World, subject: str) -> list[Record]:
    """Return the subject's records that may cease to exist. Named things never do."""
    name, _, key = subject.partition(":")
    if name == stored_tag(Creature):
        return list(world.stocks(int(key)).values())
    record = world.get(KINDS[name], int(key) or None) if key else None
    return [record] if record else []
