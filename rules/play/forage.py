"""Foraging: one search repeated as a single action. A forage that is interrupted can be resumed."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, escape_refs, name_ref, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import plural
from rules.calendar.date_parsing import parse_span
from rules.play.clock import Advanced, accompanying_parties, pass_days, refuse_while_due, reminders_text
from rules.records.search import Band, Hunt, Outfit, Stage
from rules.records.supplies import Amount
from rules.records.unfinished import Forage
from rules.records.world import Creature, Party, Region
from rules.search.due import due_hunts, interrupted_forages, is_due
from rules.search.hunts import abandon_hunt, finish_hunt, roll_save
from rules.search.modifiers import Search
from rules.search.plan import plan, search_days
from rules.search.planner import daily_yield
from rules.search.starting import close_untold, search_on, set_out, with_those_left
from rules.state.active_group import Group, group_on_day
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.supplies.levels import (
    Level,
    find_level,
    full_level_text,
    level_named,
    levels,
    shortage_text,
    yield_of,
)
from rules.world.amounts import parse_amount
from rules.world.groups import refuse_rival
from rules.world.populations import remaining_text
from rules.world.reminders import next_stop, pass_reminders
from rules.world.scheduled import waiting_items

_MOST_WARNINGS = 8


class Foraged(NamedTuple):
    days: int
    hunts: list[Hunt]
    kills: int
    moved: Group
    stopped: str  # days, kills, fed, fumble, save, depleted, dice, or the kind of any other halt
    from_behind: bool
    halted: list[DayEvent]

    @property
    def advanced(self) -> Advanced:
        return Advanced(self.days, 0, [], self.moved, self.from_behind, self.halted)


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
    real_dice: bool = False,
    supply: str | None = None,
    travel: bool | None = None,
) -> Foraged:
    """Hunt until the span is over, the kills are made or the party has `supply`, such as rations=200.

    Every find is `each` kills. With `real_dice` it stops at each Save, to be resumed after the roll.
    """
    search = search_on(turn, party, creature, region, outfit)
    campaign, start = turn.campaign, turn.today
    refuse_rival(search.party, "forage")
    moving = accompanying_parties(turn, search.party, parties)
    if not (span or supply) and kills is None:
        raise Refusal("Say when to stop: after some days, or at some kills.", field="span, kills")
    days = parse_span(campaign.almanac, span, start) if span else limits.FORAGE_DAYS
    check_range(days, 1, limits.FORAGE_DAYS, "The days of foraging")
    if (period := search_days(turn.world, search)) > days:
        raise Refusal(f"One search takes {plural(period, 'day')} there. Allow at least that long.")
    terms = Forage(
        party=search.party.id,
        creature=search.creature.id,
        region=search.region.id,
        started=start,
        end=start + days,
        open_ended=not span,
        kills=None if kills is None else check_range(kills, 1, limits.COUNT, "The kills"),
        each=check_range(each, 1, limits.COUNT, "The kills for each find"),
        supply=_supply_goal(turn, search, supply) if supply else None,
        anyway=anyway,
        real_dice=real_dice,
        company=moving if parties else (),
        first_hunt=campaign.next_id(Hunt),
    )
    if terms.supply and not _keeps_up(turn, terms, search):
        turn.warn(f"On average they use more {terms.supply.supply} than this brings.")
    with turn.deferring_cache():
        return _run_forage(turn, terms, search, moving, [], travel=travel)


def _supply_goal(turn: Turn, search: Search, text: str) -> Amount:
    goal = parse_amount(text)
    level = level_named(turn.world, search.party.id, goal.supply)
    if not yield_of(search.creature, level.name):
        raise Refusal(
            f"{search.creature.name} yields no {level.name}. Choose other game, or give it that yield.",
            field="supply",
        )
    if level.amount >= goal.amount:
        raise Refusal(
            f"They have {level.amount:,} {level.name} already. Give a higher amount.", field="supply"
        )
    return Amount(level.name, goal.amount)


def _goal_level(turn: Turn, terms: Forage) -> Level | None:
    """Return the supply that a forage is for, if it is for one and the party still keeps that."""
    return find_level(levels(turn.world, terms.party), terms.supply.supply) if terms.supply else None


def _keeps_up(turn: Turn, terms: Forage, search: Search) -> bool:
    """Tell whether a forage for a supply brings more of it, on average, than the party uses."""
    level = _goal_level(turn, terms)
    return level is not None and daily_yield(plan(turn.world, search), level.name) * terms.each > level.daily


def _interrupted_forage(campaign: Campaign, party: str | None) -> Forage:
    forages = interrupted_forages(campaign, [campaign.named(Party, party).id] if party else None)
    if not forages:
        raise Refusal("No forage is waiting to go on: none was interrupted, or its days are over. Begin one.")
    return forages[-1]


def resume_forage(turn: Turn, party: str | None = None) -> Foraged:
    """Resume a party's forage, or the last to be interrupted. Its earlier kills count towards its goal."""
    campaign = turn.campaign
    terms = _interrupted_forage(campaign, party)
    forager, day = campaign.require(Party, terms.party), campaign.party_day(terms.party)
    quarry = campaign.require(Creature, terms.creature).name, campaign.require(Region, terms.region).name
    search = search_on(turn, forager.name, *quarry, find_by_id(campaign, Hunt, terms.last_hunt).outfit)
    companions = [
        campaign.require(Party, each).name
        for each in group_on_day(campaign, day).parties
        if each in terms.company
    ]
    earlier = turn.index.during(Hunt, terms.started, terms.end, terms.party)
    theirs = [hunt for hunt in earlier if hunt.forage == terms.first_hunt]
    with turn.deferring_cache():
        return _run_forage(
            turn, terms, search, accompanying_parties(turn, forager, companions), theirs, resumed=True
        )


def drop_forage(turn: Turn, party: str | None = None) -> None:
    """Give up an interrupted forage."""
    terms = _interrupted_forage(turn.campaign, party)
    turn.move_to(turn.campaign.party_day(terms.party))
    turn.remove(terms)
    turn.say("hunt", f"{ref(Party, terms.party)} gave up foraging for {ref(Creature, terms.creature)}")


def forage_can_continue(campaign: Campaign, hunt: Hunt) -> bool:
    """Return whether a forage's Save was just rolled with real dice, and nothing else needs the GM."""
    terms, day = campaign.get(Forage, hunt.party), campaign.party_day(hunt.party)
    if not (terms and terms.real_dice and terms.last_hunt == hunt.id) or hunt.saves[-1].band is Band.FUMBLE:
        return False
    if terms not in interrupted_forages(campaign) or due_hunts(campaign, group_on_day(campaign, day).parties):
        return False
    return next_stop(campaign, day, day) is None and not (day == campaign.day and waiting_items(campaign))


def _run_forage(
    turn: Turn,
    terms: Forage,
    search: Search,
    moving: tuple[int, ...],
    earlier: list[Hunt],
    resumed: bool = False,
    travel: bool | None = False,
) -> Foraged:
    start = turn.today
    # Running out of the supply that they forage for only warns, if the forage is likely to restore it.
    expected_shortage = (
        shortage_text(terms.party, terms.supply.supply)
        if terms.supply and _keeps_up(turn, terms, search)
        else ""
    )
    from_behind = start < turn.campaign.day
    rolls_own = resumed and not terms.real_dice and any(is_due(turn.campaign, hunt) for hunt in earlier)
    refuse_while_due(
        turn.campaign, Group(tuple(p for p in moving if not (rolls_own and p == terms.party)), start)
    )
    wanted = (terms.kills or limits.COUNT) - sum(hunt.taken for hunt in earlier)
    unfinished = [hunt for hunt in earlier if hunt.stage in (Stage.SEARCHING, Stage.FOUND)]
    hunts: list[Hunt] = []
    halts: list[DayEvent] = []
    taken = 0
    stopped = _why_over(turn, terms, search, wanted) if resumed and not unfinished else ""
    while not stopped:
        hunt = None
        search = with_those_left(turn, Search.on(turn.world, search))
        if unfinished:
            hunt = unfinished.pop()
        elif turn.today + search_days(turn.world, search) <= terms.end:
            hunt = set_out(turn, search, terms.anyway, False if hunts else travel, forage=terms.first_hunt)
        if hunt:
            hunt, halts = _one_search(
                turn, terms, moving, hunt, max(min(terms.each, wanted - taken), 1), expected_shortage
            )
            hunts.append(hunt)
            taken += hunt.taken
        else:
            halts = _pass_forage_days(turn, moving, terms.end - turn.today, expected_shortage)
        if _why_over(turn, terms, search, wanted - taken) not in ("kills", "fed"):
            stopped = _why_interrupted(turn, terms, moving, hunt, halts)
        stopped = stopped or _why_over(turn, terms, search, wanted - taken)
    if stopped != "fumble":
        close_untold(turn, terms.party)
    _save_or_remove_forage(turn, replace(terms, last_hunt=hunts[-1].id) if hunts else terms, stopped)
    moved = Group(moving, turn.today)
    result = Foraged(turn.today - start, hunts, taken, moved, stopped, from_behind, halts)
    so_far = sum(hunt.taken for hunt in earlier) + taken if resumed else None
    turn.say("hunt", _summary(turn, search, result, so_far) + reminders_text(pass_reminders(turn, start)))
    return result


def _save_or_remove_forage(turn: Turn, terms: Forage, stopped: str) -> None:
    if stopped == "dice" or (stopped not in ("days", "kills", "fed", "depleted") and turn.today < terms.end):
        turn.put(terms)
    elif old := turn.campaign.get(Forage, terms.party):
        turn.remove(old)


def _pass_forage_days(
    turn: Turn, moving: tuple[int, ...], days: int, expected_shortage: str
) -> list[DayEvent]:
    """Pass days, and return the halts that interrupt a forage.

    An arrival only warns, as does the event whose text is `expected_shortage`.
    """
    halts = []
    for event in pass_days(turn, Group(moving, turn.today), days).events if days else ():
        if event.kind == "automatic":
            full = len(turn.warnings) >= _MOST_WARNINGS
            turn.warn(
                "More happened by itself: see the month." if full else turn.campaign.render(f"{event.text}.")
            )
        elif not event.halts or event.kind == "arrival" or event.text == expected_shortage:
            turn.warn(turn.campaign.render(f"On {day_ref(turn.today)}: {event.text}."))
        elif event.kind != "save":
            halts.append(event)
    return halts


def _why_interrupted(
    turn: Turn, terms: Forage, moving: tuple[int, ...], hunt: Hunt | None, halts: list[DayEvent]
) -> str:
    if hunt and hunt.saves and hunt.saves[-1].band is Band.FUMBLE:
        return "fumble"
    if hunt and terms.real_dice and is_due(turn.campaign, hunt):
        return "dice"
    if any(
        other.party != terms.party or other.forage != terms.first_hunt
        for other in due_hunts(turn.campaign, moving)
    ):
        return "save"
    return halts[0].kind if halts else ""


def _why_over(turn: Turn, terms: Forage, search: Search, wanted: int) -> str:
    if wanted <= 0:
        return "kills"
    if terms.supply and (level := _goal_level(turn, terms)) and level.amount >= terms.supply.amount:
        return "fed"
    if not turn.world.alive(search.creature, search.region.id):
        return "depleted"
    return "days" if turn.today >= terms.end else ""


def _one_search(
    turn: Turn, terms: Forage, moving: tuple[int, ...], hunt: Hunt, kills: int, expected_shortage: str
) -> tuple[Hunt, list[DayEvent]]:
    halts: list[DayEvent] = []
    while hunt.stage is Stage.SEARCHING:
        if hunt.due > terms.end:
            return abandon_hunt(turn, hunt.id), halts
        halts = _pass_forage_days(turn, moving, hunt.due - turn.today, expected_shortage)
        waits = any(halt.kind == "scheduled" for halt in halts)  # what is confirmed may bear on this Save
        if hunt.due == turn.today and not (terms.real_dice or waits):
            hunt = roll_save(turn, hunt.id)
        if _why_interrupted(turn, terms, moving, hunt, halts):
            break
    if hunt.stage is Stage.FOUND:
        today = turn.today
        hunt = finish_hunt(turn, hunt.id, "killed", kills)
        turn.move_to(today)  # the find may be days old
    return hunt, halts


def _summary(turn: Turn, search: Search, result: Foraged, so_far: int | None) -> str:
    """Return a forage's journal line. `so_far` is all its kills, if it was resumed."""
    last, moving = result.hunts[-1] if result.hunts else None, result.moved.parties
    waiting = ", ".join(ref(Party, hunt.party) for hunt in due_hunts(turn.campaign, moving))
    came = last.saves[-1].encounter if last and last.saves else None
    why = {
        "fumble": f". Stopped by a fumble: {escape_refs(came or 'say what came')}",
        "save": f". Stopped for the Save of {waiting}",
        "reminder": ". Stopped for a reminder",
        "dice": ". Their Save is due",
    }.get(result.stopped, "")
    why += "".join(f". {halt.text}" for halt in result.halted if halt.kind != "reminder")
    yielded = (each for each in levels(turn.world, search.party.id) if yield_of(search.creature, each.name))
    why += "".join(f". Now {escape_refs(full_level_text(level))}" for level in yielded)
    in_all = "" if so_far is None else f" ({so_far:,} in all)"
    goes_on = last and last.in_progress and result.stopped != "dice"
    searches = plural(len(result.hunts), "search", "searches")
    return (
        f"{name_ref(search.party)} foraged for {name_ref(search.creature)} in {name_ref(search.region)}: "
        f"{plural(result.days, 'day')}, {searches}, {result.kills:,} killed{in_all}, "
        f"{remaining_text(turn.world, search.creature, search.region.id)}{why}"
        f"{'. Their last search goes on' if goes_on else ''}"
    )
