"""Hunt until: one short search over and over, as a single action."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import dated, named, quoted, ref
from rules.base.refusal import Refusal, within
from rules.base.text import plural
from rules.calendar.typed import parse_span
from rules.play.clock import pass_days, refuse_while_due, reminders_text
from rules.records.search import Band, Hunt, Outfit, Stage
from rules.records.world import Party
from rules.search.hunts import abandon_hunt, due_hunts, finish_hunt, roll_save
from rules.search.modifiers import Search
from rules.search.plan import duration
from rules.search.setting_out import close_untold, search_on, set_out
from rules.state.seating import Group, all_on
from rules.state.turn import Turn
from rules.world.groups import named_group
from rules.world.populations import left_text
from rules.world.reminders import falling, next_stop


class Foraged(NamedTuple):
    days: int
    hunts: list[Hunt]
    kills: int
    moved: Group
    stopped: str  # days, kills, fumble, save, reminder or depleted


def forage(
    turn: Turn,
    party: str,
    creature: str,
    region: str,
    outfit: Outfit,
    span: str | None = None,
    kills: int | None = None,
    each: int = 1,
    anyway: bool = False,
    parties: Sequence[str] = (),
) -> Foraged:
    """Goes on for the span or until the kills are made, whichever is first. Every find is `each` kills."""
    search = search_on(turn, party, creature, region, outfit)
    campaign, start = turn.campaign, turn.today
    moving = _moving(turn, search.party, parties)
    if not span and kills is None:
        raise Refusal("Say when to stop: after some days (--for), or at some kills (--kills).")
    days = parse_span(campaign.almanac, span, start) if span else limits.FORAGE_DAYS
    end, period = (
        start + within(days, 1, limits.FORAGE_DAYS, "The days of foraging"),
        duration(campaign, search),
    )
    wanted = limits.COUNT if kills is None else within(kills, 1, limits.COUNT, "The kills")
    within(each, 1, limits.COUNT, "The kills for each find")
    if period > days:
        raise Refusal(f"One search takes {plural(period, 'day')} there. Allow at least that long.")
    refuse_while_due(campaign, Group(moving, start))
    hunts: list[Hunt] = []
    taken, stopped = 0, ""
    while not stopped:
        if turn.today + period > end:
            _pass(turn, moving, end - turn.today)
        else:
            hunt = set_out(turn, search, anyway)
            hunt = turn.put(replace(hunt, forage=hunts[0].id if hunts else hunt.id))
            hunts.append(_one_search(turn, moving, hunt, end, min(each, wanted - taken)))
            taken += hunts[-1].taken
        stopped = "kills" if taken >= wanted else _why_stop(turn, moving, search, hunts[-1], end)
    if stopped != "fumble":
        close_untold(turn, search.party.id)
    result = Foraged(turn.today - start, hunts, taken, Group(moving, turn.today), stopped)
    turn.say(
        "hunt",
        _summary(turn, moving, search, result) + reminders_text(falling(campaign, start + 1, turn.today)),
    )
    return result


def _moving(turn: Turn, forager: Party, named: Sequence[str]) -> tuple[int, ...]:
    """Every party on the forager's day, unless some are named, or are at the table."""
    campaign = turn.campaign
    if named:
        return named_group(campaign, [forager.name, *named], "advance together").parties
    if turn.table:
        return turn.table.parties if forager.id in turn.table.parties else (forager.id,)
    return all_on(campaign, turn.today).parties


def _pass(turn: Turn, moving: tuple[int, ...], days: int) -> None:
    for news in pass_days(turn, Group(moving, turn.today), days).news:
        turn.warn(turn.campaign.tell(f"On {dated(turn.today)}: {news}."))


def _interrupted(turn: Turn, moving: tuple[int, ...], hunt: Hunt) -> str:
    if any(other.id != hunt.id for other in due_hunts(turn.campaign, moving)):
        return "save"
    return "" if next_stop(turn.campaign, turn.today, turn.today) is None else "reminder"


def _one_search(turn: Turn, moving: tuple[int, ...], hunt: Hunt, end: int, kills: int) -> Hunt:
    while hunt.stage is Stage.SEARCHING:
        if hunt.due > end:
            return abandon_hunt(turn, hunt.id)
        _pass(turn, moving, hunt.due - turn.today)
        if hunt.due == turn.today:
            hunt = roll_save(turn, hunt.id)
        if _interrupted(turn, moving, hunt):
            break
    return finish_hunt(turn, hunt.id, "killed", kills) if hunt.stage is Stage.FOUND else hunt


def _why_stop(turn: Turn, moving: tuple[int, ...], search: Search, hunt: Hunt, end: int) -> str:
    if hunt.saves and hunt.saves[-1].band is Band.FUMBLE:
        return "fumble"
    if why := _interrupted(turn, moving, hunt):
        return why
    if not turn.world.alive(search.creature, search.region.id):
        return "depleted"
    return "days" if turn.today >= end else ""


def _summary(turn: Turn, moving: tuple[int, ...], search: Search, result: Foraged) -> str:
    last = result.hunts[-1]
    waiting = ", ".join(ref(Party, hunt.party) for hunt in due_hunts(turn.campaign, moving))
    came = last.saves[-1].encounter if last.saves else None
    why = {
        "fumble": f". Stopped by a fumble: {quoted(came or 'say what came')}",
        "save": f". Stopped for the Save of {waiting}",
        "reminder": ". Stopped for a reminder",
    }.get(result.stopped, "")
    searches = plural(len(result.hunts), "search", "searches")
    return (
        f"{named(search.party)} foraged for {named(search.creature)} in {named(search.region)}: "
        f"{plural(result.days, 'day')}, {searches}, {result.kills:,} killed, "
        f"{left_text(turn.world, search.creature, search.region.id)}{why}"
        f"{'. Their last search goes on' if last.afoot else ''}"
    )
