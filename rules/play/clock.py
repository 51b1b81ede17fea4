"""Passing the days. Every party is on the one clock."""

from typing import NamedTuple

from rules.base import limits
from rules.base.record import dated, quoted, ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.typed import parse_span
from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.records.world import Clock, Party
from rules.search.hunts import close_untold, due_hunts
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.regrowth import regrow
from rules.world.reminders import Falling, falling, next_stop


class Advanced(NamedTuple):
    days: int
    left: int  # the days asked for that have not passed
    reminders: list[Falling]


def next_halt(campaign: Campaign, end: int) -> int | None:
    """The first day after today, up to `end`, with a Save due or a reminder marked to stop."""
    days = [hunt.due for hunt in campaign.all(Hunt) if hunt.afoot and hunt.due <= end]
    stop = next_stop(campaign, campaign.day + 1, min(days, default=end))
    return min(days, default=None) if stop is None else stop


def refuse_while_due(campaign: Campaign) -> None:
    for hunt in due_hunts(campaign):
        party = campaign.the(Party, hunt.party).name
        raise Refusal(
            f"The Save of {party} (hunt {hunt.id}) is due today. Roll it, or abandon the hunt, first."
        )


def pass_days(turn: Turn, days: int) -> int:
    """Moves the clock, stopping early at a halt. Returns how many stocks regrew."""
    start = turn.today
    halt = next_halt(turn.campaign, start + days)
    end = start + days if halt is None else halt
    close_untold(turn)
    grown = regrow(turn, start, end)
    turn.put(Clock(end), day=end)
    return grown


def reminders_text(passed: list[Falling]) -> str:
    def each(fall: Falling) -> str:
        times = f"{len(fall.days):,} times from " if len(fall.days) > 1 else ""
        return f"{quoted(fall.reminder.text)} ({times}{dated(fall.days[0])})"

    return f". Reminders: {'; '.join(map(each, passed))}" if passed else ""


def advance(turn: Turn, span: str) -> Advanced:
    """`span` is a number of days, a span such as 2w, or a date."""
    campaign, start = turn.campaign, turn.today
    days = parse_span(campaign.almanac, span, start)
    if days < 1:
        raise Refusal("Time only moves forward: give 1 day or more. To go back, undo, or view the past.")
    if days > limits.ADVANCE_DAYS:
        raise Refusal(
            f"One advance is at most {limits.ADVANCE_DAYS:,} days, not {days:,}. Take shorter steps."
        )
    refuse_while_due(campaign)
    for chase in campaign.all(Chase):
        if chase.afoot:
            turn.warn(f"Chase {chase.id} is unfinished. It keeps its day: play it out, or abandon it.")
    grown = pass_days(turn, days)
    passed = falling(campaign, start + 1, turn.today)
    text = f"{plural(turn.today - start, 'day')} passed"
    if due := due_hunts(campaign):
        text += f". Save due: {', '.join(ref(Party, hunt.party) for hunt in due)}"
    text += reminders_text(passed) + (f". {plural(grown, 'population')} regrew" if grown else "")
    turn.say("time", text)
    return Advanced(turn.today - start, start + days - turn.today, passed)


def advance_to_decision(turn: Turn) -> Advanced:
    refuse_while_due(turn.campaign)
    halt = next_halt(turn.campaign, turn.today + limits.ADVANCE_DAYS)
    if halt is None:
        raise Refusal("No Save and no stopping reminder lies ahead. Start a hunt, or advance by days.")
    return advance(turn, str(halt - turn.today))
