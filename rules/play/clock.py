"""Passing the days. Those who move share a day, and the world's day is the furthest that any has reached."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.base import limits
from rules.base.record import day_ref, escape_refs, ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.date_parsing import parse_span
from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.records.world import Note, Party, WorldDay
from rules.search.due import due_hunts
from rules.search.starting import close_untold
from rules.state.active_group import Group, all_on
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.travel.road import end_the_day, next_on_the_road
from rules.world.groups import named_group, set_party_day
from rules.world.regrowth import regrow
from rules.world.reminders import Falling, next_stop, pass_reminders


class Advanced(NamedTuple):
    days: int
    left: int  # the days asked for that have not passed
    reminders: list[Falling]
    moved: Group  # with the day that they reached
    from_behind: bool = False  # so they may have passed what others have played


class Passed(NamedTuple):
    grown: int  # how many stocks
    news: list[str]  # of the road, as journal text


def movers(turn: Turn, parties: Sequence[str] = ()) -> Group:
    """Those named; else those at the table; else all who stand on the world's day."""
    if parties:
        return named_group(turn.campaign, parties, "advance together")
    return turn.table or all_on(turn.campaign, turn.campaign.day)


def next_halt(campaign: Campaign, group: Group, end: int) -> int | None:
    """The first day after theirs, up to `end`, with a Save, news of the road, or a stopping reminder."""
    hunts = (hunt for hunt in campaign.all(Hunt) if hunt.in_progress and hunt.party in group.parties)
    days = [hunt.due for hunt in hunts if hunt.due <= end]
    if (road := next_on_the_road(campaign, group.parties, group.day, min(days, default=end))) is not None:
        days.append(road)
    stop = next_stop(campaign, group.day + 1, min(days, default=end))
    return min(days, default=None) if stop is None else stop


def refuse_while_due(campaign: Campaign, group: Group) -> None:
    for hunt in due_hunts(campaign, group.parties):
        party = campaign.require(Party, hunt.party).name
        raise Refusal(f"The Save of {party} (hunt {hunt.id}) is due. Roll it, or abandon the hunt, first.")


def pass_days(turn: Turn, group: Group, days: int) -> Passed:
    """Moves a group and the turn, stopping early at a halt."""
    campaign, grown = turn.campaign, 0
    halt = next_halt(campaign, group, group.day + days)
    end = group.day + days if halt is None else halt
    close_untold(turn, *group.parties)
    turn.move_to(end)
    if end > campaign.day:
        left_behind = all_on(campaign, campaign.day)
        turn.put(WorldDay(end))
        grown = regrow(turn, left_behind.day)
        for party in left_behind.parties:
            if party not in group.parties:
                set_party_day(turn, party, left_behind.day)
    for party in group.parties:
        set_party_day(turn, party, end)
    return Passed(grown, end_the_day(turn, group.parties))


def reminders_text(passed: list[Falling]) -> str:
    def each(fall: Falling) -> str:
        times = f"{len(fall.days):,} times from " if len(fall.days) > 1 else ""
        return f"{escape_refs(fall.reminder.text)} ({times}{day_ref(fall.days[0])})"

    return f". Reminders: {'; '.join(map(each, passed))}" if passed else ""


def advance(turn: Turn, span: str, parties: Sequence[str] = ()) -> Advanced:
    """`span` is a number of days, a span such as 2w, or a date."""
    group = movers(turn, parties)
    days = parse_span(turn.campaign.almanac, span, group.day)
    if days < 1:
        raise Refusal("Time only moves forward: give 1 day or more. To go back, undo, or view the past.")
    if days > limits.ADVANCE_DAYS:
        raise Refusal(
            f"One advance is at most {limits.ADVANCE_DAYS:,} days, not {days:,}. Take shorter steps."
        )
    return _advance(turn, group, days)


def _advance(turn: Turn, group: Group, days: int) -> Advanced:
    campaign, start = turn.campaign, group.day
    everyone = len(group.parties) == len(campaign.active(Party))
    refuse_while_due(campaign, group)
    for chase in campaign.all(Chase):
        if chase.in_progress and (not chase.party_ids or set(chase.party_ids) & set(group.parties)):
            turn.warn(f"Chase {chase.id} is unfinished. It keeps its day: play it out, or abandon it.")
    on_worlds_day = start == campaign.day
    grown, news = pass_days(turn, group, days)
    passed = pass_reminders(turn, start)
    text = f"{plural(turn.today - start, 'day')} passed"
    if group.parties and not (everyone and on_worlds_day):
        text += f" for {', '.join(ref(Party, party) for party in group.parties)}"
    text = ". ".join([text, *news])
    if due := due_hunts(campaign, group.parties):
        text += f". Save due: {', '.join(ref(Party, hunt.party) for hunt in due)}"
    text += reminders_text(passed) + (f". {plural(grown, 'population')} regrew" if grown else "")
    turn.say("time", text)
    moved = group._replace(day=turn.today)
    return Advanced(turn.today - start, start + days - turn.today, passed, moved, not on_worlds_day)


def advance_to_decision(turn: Turn, parties: Sequence[str] = ()) -> Advanced:
    group = movers(turn, parties)
    refuse_while_due(turn.campaign, group)
    halt = next_halt(turn.campaign, group, group.day + limits.ADVANCE_DAYS)
    if halt is None:
        raise Refusal("No Save, arrival or stopping reminder lies ahead. Start a hunt, or advance by days.")
    return _advance(turn, group, halt - group.day)


def _steps_to_worlds_day(turn: Turn, party: int) -> Iterator[Advanced]:
    """An arrival leaves nothing to play, so it goes on past one."""
    campaign = turn.campaign
    while (day := campaign.party_day(party)) < campaign.day:
        notes = campaign.next_id(Note)
        yield _advance(turn, Group((party,), day), campaign.day - day)
        encounter = campaign.next_id(Note) > notes
        if encounter or due_hunts(campaign, (party,)) or next_stop(campaign, turn.today, turn.today):
            break
    if left := campaign.day - campaign.party_day(party):
        turn.warn(f"{campaign.require(Party, party).name} stopped early, still {plural(left, 'day')} behind.")


def catch_up(turn: Turn, parties: Sequence[str] = ()) -> list[Advanced]:
    """Brings those named, or all who are behind, towards the world's day. Each stops for its own Save."""
    campaign = turn.campaign
    chosen = [campaign.named(Party, name) for name in parties] or campaign.active(Party)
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
