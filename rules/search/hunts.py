"""Playing a search, from its Save to the creature's fate. Each step is an action of its own."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, clean_note, one_line
from rules.encounters.rolling import has_rows_left, roll_with_gm_notes
from rules.records.search import Band, Fate, Hunt, Save, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Region
from rules.search.due import is_due
from rules.search.modifiers import Search
from rules.search.outcome import (
    TypedSave,
    fate_text,
    hunt_after_saves,
    hunt_text,
    new_save,
    read_d6,
    resolve_save,
    rolled_text,
)
from rules.search.outfit_request import OutfitRequest
from rules.search.plan import coming_save, plan
from rules.state.campaign import World
from rules.state.earlier import world_before
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.supplies.levels import gain_text
from rules.travel.journeys import end_journey_today
from rules.world.biomes import encounter_table
from rules.world.inheritance import regroupings
from rules.world.overlaps import overlapping, refuse_overlap
from rules.world.populations import last_take, remaining_text, take_text


def _wrong_stage(turn: Turn, hunt: Hunt) -> Refusal:
    remedy = "Roll it" if is_due(turn.campaign, hunt) else "Advance to it"
    state = {
        Stage.SEARCHING: f"has its Save on {turn.dated(hunt.due)}. {remedy}",
        Stage.FIND_DIE: "has its Save rolled, and waits for the d6. Roll that, or amend the Save",
        Stage.ENCOUNTER: "has its Save rolled, and waits for the encounter. Roll that, or amend the Save",
        Stage.FOUND: "has found its creature. Finish it as killed, captured, escaped or left",
    }.get(hunt.stage, "is over. To change it, amend it or undo")
    return Refusal(f"{turn.campaign.caption(hunt)} {state}.")


def roll_save(
    turn: Turn,
    hunt: int,
    typed: TypedSave | None = None,
    find_die: str | None = None,
    encounter_roll: int | None = None,
    pause: bool = False,
    anyway: bool = False,
) -> Hunt:
    """Roll a hunt's Save and any roll that follows, or use the dice that were typed.

    With `pause`, only one roll is made, and the next waits for real dice.
    """
    old = now = require_not_struck(turn.campaign, Hunt, hunt)
    typed = typed or TypedSave()
    d6 = read_d6(find_die, 1)[0] if find_die else None
    if not is_due(turn.campaign, old) or (typed.given and old.stage is not Stage.SEARCHING):
        raise _wrong_stage(turn, old)
    turn.move_to(old.due)
    world, rng = turn.world, turn.rng
    search = Search.of(world, old)

    def settled(earlier: tuple[Save, ...], save: Save) -> Hunt:
        return hunt_after_saves(world, old, (*earlier, resolve_save(save, search.creature)))

    if old.stage is Stage.SEARCHING:
        dice = typed.thrown() or (rng.randint(1, 6), rng.randint(1, 6))
        now = settled(old.saves, new_save(world, old, dice, typed.late()))
    go_on = not pause or now is old
    if now.stage is Stage.FIND_DIE and (go_on or d6):
        now = settled(now.saves[:-1], replace(now.saves[-1], find_die=d6 or rng.randint(1, 6)))
    elif now.stage is Stage.ENCOUNTER:
        table = encounter_table(world, search.region)
        if table is None or (encounter_roll is None and not has_rows_left(world, table, old.region)):
            turn.warn(f"No encounter is left to draw in {search.region.name}. Say what came.")
            now = replace(now, stage=Stage.UNTOLD, ended=turn.today)
        elif go_on or encounter_roll is not None:
            came = roll_with_gm_notes(turn, table.name, rng, encounter_roll, old.region, anyway).text
            now = settled(now.saves[:-1], replace(now.saves[-1], encounter=came))
    now = turn.put(_end_before_next_outing(turn, now))
    more = f". Next Save on {day_ref(now.due)}" if now.stage is Stage.SEARCHING else ""
    turn.say("hunt", rolled_text(now) + more)
    return now


def _end_before_next_outing(turn: Turn, hunt: Hunt) -> Hunt:
    """Abandon a hunt that was entered late, if a Seven would carry it into the party's next outing."""
    if hunt.stage is Stage.SEARCHING:
        for later in overlapping(turn, hunt.party, turn.today, hunt.due, hunt):
            if later.started < turn.today:
                continue  # a loss has left too few for two hunts that were both out already
            turn.warn(
                f"They set out on {later.noun} {later.id} on {turn.dated(later.started)}, and gave this up."
            )
            return replace(hunt, stage=Stage.OVER, ended=later.started, abandoned=True)
        for merge in regroupings(turn.campaign):
            if merge.merged and merge.party == hunt.party and turn.today <= merge.day < hunt.due:
                turn.warn(f"They merged with another party on {turn.dated(merge.day)}, and gave this up.")
                return replace(hunt, stage=Stage.OVER, ended=merge.day, abandoned=True)
    return hunt


def explain_hunt(turn: Turn, hunt: int, text: str) -> Hunt:
    """Record the GM's reason for a failure, or what came after a fumble, and close the hunt."""
    old = require_not_struck(turn.campaign, Hunt, hunt)
    save, words = old.saves[-1] if old.saves else None, one_line(clean_note(text))
    if save is None or not (save.reason or save.band is Band.FUMBLE):
        raise Refusal(
            f"{turn.campaign.caption(old)} did not end in a failure or a fumble. Add a note instead."
        )
    if words:
        save = replace(save, encounter=words) if save.band is Band.FUMBLE else replace(save, told=words)
    new = replace(old, saves=(*old.saves[:-1], save), stage=Stage.OVER, ended=save.day)
    if new != old:
        turn.say("hunt", rolled_text(new), on=save.day)
    return turn.put(new, was=old)


def record_fate(turn: Turn, hunt: Hunt, fate: str, count: int) -> Hunt:
    """Save the fate of a creature that was found. It is dated the day of the find."""
    end = choose("fate", fate, {each.value: each for each in Fate})
    day, count = hunt.saves[-1].day, check_range(count, 1, limits.COUNT, "The count")
    turn.move_to(day)
    new = replace(hunt, stage=Stage.OVER, fate=end, count=count, ended=day)
    if end.takes:
        world = world_before(turn.campaign, hunt, "fate", day)
        creature, region = world.require(Creature, hunt.creature), world.require(Region, hunt.region)
        alive = world.alive(creature, region.id)
        if not alive:
            take = last_take(world, creature, region.id)
            why = f" The last was {world.render(take_text(take))}." if take else ""
            raise Refusal(f"No {creature.name} is left in {region.name}.{why} Record it as escaped or left.")
        if count > alive:
            turn.warn(f"Only {alive:,} lived there, so {alive:,} taken, not {count:,}.")
            new = replace(new, count=alive)
    return turn.put(new, was=hunt)


def ending_text(world: World, hunt: Hunt) -> str:
    """Return a hunt's fate and how many are left, as journal text. `world` is that of the find."""
    left = remaining_text(world, world.require(Creature, hunt.creature), hunt.region)
    return fate_text(hunt) + (f": {left}" if hunt.taken else "")


def finish_hunt(turn: Turn, hunt: int, fate: str, count: int = 1) -> Hunt:
    """End a hunt as killed, captured, escaped or left."""
    old = require_not_struck(turn.campaign, Hunt, hunt)
    if old.stage is not Stage.FOUND:
        raise _wrong_stage(turn, old)
    new = record_fate(turn, old, fate, count)
    world, kills = turn.world, new.count if new.fate is Fate.KILLED else 0
    gain = gain_text(world, new.party, world.require(Creature, new.creature), kills)
    turn.say("hunt", ending_text(world, new) + gain)
    return new


def abandon_hunt(turn: Turn, hunt: int) -> Hunt:
    """Give up a hunt on its party's day, and stop any journey to it."""
    old = require_not_struck(turn.campaign, Hunt, hunt)
    if old.ended is not None:
        raise _wrong_stage(turn, old)
    turn.move_to(min(turn.campaign.party_day(old.party), old.due))
    if journey := turn.campaign.get(Journey, old.journey):
        end_journey_today(turn, journey)
    turn.say("hunt", f"{hunt_text(old)}: gave up{', and stopped on the way' if journey else ''}")
    over = replace(
        old, started=min(old.started, turn.today), stage=Stage.OVER, ended=turn.today, abandoned=True
    )
    return turn.put(over)


def edit_hunt(turn: Turn, hunt: int, request: OutfitRequest) -> Hunt:
    """Change what the party brings to the coming Save. New days count from the start of this period."""
    old = require_not_struck(turn.campaign, Hunt, hunt)
    if old.stage is not Stage.SEARCHING:
        raise _wrong_stage(turn, old)
    new = replace(old, outfit=request.outfit(old.outfit))
    if new != old:
        new = replace(new, saves=tuple(replace(save, outfit=save.outfit or old.outfit) for save in old.saves))
    turn.move_to(min(turn.campaign.party_day(old.party), old.due))
    world = turn.world
    planned = plan(world, Search.of(world, new))
    if new.outfit.days != old.outfit.days:
        due = (old.saves[-1].day if old.saves else old.started + old.travel_days) + planned.days
        if old.due >= turn.campaign.party_day(old.party):
            due = max(due, turn.today)  # days that they have spent searching are not given back
        new = replace(new, period=planned.days, due=due)
    if (new.due, new.outfit.size) != (old.due, old.outfit.size):
        refuse_overlap(turn, old.party, old.started, new.due, new)
    if new != old:
        net = coming_save(turn.world_on(new.due), new).net
        turn.say("hunt", f"{hunt_text(new)}: now at {net:+}, Save on {day_ref(new.due)}")
    return turn.put(new)
