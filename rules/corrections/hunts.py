"""Correcting a search, however long ago. Nothing is rerolled, and nothing changes unless the GM says so."""

from msgspec import Struct
from msgspec.structs import replace

from rules.base.record import Dated, day_ref, tag
from rules.base.refusal import Refusal, check_range
from rules.corrections.contradictions import contradiction_text, should_strike_out
from rules.corrections.encounter_checks import revise_fumble
from rules.records.doubts import Cause, Doubt
from rules.records.search import Band, Fate, Hunt, Save, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search.hunts import ending_text, record_fate
from rules.search.modifiers import Search
from rules.search.odds import half
from rules.search.outcome import (
    TypedSave,
    dice_text,
    fate_text,
    hunt_after_saves,
    hunt_text,
    read_d6,
    reason_to_fail,
    resolve_save,
    save_text,
)
from rules.search.plan import search_days
from rules.search.rejudging import days_at_start, outcome_key, recalculated_save, revised_save, search_at
from rules.state.earlier import world_before
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.travel.journeys import JOURNEYS, as_far_as_played, road_encounters, verify_journey
from rules.world.lifecycle import Lifecycle, strike_out
from rules.world.overlaps import overlapping, refuse_overlap, refuse_to_restore
from rules.world.populations import remaining_text


class HuntCorrection(Struct, frozen=True):
    """Who, what and where; one Save's dice; the fate. None leaves a part as it is."""

    party: str | None = None
    creature: str | None = None
    region: str | None = None
    save: int | None = None  # from 1, and the last by default
    typed: TypedSave = TypedSave()  # its modifiers replace those given at the Save
    find_die: str | None = None
    fate: str | None = None
    count: int | None = None


def replace_save(turn: Turn, old: Hunt, place: int, save: Save, settle: str | None) -> tuple[Hunt, str]:
    """Return the hunt with one Save replaced, and the words for what that did to later events."""
    was = old.saves[place]
    turn.move_to(was.day)
    new = replace(old, saves=(*old.saves[:place], save, *old.saves[place + 1 :]))
    contradicted, struck = [], False
    if outcome_key(save) != outcome_key(was):
        followed = hunt_after_saves(turn.campaign, old, (*old.saves[:place], save))
        in_the_way = overlapping(turn, old.party, was.day, followed.due, followed)
        crowded = [each for each in in_the_way if each.started >= was.day]
        contradicted = [f"the Save of {day_ref(s.day)} ({dice_text(s)})" for s in old.saves[place + 1 :]]
        if old.fate:
            contradicted.append(fate_text(old))
        contradicted += [
            f"{each.noun} {each.id}, on which they set out on {day_ref(each.started)}" for each in crowded
        ]
        if struck := should_strike_out(turn, contradicted, settle):
            new = followed
            for each in crowded:
                if isinstance(each, Hunt):
                    strike_out(turn, HUNTS, each.id)
                else:
                    strike_out(turn, JOURNEYS, each.id)
            turn.move_to(was.day)
    if new.ended is None and old.ended is not None:
        turn.warn(f"{turn.campaign.caption(old)} is open again, and waits for its next step.")
        for other in turn.campaign.all(Hunt):
            if other.party == old.party and other.in_progress and other.id != old.id and not old.detached:
                later, own = turn.campaign.caption(other), turn.campaign.caption(old)
                turn.warn(f"{later} has set out since. {own} must be played out first.")
    turn.put(new, was=old)
    return new, f"was {dice_text(was)}; now {save_text(save)}{contradiction_text(contradicted, struck)}"


def _amend_save(turn: Turn, old: Hunt, asked: HuntCorrection, settle: str | None) -> tuple[Hunt, str]:
    if not old.saves:
        raise Refusal(
            f"{turn.campaign.caption(old)} has no rolled Save to amend. Edit or abandon it instead."
        )
    number = len(old.saves) if asked.save is None else asked.save
    place = check_range(number, 1, len(old.saves), "The Save's number") - 1
    new = was = old.saves[place]
    if dice := asked.typed.thrown():
        new = replace(new, dice=dice)
    if asked.typed.modifiers is not None:
        kept = (modifier for modifier in was.modifiers if modifier.cause != "late")
        new = replace(new, modifiers=(*kept, *asked.typed.late()))
    if asked.find_die:
        new = replace(new, find_die=read_d6(asked.find_die, 1)[0])
    if new == was:
        return old, ""
    world, search = search_at(turn.campaign, old, place)
    if was.band is not Band.FAILURE:
        new = replace(new, why=reason_to_fail(world, search))
    now, text = replace_save(turn, old, place, resolve_save(new, search.creature), settle)
    return now, f"{hunt_text(now)}, amended: {text}"


def _amend_fate(turn: Turn, old: Hunt, asked: HuntCorrection) -> tuple[Hunt, str]:
    if old.fate is None:
        raise Refusal(
            f"{turn.campaign.caption(old)} has no fate on record to amend. Amend its Save, or finish it."
        )
    fate, count = asked.fate or old.fate, old.count if asked.count is None else asked.count
    if (fate, count) == (old.fate, old.count):
        return old, ""
    new = record_fate(turn, old, fate, count)
    return new, f"Amended from {old.fate} {old.count:,}: {ending_text(turn.world, new)}"


def _move(turn: Turn, old: Hunt, asked: HuntCorrection) -> tuple[Hunt, str]:
    """Give a hunt another party, creature or region.

    A Save that would have gone another way is put in doubt, not changed.
    """
    campaign = turn.campaign
    turn.move_to(old.saves[-1].day if old.saves else old.started)
    world = turn.world_on(old.started)
    new = replace(
        old,
        party=world.named(Party, asked.party).id if asked.party else old.party,
        creature=world.named(Creature, asked.creature).id if asked.creature else old.creature,
        region=world.named(Region, asked.region).id if asked.region else old.region,
    )
    if new == old:
        return old, ""
    if turn.campaign.get(Journey, old.journey) and (new.party, new.region) != (old.party, old.region):
        raise Refusal(f"{turn.campaign.caption(old)} is on the road. Abandon it, and start another.")
    if (new.party, new.region) != (old.party, old.region):
        new = replace(new, hex=0)
    if new.stage is Stage.SEARCHING and not new.saves:
        days = search_days(world, Search.of(world, new))
        new = replace(new, period=days, due=new.started + new.travel_days + days)
    if (reached := campaign.party_day(new.party)) < max(turn.today, new.ended or 0):
        name = campaign.require(Party, new.party).name
        raise Refusal(
            f"{name} is on {turn.campaign.almanac.dated(reached)}, and hunt {old.id} is later. Advance "
            "them to it first."
        )
    refuse_overlap(turn, new.party, *new.span, new)
    saves = list(new.saves)
    for place, save in enumerate(new.saves):
        again = recalculated_save(campaign, new, place)
        if (outcome_key(again), again.lair) == (outcome_key(save), save.lair):
            saves[place] = again
    new = turn.put(replace(new, saves=tuple(saves)), was=old)
    fate_stands = new.fate and not asked.fate and asked.count is None
    ending = f". {ending_text(turn.world, new)}" if fate_stands else ""
    return new, f"Amended from {hunt_text(old)} to {hunt_text(new)}{ending}"


def amend_hunt(turn: Turn, hunt: int, asked: HuntCorrection, settle: str | None = None) -> Hunt:
    """Correct a hunt's party, creature or region, one Save's dice, or its fate."""
    now, lines = require_not_struck(turn.campaign, Hunt, hunt), []
    if asked.party or asked.creature or asked.region:
        now, line = _move(turn, now, asked)
        lines.append(line)
    if asked.typed != TypedSave() or asked.find_die:
        now, line = _amend_save(turn, now, asked, settle)
        lines.append(line)
    if asked.fate or asked.count is not None:
        now, line = _amend_fate(turn, now, asked)
        lines.append(line)
    if any(lines):
        turn.say("amend", ". ".join(filter(None, lines)), about=(tag(Hunt, hunt),))
    return now


def _belongings(turn: Turn, hunt: Hunt) -> list[Dated]:
    journey = turn.index.get(Journey, hunt.journey)
    return [journey, *road_encounters(turn, journey)] if journey else []


def _verify(turn: Turn, hunt: Hunt) -> None:
    if hunt.retired:
        return
    refuse_to_restore(turn, hunt)
    if (journey := turn.index.get(Journey, hunt.journey)) and not journey.retired:
        verify_journey(turn, turn.put(as_far_as_played(turn.campaign, journey), was=journey))


def _announce(turn: Turn, hunt: Hunt, verb: str) -> None:
    turn.move_to(hunt.saves[-1].day if hunt.saves else min(hunt.started, turn.campaign.day))
    text = f"{verb}: {hunt_text(hunt)}"
    if hunt.taken:
        world = turn.world
        text += f": {remaining_text(world, world.require(Creature, hunt.creature), hunt.region)}"
    turn.say("amend", text)


HUNTS = Lifecycle(Hunt, _announce, belongings=_belongings, verify=_verify)


def _with_days_again(turn: Turn, old: Hunt) -> Hunt:
    """Return a hunt with each of its Saves moved to the day that the facts give."""
    period = whole = days_at_start(turn.campaign, old)
    day, saves = old.started + old.travel_days + period, []
    for save in old.saves:
        saves.append(replace(save, day=day, period=period))
        period = half(period) if save.band is Band.SEVEN else whole  # a rival searches again after a miss
        day += period
    if len(saves) == 0 or old.stage is Stage.SEARCHING or old.abandoned:
        new = replace(old, saves=tuple(saves), period=period, due=day)
    else:
        ended = None if old.ended is None else saves[-1].day
        new = replace(old, saves=tuple(saves), period=saves[-1].period, due=saves[-1].day, ended=ended)
    reached = turn.campaign.party_day(old.party) if old.ended is None or not old.abandoned else old.ended
    if saves and saves[-1].day > reached:
        raise Refusal(
            f"Its Save would fall on {turn.campaign.almanac.dated(saves[-1].day)}, which they had not "
            "reached. "
            "Keep it as it was played, or strike it out and enter it again."
        )
    refuse_overlap(turn, new.party, *new.span, old)
    return new


def revise_hunt(turn: Turn, doubt: Doubt, settle: str | None) -> Hunt:
    """Make a hunt follow the facts that a doubt names."""
    old = require_not_struck(turn.campaign, Hunt, doubt.number)
    if doubt.cause is Cause.ROUTE:
        if not old.detached:
            raise Refusal(
                f"{turn.campaign.caption(old)} would need a journey. "
                "Keep it, or strike it out and enter it again."
            )
        old = turn.put(replace(old, travel_days=int(doubt.expected)), was=old)
        doubt = replace(doubt, cause=Cause.DAYS)
    if doubt.cause is Cause.ENCOUNTER:
        return revise_fumble(turn, old)
    if doubt.cause is Cause.SHORT:
        world = world_before(turn.campaign, old, "fate", old.saves[-1].day)
        count = world.alive(world.require(Creature, old.creature), old.region)
        return amend_hunt(
            turn, old.id, HuntCorrection(count=count) if count else HuntCorrection(fate=Fate.ESCAPED)
        )
    if doubt.cause is Cause.PLACE:
        raise Refusal(
            "That changes who went, or how. Keep the hunt as it was played, "
            "or strike it out and enter it again."
        )
    if doubt.cause is Cause.DAYS:
        new = turn.put(_with_days_again(turn, old), was=old)
        turn.say("amend", f"{hunt_text(new)}, revised: its Save is on {day_ref(new.due)}", on=new.started)
        return new
    new, text = replace_save(turn, old, doubt.part, revised_save(turn.campaign, old, doubt), settle)
    turn.say("amend", f"{hunt_text(new)}, revised: {text}")
    return new
