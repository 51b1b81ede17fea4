"""What the GM needs to pick a group's play up again."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.derived.order import FOREVER
from rules.play.nearby import Deed, Happening, deeds_of, others_deeds, regions_near
from rules.records.chase import Chase
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Raid
from rules.state.active_group import Group
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from rules.state.history import latest
from rules.state.turn import Past
from rules.travel.placing import located
from rules.world.evenings import split_off, was_present
from rules.world.places import Place

Outing = Hunt | Chase | Journey

_LAST_DEEDS = 4
_LOOK_BACK = 2_000  # entries, for a group that has not played in that many


class Previously(NamedTuple):
    group: Group
    places: dict[int, Place]  # by party
    under_way: list[Outing]
    last_deeds: list[Deed]
    changes: list[Deed]  # near them, entered since their last evening began. Some may lie ahead of them


def _since_last_evening(past: Past, group: Group) -> Iterator[Entry]:
    """Newest first. The mark of the evening that is now being played does not end it."""
    this_evening = True
    for entry in islice(past(), _LOOK_BACK):
        if entry.kind == "evening":
            if not this_evening and any(was_present(entry, party) for party in group.parties):
                return
            this_evening = False
        elif all(split_off(entry, party) for party in group.parties):
            return
        yield entry


def _changes(campaign: Campaign, past: Past, group: Group) -> list[Deed]:
    entries = list(_since_last_evening(past, group))
    # The counts that the world was set up with are no news.
    facts = (fact for fact in latest(entries, PopulationFact) if fact.day or fact.party)
    happenings: list[Happening] = [
        *latest(entries, Raid),
        *latest(entries, Hunt),
        *latest(entries, Chase),
        *latest(entries, Journey),
        *(fact for fact in facts if fact.effect is not Effect.HANDOVER),
    ]
    regions = regions_near(campaign, past, group.parties, group.day, group.day)
    return others_deeds(campaign, happenings, group.parties, regions)


def _done(past: Past, party: int, first: int, last: int) -> list[Happening]:
    outings: list[Outing] = [
        *past.during(Journey, first, last, party),
        *past.during(Hunt, first, last, party),
        *past.during(Chase, first, last, party),
    ]
    facts = past.during(PopulationFact, first, last, party)
    return [
        *(outing for outing in outings if not outing.live),
        *(fact for fact in facts if fact.effect is not Effect.HANDOVER),
    ]


def _last_deeds(past: Past, group: Group) -> list[Deed]:
    """It looks back further and further, so as not to read years of play."""
    for reach in (100, 2_000, FOREVER):
        done = (each for party in group.parties for each in _done(past, party, group.day - reach, group.day))
        deeds = deeds_of({(type(each), each.id): each for each in done}.values())  # a chase may be shared
        if len(deeds) > _LAST_DEEDS:  # the earliest may be a forage that the reach cut short
            break
    return deeds[-_LAST_DEEDS:]


def previously(campaign: Campaign, past: Past, group: Group) -> Previously:
    now = campaign.now
    live: list[Outing] = [*now.all(Journey), *now.all(Hunt), *now.all(Chase)]
    return Previously(
        group,
        {party: located(now, past, party) for party in group.parties},
        [record for record in live if not set(record.party_ids).isdisjoint(group.parties)],
        _last_deeds(past, group),
        _changes(now, past, group),
    )
