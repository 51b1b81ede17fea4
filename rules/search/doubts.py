"""Finding the rolled Saves that a late record bears on. Nothing changes until the GM rules on each."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.base.record import dated, ref, tag
from rules.records.search import Doubt, Hunt, Modifier, Save
from rules.records.world import Creature, Party, Raid, Region
from rules.search.modifiers import KNOWN_LAIR, raid_modifier
from rules.search.outcome import hunt_text, judge
from rules.state.campaign import Campaign
from rules.state.history import latest, since
from rules.state.turn import Turn


def open_doubts(campaign: Campaign, hunt: int | None = None) -> list[Doubt]:
    doubts = (doubt for doubt in campaign.all(Doubt) if hunt in (None, doubt.hunt))
    return sorted(doubts, key=lambda doubt: (doubt.hunt, doubt.save, doubt.cause))


def revised(save: Save, creature: Creature, cause: str, add: Modifier | None) -> Save:
    if cause == "alive":
        return judge(replace(save, empty=False, why="other"), creature)
    kept = tuple(modifier for modifier in save.modifiers if modifier.cause != cause)
    return judge(replace(save, modifiers=(*kept, add) if add else kept), creature)


def _saves(turn: Turn, day: int, about: str) -> Iterator[tuple[Hunt, int, Save]]:
    for hunt in sorted(latest(since(turn.past, day), Hunt, about), key=lambda hunt: hunt.id):
        for place, save in enumerate(hunt.saves):
            if save.day >= day:
                yield hunt, place, save


def _weigh(turn: Turn, hunt: Hunt, place: int, cause: str, add: Modifier | None, why: str) -> Doubt | None:
    """Raises a doubt where the Save differs from the world, and drops one where it no longer does."""
    save = hunt.saves[place]
    had = any(modifier.cause == cause for modifier in save.modifiers)
    if cause != "alive" and had == bool(add):
        if stale := turn.campaign.get(Doubt, (hunt.id, place, cause)):
            turn.remove(stale)
        return None
    now = revised(save, turn.campaign.the(Creature, hunt.creature), cause, add)
    text = f"{hunt_text(hunt)}, Save of {dated(save.day)}: {why}"
    return turn.put(Doubt(hunt.id, place, cause, add, save.band, now.band, text))


def raid_doubts(turn: Turn, old: Raid | None, new: Raid) -> list[Doubt]:
    month_days, doubts = turn.campaign.rulings.month_days, []
    raids = [new, old] if old else [new]
    for region in dict.fromkeys(raid.region for raid in raids):
        for hunt, place, save in _saves(turn, min(raid.day for raid in raids), tag(Region, region)):
            was, now = (
                bool(r and r.region == hunt.region and r.counts_on(save.day, month_days)) for r in (old, new)
            )
            if was != now and hunt.region == region:
                penalty = raid_modifier(turn.campaign, region, save.day)
                why = f"the region was {penalty.label}" if penalty else "no raid counted that day"
                doubts.append(_weigh(turn, hunt, place, "raid", penalty, why))
    return [doubt for doubt in doubts if doubt]


def lair_doubts(turn: Turn, finder: Hunt, day: int) -> list[Doubt]:
    """After a correction gives a party a lair or takes it away: its later Saves for the same quarry."""
    party, doubts = turn.campaign.the(Party, finder.party), []
    known = party.knows_lair(finder.creature, finder.region)
    why = f"they {'knew' if known else 'did not know'} its lair"
    for hunt, place, save in _saves(turn, day, tag(Party, party.id)):
        same = (hunt.party, hunt.creature, hunt.region) == (party.id, finder.creature, finder.region)
        if same and hunt.id > finder.id and hunt.outfit.local is None and hunt.creature not in party.knows:
            doubts.append(_weigh(turn, hunt, place, "lair", KNOWN_LAIR if known else None, why))
        if same and save.lair and hunt.id > finder.id:
            break  # from here on they know it by this later find
    return [doubt for doubt in doubts if doubt]


def alive_doubts(turn: Turn, creature: int, region: int, day: int) -> list[Doubt]:
    """After a kill is struck out: the later Saves that found none left."""
    beast, doubts = turn.campaign.the(Creature, creature), []
    for hunt, place, save in _saves(turn, day, tag(Creature, creature)):
        shared = hunt.region == region or (beast.rarity.worldwide and hunt.region in beast.roams)
        if save.empty and hunt.creature == creature and shared:
            doubts.append(_weigh(turn, hunt, place, "alive", None, f"{ref(Creature, creature)} still lived"))
    return [doubt for doubt in doubts if doubt]
