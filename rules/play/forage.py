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
from rules.search.due import due_hunts, interrupted_forages, is_due, whose_saves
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
    run = _ForageRun(turn, terms, search, moving)
    if terms.supply and not run.keeps_up:
        turn.warn(f"On average they use more {terms.supply.supply} than this brings.")
    with turn.deferring_cache():
        return run.play(travel)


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


def _interrupted_forage(campaign: Campaign, party: str | None) -> Forage:
    forages = interrupted_forages(campaign, [campaign.named(Party, party).id] if party else None)
    if not forages:
        raise Refusal("No forage is waiting to go on: none was interrupted, or its days are over. Begin one.")
    return forages[-1]


def _refuse_endless(turn: Turn, search: Search, supply: str) -> None:
    """Refuse to go on with a forage for a supply that its kills no longer add to."""
    if not find_level(levels(turn.world, search.party.id), supply):
        raise Refusal(f"{search.party.name} no longer keeps {supply}. Set its amount, or give up the forage.")
    if not yield_of(search.creature, supply):
        raise Refusal(
            f"{search.creature.name} no longer yields {supply}. Give it that yield, or give up the forage."
        )


def resume_forage(turn: Turn, party: str | None = None) -> Foraged:
    """Resume a party's forage, or the last to be interrupted. Its earlier kills count towards its goal."""
    campaign = turn.campaign
    terms = _interrupted_forage(campaign, party)
    forager, day = campaign.require(Party, terms.party), campaign.party_day(terms.party)
    quarry = campaign.require(Creature, terms.creature).name, campaign.require(Region, terms.region).name
    search = search_on(turn, forager.name, *quarry, find_by_id(campaign, Hunt, terms.last_hunt).outfit)
    if terms.supply and terms.open_ended and terms.kills is None:
        _refuse_endless(turn, search, terms.supply.supply)
    companions = [
        campaign.require(Party, each).name
        for each in group_on_day(campaign, day).parties
        if each in terms.company
    ]
    earlier = turn.index.during(Hunt, terms.started, terms.end, terms.party)
    theirs = [hunt for hunt in earlier if hunt.forage == terms.first_hunt]
    with turn.deferring_cache():
        return _ForageRun(turn, terms, search, accompanying_parties(turn, forager, companions), theirs).play()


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


class _ForageRun:
    """The days of a forage that one action plays. `earlier` has its hunts so far, if it is resumed."""

    def __init__(
        self,
        turn: Turn,
        terms: Forage,
        search: Search,
        moving: tuple[int, ...],
        earlier: list[Hunt] | None = None,
    ) -> None:
        self._turn, self._terms, self._search, self._moving = turn, terms, search, moving
        self._is_resumed, self._earlier = earlier is not None, earlier or []
        self._kills = sum(hunt.taken for hunt in self._earlier)
        self._halts: list[DayEvent] = []
        goal = self._goal_level()
        # Whether it is for a supply, and brings more of that on average than the party uses.
        self.keeps_up = bool(
            goal and daily_yield(plan(turn.world, search), goal.name) * terms.each > goal.daily
        )

    def play(self, travel: bool | None = False) -> Foraged:
        """Search until the forage is over or interrupted. `travel` is for the way to the first search."""
        turn, terms, start = self._turn, self._terms, self._turn.today
        from_behind = start < turn.campaign.day
        rolls_own = not terms.real_dice and any(is_due(turn.campaign, hunt) for hunt in self._earlier)
        others = tuple(party for party in self._moving if not (rolls_own and party == terms.party))
        refuse_while_due(turn.campaign, Group(others, start))
        unfinished = [hunt for hunt in self._earlier if hunt.stage in (Stage.SEARCHING, Stage.FOUND)]
        hunts: list[Hunt] = []
        stopped = self._why_over() if self._is_resumed and not unfinished else ""
        while not stopped:
            search = self._search = with_those_left(turn, Search.on(turn.world, self._search))
            hunt, self._halts = None, []
            if unfinished:
                hunt = self._play_search(unfinished.pop())
            elif turn.today + search_days(turn.world, search) <= terms.end:
                way = False if hunts else travel
                hunt = self._play_search(set_out(turn, search, terms.anyway, way, forage=terms.first_hunt))
            else:
                self._pass_until(terms.end)
            if hunt:
                hunts.append(hunt)
            stopped = self._why_over()
            if stopped not in ("kills", "fed"):
                stopped = self._why_interrupted(hunt) or stopped
        if stopped != "fumble":
            close_untold(turn, terms.party)
        if stopped == "dice" or (
            stopped not in ("days", "kills", "fed", "depleted") and turn.today < terms.end
        ):
            turn.put(replace(terms, last_hunt=hunts[-1].id) if hunts else terms)
        elif old := turn.campaign.get(Forage, terms.party):
            turn.remove(old)
        taken, moved = sum(hunt.taken for hunt in hunts), Group(self._moving, turn.today)
        result = Foraged(turn.today - start, hunts, taken, moved, stopped, from_behind, self._halts)
        summary = _summary(turn, self._search, result, self._kills if self._is_resumed else None)
        turn.say("hunt", summary + reminders_text(pass_reminders(turn, start)))
        return result

    @property
    def _kills_wanted(self) -> int:
        return (self._terms.kills or limits.COUNT) - self._kills

    def _goal_level(self) -> Level | None:
        """Return the supply that it is for, if it is for one and the party still keeps that."""
        goal = self._terms.supply
        return find_level(levels(self._turn.world, self._terms.party), goal.supply) if goal else None

    def _play_search(self, hunt: Hunt) -> Hunt:
        """Play a hunt through its Sevens to its kills, unless it is interrupted or the days run out."""
        turn, terms = self._turn, self._terms
        while hunt.stage is Stage.SEARCHING:
            if hunt.due > terms.end:
                return abandon_hunt(turn, hunt.id)
            self._pass_until(hunt.due)
            waits = any(halt.kind == "scheduled" for halt in self._halts)  # it may bear on this Save
            if hunt.due == turn.today and not (terms.real_dice or waits):
                hunt = roll_save(turn, hunt.id)
            if self._why_interrupted(hunt):
                break
        if hunt.stage is Stage.FOUND:
            today = turn.today
            hunt = finish_hunt(turn, hunt.id, "killed", max(min(terms.each, self._kills_wanted), 1))
            turn.move_to(today)  # the find may be days old
            self._kills += hunt.taken
        return hunt

    def _pass_until(self, day: int) -> None:
        """Pass days, and keep the halts that interrupt a forage.

        An arrival only warns, as does running out of a supply that the forage is likely to restore.
        """
        turn, terms, self._halts = self._turn, self._terms, []
        expected = shortage_text(terms.party, terms.supply.supply) if terms.supply and self.keeps_up else ""
        days = day - turn.today
        for event in pass_days(turn, Group(self._moving, turn.today), days).events if days else ():
            if event.kind == "automatic" and len(turn.warnings) >= _MOST_WARNINGS:
                turn.warn("More happened by itself: see the month.")
            elif event.kind == "automatic":
                turn.warn(turn.campaign.render(f"{event.text}."))
            elif not event.halts or event.kind == "arrival" or event.text == expected:
                turn.warn(turn.campaign.render(f"On {day_ref(turn.today)}: {event.text}."))
            elif event.kind != "save":
                self._halts.append(event)

    def _why_interrupted(self, hunt: Hunt | None) -> str:
        campaign, terms = self._turn.campaign, self._terms
        if hunt and hunt.saves and hunt.saves[-1].band is Band.FUMBLE:
            return "fumble"
        if hunt and terms.real_dice and is_due(campaign, hunt):
            return "dice"
        due = due_hunts(campaign, self._moving)
        if any((other.party, other.forage) != (terms.party, terms.first_hunt) for other in due):
            return "save"
        return self._halts[0].kind if self._halts else ""

    def _why_over(self) -> str:
        terms = self._terms
        if self._kills_wanted <= 0:
            return "kills"
        if terms.supply and (level := self._goal_level()) and level.amount >= terms.supply.amount:
            return "fed"
        if not self._turn.world.alive(self._search.creature, terms.region):
            return "depleted"
        return "days" if self._turn.today >= terms.end else ""


def _summary(turn: Turn, search: Search, result: Foraged, so_far: int | None) -> str:
    """Return a forage's journal line. `so_far` is all its kills, if it was resumed."""
    last, moving = result.hunts[-1] if result.hunts else None, result.moved.parties
    waiting = whose_saves(turn.campaign, due_hunts(turn.campaign, moving))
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
