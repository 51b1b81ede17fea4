"""Moving a party one hex at a time. A run of steps is one journey, and moves the clock as a forage does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import Dated, name_ref, tag
from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.hexes.layout import COMPASS
from rules.map.atlas import Atlas
from rules.map.routes import costs_along
from rules.play.clock import Advanced, accompanying_parties, pass_days, refuse_while_due, reminders_text
from rules.records.groups import ChangeKind, PartyChange
from rules.records.search import Hunt
from rules.records.story import Evening
from rules.records.travel import HexStep, Journey, Place, Reveal
from rules.records.world import Party
from rules.state.active_group import Group
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.travel.journeys import goal_ref, journey_of
from rules.travel.placing import place_ref
from rules.travel.plans import first_hex, pace_of, regions_along
from rules.travel.road import play_sights
from rules.world.groups import move_to_party_day
from rules.world.overlaps import refuse_overlap
from rules.world.places import map_edition, place_of
from rules.world.reminders import pass_reminders


class Stepped(NamedTuple):
    journey: Journey
    advanced: Advanced  # the days that it took, if any, and what halted them


def _neighbour(atlas: Atlas, party: Party, here: int, direction: str) -> tuple[int, int]:
    """Return the next hex in a direction, and the miles to enter it. Refuse one that cannot be entered."""
    directions = atlas.layout.directions
    word = re.sub(r"[-_ ]|orth|outh|ast|est", "", direction.casefold())
    if word not in directions:
        raise Refusal(
            f"“{one_line(direction[:20])}” is no direction on this map. Give one of: {' '.join(directions)}."
        )
    key = atlas.layout.neighbours(here)[directions.index(word)]
    if atlas.get(key) is None:
        raise Refusal(
            f"The map ends {COMPASS[word]} of {atlas.label(here)}. Go another way, or enlarge the map."
        )
    costs = costs_along(atlas, (here, key), party.boats)
    if costs is None:
        raise Refusal(
            f"{atlas.label(key)} is water, and {party.name} has no boats. Go another way, or give them boats."
        )
    return key, costs[-1]


def _setting_out(turn: Turn, party_name: str) -> tuple[Atlas, Party, int]:
    """Move the turn to a party's day, and return the map of that day, the party and its hex."""
    number = turn.campaign.named(Party, party_name).id
    day = move_to_party_day(turn, number)
    atlas, party = Atlas(turn.world), turn.world.require(Party, number)
    if party.rival:
        raise Refusal(
            f"{party.name} is a rival, and moves with the world's day. Send it on a journey instead."
        )
    return atlas, party, first_hex(atlas, number, place_of(turn.campaign, number, day))


def check_steps(turn: Turn, party_name: str, directions: Sequence[str], parties: Sequence[str] = ()) -> None:
    """Refuse if any of several steps could not be taken. It changes nothing."""
    atlas, party, here = _setting_out(turn, party_name)
    left = miles_left(turn.campaign, party.id)
    for direction in directions:
        here, miles = _neighbour(atlas, party, here, direction)
        left -= miles
    if left < 0:
        refuse_while_due(turn.campaign, Group(accompanying_parties(turn, party, parties), turn.today))


def _unfinished_march(campaign: Campaign, party: int) -> Journey | None:
    """Return the party's last journey, if it is steps or a halt that left it with miles to spend today."""
    day, index = campaign.party_day(party), campaign.index()
    last = max(index.during(Journey, day, day, party), key=index.moment, default=None)
    return last if last and (last.paused or (last.stepped and not last.stopped)) else None


def miles_left(campaign: Campaign, party: int) -> int:
    """Return the miles that a party can still step without a day passing."""
    last = _unfinished_march(campaign, party)
    return last.miles_left(campaign.party_day(party)) if last else 0


def _can_extend(turn: Turn, run: Journey, here: int) -> bool:
    """Tell whether a step can join a run: at one pace, and if nothing since depends on where they were."""
    if not run.stepped or (run.hexes[-1], run.edition) != (here, map_edition(turn.world)):
        return False
    if run.pace != pace_of(turn.world, run.party):
        return False
    index, day = turn.index, turn.today
    reveals = [each for each in index.during(Reveal, day, day, run.party) if each.source or each.hidden]
    others: list[Dated] = [*reveals, *index.during(Evening, day, day)]
    changes = index.during(PartyChange, day, day, run.party)
    others += [each for each in changes if each.heir or each.kind is ChangeKind.PLACING]
    others += index.during(Hunt, day, day, run.party)
    return all(index.moment(each) < index.moment(run) for each in others)


def _add_step(turn: Turn, atlas: Atlas, party: Party, here: int, direction: str) -> Journey:
    """Store a step as walked to its end, and return its run."""
    campaign, day = turn.campaign, turn.today
    key, miles = _neighbour(atlas, party, here, direction)
    run, regions = _unfinished_march(campaign, party.id), regions_along(atlas, (here, key))
    if under_way := journey_of(campaign, party.id):
        if not (under_way.stepped and under_way.hexes[-1] == key):
            goal = campaign.render(goal_ref(turn.world, under_way))
            raise Refusal(f"{party.name} is on the way to {goal}. Go on to it, or stop that journey, first.")
        return turn.put(replace(under_way, ended=under_way.due))
    if run and _can_extend(turn, run, here):
        run = turn.put(HexStep(run.id, key, regions[1], run.costs[-1] + miles)).added_to(run)
    else:
        run = Journey(
            id=campaign.next_id(Journey),
            party=party.id,
            started=day,
            days=0,
            hexes=(),
            regions=(),
            pace=pace_of(turn.world, party.id),
            edition=atlas.map.edition,
            seed=turn.rng.getrandbits(48),
            stepped=True,
            head=miles_left(campaign, party.id),
        )
        run = turn.put(run.with_route((here, key), regions, (0, miles)))
    refuse_overlap(turn, party.id, day, max(run.due, day + 1), run)
    return run


def take_step(turn: Turn, party_name: str, direction: str, parties: Sequence[str] = ()) -> Stepped:
    """Move a party to the next hex. If a halt comes before it gets there, the same step goes on."""
    atlas, party, here = _setting_out(turn, party_name)
    campaign, start = turn.campaign, turn.today
    group, from_behind = Group(accompanying_parties(turn, party, parties), start), start < campaign.day
    run = _add_step(turn, atlas, party, here, direction)
    if run.due > start:
        refuse_while_due(campaign, group)
        events = pass_days(turn, group, run.due - start).events
    else:
        events = play_sights(turn, (party.id,), after={run.id: len(run.hexes) - 2})
    if turn.today < run.due:
        run = turn.put(replace(run, ended=None))
    where = place_ref(turn.world, Place(run.regions[-1], run.hexes[-1]))
    went = f"{name_ref(party)} {'set out for' if run.live else 'went to'} {where}"
    reminders = pass_reminders(turn, start) if turn.today > start else []
    text = ". ".join([went, *(event.text for event in events if event.kind != "reminder")])
    turn.say("travel", text + reminders_text(reminders), about=(tag(Journey, run.id),))
    halts = [event for event in events if event.halts]
    moved = group._replace(day=turn.today)
    return Stepped(
        run, Advanced(turn.today - start, run.due - turn.today, reminders, moved, from_behind, halts)
    )
