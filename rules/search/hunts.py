"""Playing a search, from setting out to the creature's fate. Each step is an action of its own."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import dated, named, ref
from rules.base.refusal import Refusal, within
from rules.base.text import choose, clean_note, one_line, plural
from rules.encounters.draw import draw
from rules.records.search import Band, Fate, Hunt, LastHunt, Outfit, Save, Stage
from rules.records.world import Creature, Lair, Party, Region, Take
from rules.search.modifiers import Search
from rules.search.outcome import (
    encounter_table,
    failure_reason,
    fate_text,
    follow,
    hunt_text,
    judge,
    read_d6,
    rolled_text,
)
from rules.search.outfit import OutfitRequest
from rules.search.plan import plan, prospect
from rules.state.campaign import Campaign
from rules.state.history import recall
from rules.state.turn import Turn
from rules.world.populations import left_text, take


def due_hunts(campaign: Campaign) -> list[Hunt]:
    due = (hunt for hunt in campaign.all(Hunt) if hunt.afoot and hunt.due <= campaign.day)
    return sorted(due, key=lambda hunt: hunt.id)


def close_untold(turn: Turn, party: int | None = None) -> None:
    """Play goes on without the GM's reason for a failure. It can still be given later."""
    for hunt in list(turn.campaign.all(Hunt)):
        if hunt.stage is Stage.UNTOLD and party in (None, hunt.party):
            turn.put(replace(hunt, stage=Stage.OVER))


def set_out(turn: Turn, search: Search, anyway: bool = False) -> Hunt:
    campaign, (party, creature, region, outfit) = turn.campaign, search
    ahead = plan(campaign, search)
    for other in campaign.all(Hunt):
        if other.party == party.id and other.afoot:
            beast = campaign.the(Creature, other.creature).name
            raise Refusal(
                f"{party.name} is already out after {beast} (hunt {other.id}). Finish or abandon that first."
            )
    if ahead.hopeless and not anyway:
        raise Refusal(
            f"{ahead.hopeless}. If the party does not know that, start the hunt “anyway” (--anyway)."
        )
    if not ahead.hopeless and not ahead.find:
        turn.warn(f"At {ahead.net:+} a find is impossible.")
    close_untold(turn, party.id)
    number = campaign.next_id(Hunt)
    hunt = turn.put(Hunt(number, party.id, creature.id, region.id, turn.today, ahead.days, ahead.due, outfit))
    turn.put(LastHunt(party.id, creature.id, region.id, outfit, number))
    going = f"{named(party)} set out after {named(creature)} in {named(region)}"
    turn.say("hunt", f"{going}: {plural(ahead.days, 'day')}, Save on {dated(ahead.due)}")
    return hunt


def start_hunt(
    turn: Turn, party: str, creature: str, region: str, outfit: Outfit, anyway: bool = False
) -> Hunt:
    return set_out(turn, Search.named(turn.campaign, party, creature, region, outfit), anyway)


def last_search(campaign: Campaign, party: str | None = None) -> Search:
    """The party's last hunt. With no party, that of whichever free party set out last."""
    wanted = campaign.named(Party, party) if party else None
    lasts = (last for last in campaign.all(LastHunt) if wanted is None or last.party == wanted.id)
    out = {hunt.party for hunt in campaign.all(Hunt) if hunt.afoot}
    last = max(lasts, key=lambda last: (last.party not in out, last.hunt), default=None)
    if last is None:
        raise Refusal(f"{wanted.name if wanted else 'The campaign'} has no hunt to repeat. Start one first.")
    names = (
        campaign.the(Party, last.party),
        campaign.the(Creature, last.creature),
        campaign.the(Region, last.region),
    )
    return Search.named(campaign, names[0].name, names[1].name, names[2].name, last.outfit)


def repeat_hunt(turn: Turn, party: str | None = None, anyway: bool = False) -> Hunt:
    return set_out(turn, last_search(turn.campaign, party), anyway)


def _not_now(turn: Turn, hunt: Hunt) -> Refusal:
    waits = {
        Stage.SEARCHING: f"has its Save on day {hunt.due}. "
        + ("Roll it" if hunt.due <= turn.today else "Advance to it"),
        Stage.FIND_DIE: "has its Save rolled, and waits for the d6. Roll that, or amend the Save",
        Stage.ENCOUNTER: "has its Save rolled, and waits for the encounter. Roll that, or amend the Save",
        Stage.FOUND: "has found its creature. Finish it as killed, captured, escaped or left",
    }
    return Refusal(f"Hunt {hunt.id} {waits.get(hunt.stage, 'is over. To change it, amend it or undo')}.")


def remember_lair(turn: Turn, hunt: Hunt) -> None:
    """Makes the party's memory agree with what this hunt found."""
    party = turn.campaign.the(Party, hunt.party)
    if not any(save.lair for save in hunt.saves):
        turn.put(replace(party, lairs=tuple(lair for lair in party.lairs if lair.hunt != hunt.id)))
    elif not party.knows_lair(hunt.creature, hunt.region):
        turn.put(replace(party, lairs=(*party.lairs, Lair(hunt.creature, hunt.region, hunt.id))))


def roll_save(
    turn: Turn,
    hunt: int,
    dice: str | None = None,
    find_die: str | None = None,
    encounter_roll: int | None = None,
    pause: bool = False,
) -> Hunt:
    """Rolls what is not given. With `pause`, one roll is made and the next is left for the table."""
    campaign, rng = turn.campaign, turn.rng
    old = now = recall(campaign, turn.past, Hunt, hunt)
    d6 = read_d6(find_die, 1)[0] if find_die else None
    if not old.afoot or old.due > turn.today or (dice and old.stage is not Stage.SEARCHING):
        raise _not_now(turn, old)
    search = Search.of(campaign, old)

    def settled(earlier: tuple[Save, ...], save: Save) -> Hunt:
        return follow(campaign, old, (*earlier, judge(save, search.creature)))

    if old.stage is Stage.SEARCHING:
        first, second = read_d6(dice, 2) if dice else (rng.randint(1, 6), rng.randint(1, 6))
        ahead, why = prospect(campaign, old), failure_reason(campaign, search)
        save = Save(
            turn.today,
            old.period,
            (first, second),
            ahead.modifiers,
            0,
            Band.FUMBLE,
            bool(ahead.hopeless),
            why,
        )
        now = settled(old.saves, save)
    go_on = not pause or now is old
    if now.stage is Stage.FIND_DIE and (go_on or d6):
        now = settled(now.saves[:-1], replace(now.saves[-1], find_die=d6 or rng.randint(1, 6)))
    elif now.stage is Stage.ENCOUNTER and (go_on or encounter_roll is not None):
        table = encounter_table(campaign, search.region)
        came = draw(campaign, table.name, rng, encounter_roll).text if table else None
        now = settled(now.saves[:-1], replace(now.saves[-1], encounter=came))
    turn.put(now)
    remember_lair(turn, now)
    more = f". Next Save on {dated(now.due)}" if now.stage is Stage.SEARCHING else ""
    turn.say("hunt", rolled_text(now) + more)
    return now


def explain_hunt(turn: Turn, hunt: int, text: str) -> Hunt:
    """The GM's own reason for a failure, or word on what came after a fumble. Empty text says nothing."""
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    save, words = old.saves[-1] if old.saves else None, one_line(clean_note(text))
    if save is None or not (save.reason or save.band is Band.FUMBLE):
        raise Refusal(f"Hunt {hunt} did not end in a failure or a fumble. Add a note instead.")
    if words:
        save = replace(save, encounter=words) if save.band is Band.FUMBLE else replace(save, told=words)
    new = replace(old, saves=(*old.saves[:-1], save), stage=Stage.OVER, ended=save.day)
    if new != old:
        turn.say("hunt", rolled_text(new), on=save.day)
    return turn.put(new, was=old)


def meet_fate(turn: Turn, hunt: Hunt, fate: str, count: int) -> Hunt:
    """The fate is dated the day of the find, however late it is recorded."""
    end = choose("fate", fate, {each.value: each for each in Fate})
    day, count = hunt.saves[-1].day, within(count, 1, limits.COUNT, "The count")
    if end.takes:
        deed = f"{end} by {ref(Party, hunt.party)}"
        count = take(turn, Take(hunt.creature, hunt.region, hunt.party, day, deed), count)
    return replace(hunt, stage=Stage.OVER, fate=end, count=count, ended=day)


def ending_text(campaign: Campaign, hunt: Hunt) -> str:
    left = left_text(campaign, campaign.the(Creature, hunt.creature), hunt.region)
    return fate_text(hunt) + (f": {left}" if hunt.taken else "")


def finish_hunt(turn: Turn, hunt: int, fate: str, count: int = 1) -> Hunt:
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    if old.stage is not Stage.FOUND:
        raise _not_now(turn, old)
    new = turn.put(meet_fate(turn, old, fate, count))
    turn.say("hunt", ending_text(turn.campaign, new), on=new.ended)
    return new


def abandon_hunt(turn: Turn, hunt: int) -> Hunt:
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    if old.ended is not None:
        raise _not_now(turn, old)
    turn.say("hunt", f"{hunt_text(old)}: gave up")
    return turn.put(replace(old, stage=Stage.OVER, ended=turn.today, abandoned=True))


def refit_hunt(turn: Turn, hunt: int, request: OutfitRequest) -> Hunt:
    """Changes what the party brings to the coming Save. New days count from the start of this period."""
    old = recall(turn.campaign, turn.past, Hunt, hunt)
    if old.stage is not Stage.SEARCHING:
        raise _not_now(turn, old)
    new = replace(old, outfit=request.outfit(old.outfit))
    ahead = plan(turn.campaign, Search.of(turn.campaign, new))
    if new.outfit.days != old.outfit.days:
        new = replace(new, period=ahead.days, due=max(old.due - old.period + ahead.days, turn.today))
    if new != old:
        net = prospect(turn.campaign, new).net
        turn.say("hunt", f"{hunt_text(new)}: now at {net:+}, Save on {dated(new.due)}")
    return turn.put(new)
