"""Advancing the days. The parties that move share a day, and the world's day is the latest of any party."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rules.base import limits
from rules.base.record import day_ref, escape_refs, refs
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.date_parsing import parse_span
from rules.play.halts import next_eventful_day, play_day
from rules.records.chase import Chase
from rules.records.groups import PartyDay
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import Party
from rules.schedule.passing import (
    Progress,
    WorldMoves,
    has_dated_halt,
    longest_advance,
    next_halting_save,
    refuse_too_much,
)
from rules.search.due import due_hunts, whose_saves
from rules.search.starting import close_untold
from rules.state.active_group import Group, group_on_day, player_parties
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.turn import Turn
from rules.travel.road import paused_journeys, resume_paused_journeys
from rules.world.groups import named_group, set_party_day
from rules.world.naming import given_or
from rules.world.reminders import ReminderDays, pass_reminders
from rules.world.scheduled import waiting_items


class Advanced(NamedTuple):
    days: int
    left: int  # the days asked for that have not passed
    reminders: list[ReminderDays]
    moved: Group  # with the day that they reached
    from_behind: bool = False  # so they may have passed what others have played
    halted: Sequence[DayEvent] = ()  # what stopped them, on the day that they reached


class Passed(NamedTuple):
    grown: int  # how many stocks
    events: list[DayEvent]

    @property
    def halts(self) -> list[DayEvent]:
        return [event for event in self.events if event.halts]


def advancing_group(turn: Turn, parties: Sequence[str] = ()) -> Group:
    """Return the parties named, or else the active group, or else all who are on the world's day."""
    if parties:
        return named_group(turn.campaign, parties, "advance together")
    return turn.active_group or group_on_day(turn.campaign, turn.campaign.day)


def accompanying_parties(turn: Turn, party: Party, named: Sequence[str]) -> tuple[int, ...]:
    """Return who passes the days with a party that forages or steps.

    That is every party on its day, unless some are named or are playing.
    """
    if named:
        return named_group(turn.campaign, [party.name, *named], "advance together").parties
    if turn.active_group:
        return turn.active_group.parties if party.id in turn.active_group.parties else (party.id,)
    return group_on_day(turn.campaign, turn.today).parties


def refuse_while_due(campaign: Campaign, group: Group) -> None:
    """Refuse to move a group on while it has a Save due, or the world's day has an item to confirm."""
    for due in waiting_items(campaign.now) if group.day >= campaign.now.day else ():
        raise Refusal(
            f"Scheduled item {due.item.id} is waiting: {campaign.render(due.text)}. "
            "Confirm, postpone or skip it first."
        )
    for hunt in due_hunts(campaign, group.parties):
        party = campaign.render(whose_saves(campaign, [hunt]))
        raise Refusal(f"The Save of {party} (hunt {hunt.id}) is due. Roll it, or abandon the hunt, first.")


def pass_days(turn: Turn, group: Group, days: int, progress: Progress | None = None) -> Passed:
    """Move a group and the turn on by some days, or to the first day with a halt."""
    end = group.day + days
    grown: set[Hashable] = set()
    close_untold(turn, *group.parties)
    turn.move_to(group.day)
    events: list[DayEvent] = []
    while True:
        events += resume_paused_journeys(turn, group.parties)
        if any(event.halts for event in events):
            break
        # A group that is behind stops on the world's day, where rivals may have a march to finish.
        last = min(end, turn.campaign.day) if group.day < turn.campaign.day else end
        moves = _move(turn, group, given_or(next_eventful_day(turn, group, last), last), progress)
        grown |= moves.regrown
        events += moves.events + (play_day(turn, group) if turn.today > group.day else [])
        if turn.today >= end or any(event.halts for event in events):
            break
        group = group._replace(day=turn.today)
    return Passed(len(grown), events)


def _move(turn: Turn, group: Group, end: int, progress: Progress | None) -> WorldMoves:
    """Move a group to a day. If that is after the world's, the world moves too, and may halt it earlier."""
    campaign, moves = turn.campaign, WorldMoves(turn, progress)
    turn.move_to(min(end, campaign.day))
    for party in group.parties:
        set_party_day(turn, party, turn.today)
    if end > campaign.day:
        refuse_too_much(campaign, end)
        for party in group_on_day(campaign, campaign.day).parties:
            if party not in group.parties and not waiting_items(campaign):
                turn.put(PartyDay(party, campaign.day))
        moves.pass_until(end)
    return moves


def reminders_text(passed: list[ReminderDays]) -> str:
    """Return a sentence that lists the reminders that were passed, or ""."""

    def each(fall: ReminderDays) -> str:
        times = f"{len(fall.days):,} times from " if len(fall.days) > 1 else ""
        return f"{escape_refs(fall.reminder.text)} ({times}{day_ref(fall.days[0])})"

    return f". Reminders: {'; '.join(map(each, passed))}" if passed else ""


def advance(turn: Turn, span: str, parties: Sequence[str] = (), progress: Progress | None = None) -> Advanced:
    """Advance a group. `span` is a number of days, a span such as 2w, or a date."""
    group = advancing_group(turn, parties)
    days = parse_span(turn.campaign.almanac, span, group.day)
    if days < 1:
        raise Refusal("Time only moves forward: give 1 day or more. To go back, undo, or view the past.")
    if days > limits.ADVANCE_DAYS:
        raise Refusal(
            f"One advance is at most {limits.ADVANCE_DAYS:,} days, not {days:,}. Take shorter steps."
        )
    return _advance(turn, group, days, progress)


def _advance(turn: Turn, group: Group, days: int, progress: Progress | None = None) -> Advanced:
    campaign, start = turn.campaign, group.day
    everyone = len(group.parties) == len(player_parties(campaign))
    refuse_while_due(campaign, group)
    for chase in campaign.all(Chase):
        if chase.in_progress and (not chase.party_ids or set(chase.party_ids) & set(group.parties)):
            turn.warn(
                f"{campaign.caption(chase)} is unfinished. It keeps its day: play it out, or abandon it."
            )
    on_worlds_day = start == campaign.day
    passed = pass_days(turn, group, days, progress)
    reminders = pass_reminders(turn, start)
    text = f"{plural(turn.today - start, 'day')} passed" if turn.today > start else "The march went on"
    if group.parties and not (everyone and on_worlds_day):
        text += f" for {refs(Party, group.parties)}"
    text = ". ".join([text, *(event.text for event in passed.events if event.kind != "reminder")])
    text += reminders_text(reminders)
    if passed.grown:
        text += f". {plural(passed.grown, 'population')} regrew"
    turn.say("time", text)
    moved = group._replace(day=turn.today)
    left = start + days - turn.today
    return Advanced(turn.today - start, left, reminders, moved, not on_worlds_day, passed.halts)


def _farthest_day(turn: Turn, group: Group) -> int:
    return min(group.day + limits.ADVANCE_DAYS, turn.campaign.day + longest_advance(turn.campaign))


def _halt_is_certain(turn: Turn, group: Group) -> bool:
    end = _farthest_day(turn, group)
    if paused_journeys(turn.campaign, group.parties) or next_eventful_day(turn, group, end) is not None:
        return True
    return has_dated_halt(turn.campaign, end)


def rival_save_if_nothing_else(turn: Turn) -> int | None:
    """Return the day of a rival's next Save, if only its luck could halt an advance. That may take years."""
    day = next_halting_save(turn.campaign)
    return None if day is None or _halt_is_certain(turn, advancing_group(turn)) else day


def advance_to_decision(
    turn: Turn, parties: Sequence[str] = (), progress: Progress | None = None
) -> Advanced:
    """Advance to the next halt."""
    group = advancing_group(turn, parties)
    refuse_while_due(turn.campaign, group)
    if next_halting_save(turn.campaign) is not None or _halt_is_certain(turn, group):
        advanced = _advance(turn, group, _farthest_day(turn, group) - group.day, progress)
        if advanced.halted:
            return advanced._replace(left=0)
    outings: list[Hunt | Journey] = [*turn.campaign.all(Journey), *turn.campaign.all(Hunt)]
    for outing in outings:
        party = turn.campaign.require(Party, outing.party)
        if party.rival and isinstance(outing, Hunt) and outing.stage is Stage.FOUND:
            raise Refusal(f"{turn.campaign.caption(outing)} has found its quarry. Say its fate first.")
        if outing.ended is None and party.id not in group.parties and not party.rival:
            name, day = party.name, turn.campaign.party_day(party.id)
            doing = "on the road" if isinstance(outing, Journey) else "hunting"
            raise Refusal(
                f"Nothing lies ahead for those on {turn.dated(group.day)}, but {name} is {doing} on "
                f"{turn.dated(day)}. "
                f"Advance by days, or switch to {name}.",
                field="party",
            )
    raise Refusal("No Save, arrival or other halt lies ahead. Start a hunt, or advance by days.")


def _steps_to_worlds_day(turn: Turn, party: int) -> Iterator[Advanced]:
    """Advance a party towards the world's day. An arrival leaves nothing to play, so it goes on past one."""
    campaign = turn.campaign
    while (day := campaign.party_day(party)) < campaign.day:
        step = _advance(turn, Group((party,), day), campaign.day - day)
        yield step
        if any(halt.kind != "arrival" for halt in step.halted):
            break
    if left := campaign.day - campaign.party_day(party):
        turn.warn(f"{campaign.require(Party, party).name} stopped early, still {plural(left, 'day')} behind.")


def catch_up(turn: Turn, parties: Sequence[str] = ()) -> list[Advanced]:
    """Advance those named, or all who are behind, towards the world's day. Each stops for its own Save."""
    campaign = turn.campaign
    chosen = [campaign.named(Party, name) for name in parties] or player_parties(campaign)
    behind = list(dict.fromkeys(party.id for party in chosen if campaign.party_day(party.id) < campaign.day))
    if not behind:
        raise Refusal(
            f"{'None of them' if parties else 'No party'} is behind, so there is nothing to catch up."
        )
    done, lines = [], []
    for party in behind:
        try:
            refuse_while_due(campaign, Group((party,), campaign.party_day(party)))
        except Refusal as refusal:
            turn.warn(str(refusal))
            continue
        for step in _steps_to_worlds_day(turn, party):
            done.append(step)
            lines.append(turn.text)
    if not done:
        raise Refusal(turn.warnings[0])
    turn.say("time", ". ".join(lines), on=max(each.moved.day for each in done))
    return done
