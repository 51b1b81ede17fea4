"""Correcting a search, however long ago. Nothing is rerolled, and nothing changes unless the GM says so."""

from msgspec import Struct
from msgspec.structs import replace

from rules.base.record import day_ref, tag
from rules.base.refusal import Refusal, check_range
from rules.play.corrections import drop_doubts, settled_text, strikes
from rules.records.search import Band, Hunt, LastHunt, Save, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search.doubts import doubt_later_saves, doubt_own_saves, revised, save_doubt
from rules.search.hunts import ending_text, meet_fate
from rules.search.lairs import forget_lair, lair_day, learn_lair
from rules.search.modifiers import Search
from rules.search.outcome import TypedSave, dice_text, fate_text, follow, hunt_text, judge, read_d6, save_text
from rules.search.plan import duration
from rules.state.history import find_by_id, require_not_struck, to_strike_or_restore
from rules.state.turn import Turn
from rules.travel.placing import goal_place
from rules.world.doubts import open_doubts, raise_doubt
from rules.world.facts import put_with_facts
from rules.world.overlaps import overlapping, refuse_overlap, refuse_to_restore
from rules.world.places import map_edition, place_of
from rules.world.populations import left_text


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


def _put(turn: Turn, old: Hunt, new: Hunt) -> Hunt:
    """Puts a corrected hunt, with all that follows for the counts, the party's lairs and later Saves."""
    put_with_facts(turn, new, old)
    if (lair_day(old), old.claims()["what"]) != (lair_day(new), new.claims()["what"]):
        if forget_lair(turn, old):
            doubt_later_saves(turn, old)
        if learn_lair(turn, new):
            doubt_later_saves(turn, new)
    for doubt in open_doubts(turn.campaign, new.id):
        if doubt.save >= len(new.saves):
            turn.remove(doubt)
        else:
            now = revised(turn.campaign, turn.past, new, doubt.save, doubt.cause, doubt.add)
            turn.put(replace(doubt, was=new.saves[doubt.save].band, now=now.band))
    return new


def _course(save: Save) -> object:
    """Two Saves with the same course lead to the same later events."""
    if save.found:
        return "found"
    if save.band is Band.SEVEN and not save.empty:
        return "tracks"
    return save.band, save.empty, save.find_die


def rework(turn: Turn, old: Hunt, place: int, save: Save, settle: str | None) -> tuple[Hunt, str]:
    """The hunt with one Save replaced, and the words for what that did to later events."""
    was = old.saves[place]
    turn.move_to(was.day)
    new = replace(old, saves=(*old.saves[:place], save, *old.saves[place + 1 :]))
    contradicted, struck = [], False
    if _course(save) != _course(was):
        followed = follow(turn.campaign, old, (*old.saves[:place], save))
        crowded = overlapping(turn, old.party, was.day, followed.due, old)
        contradicted = [f"the Save of {day_ref(s.day)} ({dice_text(s)})" for s in old.saves[place + 1 :]]
        if old.fate:
            contradicted.append(fate_text(old))
        contradicted += [
            f"{each.noun} {each.id}, on which they set out on {day_ref(each.started)}" for each in crowded
        ]
        if struck := strikes(turn, contradicted, settle):
            new = followed
            for each in crowded:
                if isinstance(each, Hunt):
                    _strike_out(turn, each)
                else:
                    turn.put(replace(each, retired=True), was=each)
    if new.ended is None and old.ended is not None:
        turn.warn(f"Hunt {old.id} is open again, and waits for its next step.")
        for other in turn.campaign.all(Hunt):
            if other.party == old.party and other.in_progress and other.id != old.id:
                turn.warn(f"They have since set out on hunt {other.id}. Play hunt {old.id} out first.")
    _put(turn, old, new)
    return new, f"was {dice_text(was)}; now {save_text(save)}{settled_text(contradicted, struck)}"


def _amend_save(turn: Turn, old: Hunt, asked: HuntCorrection, settle: str | None) -> tuple[Hunt, str]:
    if not old.saves:
        raise Refusal(f"Hunt {old.id} has no rolled Save to amend. Edit or abandon it instead.")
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
    now, text = rework(turn, old, place, judge(new, turn.campaign.require(Creature, old.creature)), settle)
    return now, f"{hunt_text(now)}, amended: {text}"


def _amend_fate(turn: Turn, old: Hunt, asked: HuntCorrection) -> tuple[Hunt, str]:
    if old.fate is None:
        raise Refusal(f"Hunt {old.id} has no fate on record to amend. Amend its Save, or finish it.")
    fate, count = asked.fate or old.fate, old.count if asked.count is None else asked.count
    if (fate, count) == (old.fate, old.count):
        return old, ""
    new = meet_fate(turn, old, fate, count)
    return new, f"Amended from {old.fate} {old.count:,}: {ending_text(turn.world, new)}"


def _move_last_hunt(turn: Turn, old: Hunt, new: Hunt) -> None:
    """The hunt to repeat follows the correction, unless its new party has set out since."""
    campaign = turn.campaign
    last = campaign.get(LastHunt, old.party)
    if last is None or last.hunt != old.id:
        return
    turn.remove(last)
    theirs = campaign.get(LastHunt, new.party)
    if theirs is None or find_by_id(campaign, turn.past, Hunt, theirs.hunt).started <= new.started:
        turn.put(LastHunt(new.party, new.creature, new.region, new.outfit, new.id, new.hex, new.edition))


def _move(turn: Turn, old: Hunt, asked: HuntCorrection) -> tuple[Hunt, str]:
    """Its Saves are judged again. One that would have gone another way is put in doubt, not changed."""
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
        raise Refusal(
            f"They are on journey {old.journey} to hunt {old.id}. Abandon the hunt, and start another."
        )
    if (new.party, new.region) != (old.party, old.region):
        start = place_of(campaign, turn.past, new.party, new.started - 1).hex
        ground = goal_place(campaign, campaign.require(Region, new.region), start)
        new = replace(new, hex=ground.hex, edition=map_edition(campaign))
    if new.stage is Stage.SEARCHING and not new.saves:
        days = duration(world, Search.of(world, new))
        new = replace(new, period=days, due=new.started + days)
    if (reached := campaign.party_day(new.party)) < max(turn.today, new.ended or 0):
        name = campaign.require(Party, new.party).name
        raise Refusal(f"{name} is on day {reached}, and hunt {old.id} is later. Advance them to it first.")
    refuse_overlap(turn, new.party, *new.span, new)
    for doubt in open_doubts(campaign, old.id):
        if doubt.cause in ("raid", "lair", "moved"):  # those of the counts follow the facts by themselves
            turn.remove(doubt)
    saves, doubted = list(new.saves), []
    for place, save in enumerate(new.saves):
        again = revised(campaign, turn.past, new, place, "moved", None)
        if (_course(again), again.lair) == (_course(save), save.lair):
            saves[place] = replace(again, why=save.why, reason=save.reason)
        else:
            doubted.append(place)
    new = _put(turn, old, replace(new, saves=tuple(saves)))
    for place in doubted:
        raise_doubt(
            turn, save_doubt(turn, new, place, "moved", None, "the same dice would have gone another way")
        )
    _move_last_hunt(turn, old, new)
    if old.journey and (new.party, new.region) != (old.party, old.region):
        turn.warn(f"Journey {old.journey} led to this hunt, and is as it was. Amend it or strike it out too.")
    fate_stands = new.fate and not asked.fate and asked.count is None
    ending = f". {ending_text(turn.world, new)}" if fate_stands else ""
    return new, f"Amended from {hunt_text(old)} to {hunt_text(new)}{ending}"


def amend_hunt(turn: Turn, hunt: int, asked: HuntCorrection, settle: str | None = None) -> Hunt:
    now, lines = require_not_struck(turn.campaign, turn.past, Hunt, hunt), []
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


def _strike_out(turn: Turn, hunt: Hunt) -> Hunt:
    drop_doubts(turn, hunt=hunt.id)
    last = turn.campaign.get(LastHunt, hunt.party)
    if last and last.hunt == hunt.id:
        turn.remove(last)
    if turn.campaign.get(Journey, hunt.journey):
        turn.warn(
            f"They are still on journey {hunt.journey}. Stop that, or strike it out, if they should not be."
        )
    return _put(turn, hunt, replace(hunt, retired=True))


def retire_hunt(turn: Turn, hunt: int, retired: bool = True) -> Hunt:
    """Strikes out a hunt that never happened, with what it took and found; or brings it back."""
    old = to_strike_or_restore(turn.campaign, turn.past, Hunt, hunt, retired)
    turn.move_to(old.saves[-1].day if old.saves else old.started)
    if retired:
        new = _strike_out(turn, old)
    else:
        restored = replace(old, retired=False)
        refuse_to_restore(turn, restored)
        new = _put(turn, old, restored)
        doubt_own_saves(turn, new)
    text = f"{'Struck out' if retired else 'Restored'}: {hunt_text(new)}"
    if new.taken:
        world = turn.world
        text += f": {left_text(world, world.require(Creature, new.creature), new.region)}"
    turn.say("amend", text)
    return new
