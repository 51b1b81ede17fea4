"""What the GM needs to pick a group's play up again."""

from typing import NamedTuple

from rules.base.record import Dated
from rules.derived.order import LAST_ORDER
from rules.play.nearby import NearbyRecord, others_deeds, regions_near
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey, Place
from rules.records.world import Note, Raid
from rules.state.active_group import Group
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on
from rules.state.index import order_of_entry
from rules.story.deeds import Deed
from rules.story.selection import latest_deeds
from rules.travel.placing import party_location
from rules.world.evenings import evening_spans

Outing = Hunt | Chase | Journey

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


def _changes(world: World, group: Group) -> list[Deed]:
    index, start = world.index(), _last_played(world, group)
    happenings: list[NearbyRecord] = [
        *index.entered_between(Raid, start, LAST_ORDER),
        *index.entered_between(Hunt, start, LAST_ORDER),
        *index.entered_between(Chase, start, LAST_ORDER),
        *index.entered_between(Journey, start, LAST_ORDER),
        *index.entered_between(PopulationFact, start, LAST_ORDER),
    ]
    regions = regions_near(world, group.parties, group.day, group.day)
    return others_deeds(world, happenings, group.parties, regions)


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
        {party: party_location(now, party) for party in group.parties},
        [record for record in live if not set(record.party_ids).isdisjoint(group.parties)],
        _last_deeds(now, group),
        _changes(now, group),
    )
