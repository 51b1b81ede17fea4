"""What the GM needs to pick a group's play up again."""

from typing import NamedTuple

from rules.base.record import Dated
from rules.derived.order import LAST_ORDER, order_of_entry
from rules.play.nearby import Vicinity
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey, Place
from rules.records.world import Note, Party, Raid
from rules.state.active_group import Group
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on
from rules.story.deeds import Deed
from rules.story.selection import deeds_of, latest_deeds
from rules.world.evenings import evening_spans
from rules.world.places import place_of

Outing = Hunt | Chase | Journey

_CHANGES: tuple[type[Dated], ...] = (Raid, Hunt, Chase, Journey, PopulationFact)
_LAST_DEEDS = 4
_LOOK_BACK = 2_000  # entries, for a group that has not played in that many


class Previously(NamedTuple):
    group: Group
    places: dict[int, Place]  # by party
    under_way: list[Outing]
    last_deeds: list[Deed]
    changes: list[Deed]  # near them, entered since their last evening began. Some may lie ahead of them


def _last_played(campaign: Campaign, group: Group) -> int:
    """Return the order at which the group's last evening began, not counting the one now being played."""
    spans = evening_spans(campaign)[:-1]
    theirs = (span.start for span in spans if any(map(span.evening.includes, group.parties)))
    return max(theirs, default=order_of_entry(campaign.index().number - _LOOK_BACK))


def _is_stale(world: World, deed: Deed, day: int) -> bool:
    """Tell whether a raid, or what a rival or the schedule did, is too long before a day to count."""
    record, month = deed.record, world.rulings.month_days
    if isinstance(record, Raid):
        return record.day < day and not record.counts_on(day, month)
    by_players = isinstance(record, Chase) or any(
        not world.require(Party, each).rival for each in record.party_ids
    )
    return not by_players and deed.day + month < day


def _changes(world: World, group: Group) -> list[Deed]:
    index, start = world.index(), _last_played(world, group)
    vicinity = Vicinity(world, group.parties, group.day, group.day)
    records = (record for kind in _CHANGES for record in index.entered_between(kind, start, LAST_ORDER))
    deeds = deeds_of(world, filter(vicinity.holds, records))
    fresh = (deed for deed in deeds if index.order(deed.record, deed.step) >= start)
    return [deed for deed in fresh if not _is_stale(world, deed, group.day)]


def _last_deeds(campaign: Campaign, group: Group) -> list[Deed]:
    def is_theirs(record: Dated) -> bool:
        is_over = not (record.live or isinstance(record, Note))
        return is_over and not set(record.party_ids).isdisjoint(group.parties)

    return latest_deeds(world_on(campaign, group.day), _LAST_DEEDS, keep=is_theirs)


def previously(campaign: Campaign, group: Group) -> Previously:
    """Return where a group is, what it has under way, its last deeds and what has changed nearby."""
    now = campaign.now
    live: list[Outing] = [*now.all(Journey), *now.all(Hunt), *now.all(Chase)]
    live.sort(key=now.index().moment)
    return Previously(
        group,
        {party: place_of(now, party) for party in group.parties},
        [record for record in live if not set(record.party_ids).isdisjoint(group.parties)],
        _last_deeds(now, group),
        _changes(now, group),
    )
