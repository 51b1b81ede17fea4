"""Correcting a search, however long ago. Nothing is rerolled, and nothing changes unless the GM says so."""

from msgspec.structs import replace

from rules.base.record import dated, tag
from rules.base.refusal import Refusal, within
from rules.base.text import plural
from rules.play.corrections import doubt_the_dead, settled_text, strikes, untake
from rules.records.search import Band, Doubt, Hunt, Save
from rules.records.world import Creature, Party
from rules.search.doubts import lair_doubts, open_doubts, revised
from rules.search.hunts import ending_text, meet_fate, remember_lair
from rules.search.outcome import dice_text, fate_text, follow, hunt_text, judge, read_d6, save_text
from rules.state.history import recall
from rules.state.turn import Turn


def _course(save: Save) -> object:
    """Two Saves with the same course lead to the same later events."""
    if save.found:
        return "found"
    return "tracks" if save.band is Band.SEVEN and not save.empty else (save.band, save.empty, save.find_die)


def _rework(turn: Turn, old: Hunt, place: int, save: Save, settle: str | None) -> tuple[Hunt, str]:
    """The hunt with one Save replaced, and the words for what that did to later events."""
    campaign, was = turn.campaign, old.saves[place]
    new = replace(old, saves=(*old.saves[:place], save, *old.saves[place + 1 :]))
    contradicted, struck = [], False
    if _course(save) != _course(was):
        contradicted = [f"the Save of {dated(s.day)} ({dice_text(s)})" for s in old.saves[place + 1 :]]
        contradicted += [fate_text(old)] if old.fate else []
        struck = strikes(turn, contradicted, settle)
    if struck:
        new = follow(campaign, old, (*old.saves[:place], save))
        if old.taken:
            untake(turn, old.creature, old.region, old.party, old.saves[-1].day, old.taken)
            doubt_the_dead(turn, old.creature, old.region, old.saves[-1].day)
        if new.ended is None and old.ended is not None:
            turn.warn(f"Hunt {old.id} is open again, and waits for its next step.")
    turn.put(new, was=old)
    knew = campaign.the(Party, old.party).knows_lair(old.creature, old.region)
    if any(s.lair for s in old.saves) != any(s.lair for s in new.saves):
        remember_lair(turn, new)
    if knew != campaign.the(Party, old.party).knows_lair(old.creature, old.region):
        for doubt in lair_doubts(turn, new, was.day):
            turn.warn(campaign.tell(f"Keep or revise hunt {doubt.hunt}: {doubt.text}."))
    _refresh_doubts(turn, new)
    return new, f"was {dice_text(was)}; now {save_text(save)}{settled_text(contradicted, struck)}"


def _refresh_doubts(turn: Turn, hunt: Hunt) -> None:
    creature = turn.campaign.the(Creature, hunt.creature)
    for doubt in open_doubts(turn.campaign, hunt.id):
        if doubt.save >= len(hunt.saves):
            turn.remove(doubt)
        else:
            save = hunt.saves[doubt.save]
            turn.put(replace(doubt, was=save.band, now=revised(save, creature, doubt.cause, doubt.add).band))


def amend_save(
    turn: Turn,
    hunt: int,
    save: int | None = None,
    dice: str | None = None,
    find_die: str | None = None,
    settle: str | None = None,
) -> Hunt:
    """`save` counts from 1, and is the last by default."""
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    if not old.saves:
        raise Refusal(f"Hunt {hunt} has no rolled Save to amend. Edit or abandon it instead.")
    place = within(len(old.saves) if save is None else save, 1, len(old.saves), "The Save's number") - 1
    new = was = old.saves[place]
    if dice:
        first, second = read_d6(dice, 2)
        new = replace(new, dice=(first, second))
    if find_die:
        new = replace(new, find_die=read_d6(find_die, 1)[0])
    if new == was:
        return old
    now, text = _rework(turn, old, place, judge(new, turn.campaign.the(Creature, old.creature)), settle)
    turn.say("amend", f"{hunt_text(now)}, amended: {text}", on=was.day)
    return now


def amend_fate(turn: Turn, hunt: int, fate: str | None = None, count: int | None = None) -> Hunt:
    campaign = turn.campaign
    old = recall(campaign, turn.past, Hunt, hunt)
    if old.fate is None:
        raise Refusal(f"Hunt {hunt} has no fate on record to amend. Amend its Save, or finish it.")
    fate, count, day = fate or old.fate, old.count if count is None else count, old.saves[-1].day
    if (fate, count) == (old.fate, old.count):
        return old
    if old.taken:
        untake(turn, old.creature, old.region, old.party, day, old.taken)
    new = turn.put(meet_fate(turn, old, fate, count), was=old)
    if new.taken < old.taken:
        doubt_the_dead(turn, old.creature, old.region, day)
    turn.say("amend", f"Amended from {old.fate} {old.count:,}: {ending_text(campaign, new)}", on=day)
    return new


def _doubts(turn: Turn, hunt: int | None, save: int | None) -> list[Doubt]:
    doubts = [doubt for doubt in open_doubts(turn.campaign, hunt) if save in (None, doubt.save + 1)]
    if not doubts:
        whose = "No Save" if hunt is None else f"No such Save of hunt {hunt}"
        raise Refusal(f"{whose} is in doubt. To change a roll, amend it.")
    return doubts


def revise_save(turn: Turn, hunt: int, save: int | None = None, settle: str | None = None) -> Hunt:
    """Applies the late record to the hunt's first Save in doubt, or to the one named."""
    doubt = _doubts(turn, hunt, save)[0]
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    was = old.saves[doubt.save]
    turn.remove(doubt)
    new = revised(was, turn.campaign.the(Creature, old.creature), doubt.cause, doubt.add)
    now, text = _rework(turn, old, doubt.save, new, settle)
    turn.say("amend", f"{hunt_text(now)}, revised: {text}", on=was.day)
    return now


def keep_saves(turn: Turn, hunt: int | None = None, save: int | None = None) -> list[Doubt]:
    """Leaves Saves in doubt as they were rolled: one, a hunt's, or all."""
    doubts = _doubts(turn, hunt, save)
    for doubt in doubts:
        turn.remove(doubt)
    text = (
        f"Kept as rolled: {doubts[0].text}"
        if len(doubts) == 1
        else f"{plural(len(doubts), 'Save')} kept as rolled"
    )
    turn.say("amend", text, about=tuple(tag(Hunt, doubt.hunt) for doubt in doubts))
    return doubts
