"""The rolled Saves whose modifiers a late or changed fact bears on. Nothing changes until the GM rules."""

from msgspec.structs import replace

from rules.base.record import day_ref
from rules.records.search import Doubt, Hunt, Modifier, Save
from rules.records.world import Creature, Party, Raid
from rules.search.lairs import knowers, lair_day, same_quarry
from rules.search.modifiers import KNOWN_LAIR, Search, modifiers, raid_modifier
from rules.search.outcome import failure_reason, hunt_text, judge
from rules.state.campaign import Campaign
from rules.state.history import FOREVER, recent
from rules.state.turn import Past, Turn, world_on
from rules.world.doubts import raise_doubt


def revised(campaign: Campaign, past: Past, hunt: Hunt, place: int, cause: str, add: Modifier | None) -> Save:
    """The same dice, judged again as a doubt would have them."""
    save = hunt.saves[place]
    if cause == "alive":
        save = replace(save, empty=False, why="other")
    elif cause == "gone":
        save = replace(save, empty=True, why="depleted")
    elif cause == "moved":
        world = world_on(campaign, past, save.day)
        search = Search.of(world, hunt)
        lairs = tuple(lair for lair in search.party.lairs if lair.hunt != hunt.id)
        search = search._replace(party=replace(search.party, lairs=lairs))
        late = (modifier for modifier in save.modifiers if modifier.cause == "late")
        save = replace(
            save, modifiers=(*modifiers(world, search, save.day), *late), why=failure_reason(world, search)
        )
        if search.creature.rarity.worldwide and hunt.region not in search.creature.roams:
            save = replace(save, empty=True)  # its one count is the same everywhere, and cannot tell
    elif cause in ("raid", "lair"):
        kept = tuple(modifier for modifier in save.modifiers if modifier.cause != cause)
        save = replace(save, modifiers=(*kept, add) if add else kept)
    return judge(save, campaign.require(Creature, hunt.creature))


def save_doubt(turn: Turn, hunt: Hunt, place: int, cause: str, add: Modifier | None, why: str) -> Doubt:
    save, now = hunt.saves[place], revised(turn.campaign, turn.past, hunt, place, cause, add)
    text = f"{hunt_text(hunt)}, Save of {day_ref(save.day)}: {why}"
    return Doubt(hunt.id, place, cause, add, save.band, now.band, text)


def _weigh(turn: Turn, hunt: Hunt, place: int, cause: str, add: Modifier | None, why: str) -> Doubt | None:
    """A doubt where the Save differs from the world. One that is open is dropped where it no longer does."""
    doubt = save_doubt(turn, hunt, place, cause, add, why)
    if any(modifier.cause == cause for modifier in hunt.saves[place].modifiers) != bool(add):
        return doubt
    if settled := turn.campaign.get(Doubt, doubt.key):
        turn.remove(settled)
    return None


def _weigh_raids(turn: Turn, hunt: Hunt, place: int) -> Doubt | None:
    penalty = raid_modifier(turn.campaign, hunt.region, hunt.saves[place].day)
    why = f"the region was {penalty.label}" if penalty else "no raid counted that day"
    return _weigh(turn, hunt, place, "raid", penalty, why)


def _weigh_lair(turn: Turn, hunt: Hunt, place: int) -> Doubt | None:
    party = turn.world_on(hunt.saves[place].day).require(Party, hunt.party)
    if hunt.outfit.local is not None or hunt.creature in party.knows:
        return None
    quarry = hunt.creature, hunt.region
    known = any((lair.creature, lair.region) == quarry and lair.hunt != hunt.id for lair in party.lairs)
    why = f"they {'knew' if known else 'did not know'} its lair"
    return _weigh(turn, hunt, place, "lair", KNOWN_LAIR if known else None, why)


def raid_doubts(turn: Turn, old: Raid | None, new: Raid) -> list[Doubt]:
    if old == new:
        return []
    campaign, doubts = turn.campaign, []
    month_days, raids = campaign.rulings.month_days, [new, old] if old else [new]
    first = min(raid.day for raid in raids)
    if old and replace(old, until=new.until) == new:  # only its end has moved
        first = min(raid.until for raid in raids if raid.until is not None)
    last = max(FOREVER if raid.until is None else raid.until + month_days for raid in raids)
    for hunt in sorted(recent(campaign, turn.past, Hunt, first, last), key=lambda hunt: hunt.id):
        for place, save in enumerate(hunt.saves):
            was, now = (
                bool(r and r.region == hunt.region and r.counts_on(save.day, month_days)) for r in (old, new)
            )
            if was != now and (doubt := _weigh_raids(turn, hunt, place)):
                doubts.append(turn.put(doubt))
    return doubts


def doubt_later_saves(turn: Turn, finder: Hunt) -> None:
    """After a lair that a hunt found is learned late or taken back."""
    day = lair_day(finder)
    assert day is not None
    for party, since in knowers(turn, finder, day):
        for hunt in same_quarry(turn, finder, party.id, since):
            for place in range(len(hunt.saves)):
                if doubt := _weigh_lair(turn, hunt, place):
                    raise_doubt(turn, doubt)
            if lair_day(hunt) is not None:
                break  # from here on they know it by this later find


def doubt_own_saves(turn: Turn, hunt: Hunt) -> None:
    """After a hunt is restored: the world may have changed while it was struck out."""
    for place in range(len(hunt.saves)):
        for doubt in (_weigh_raids(turn, hunt, place), _weigh_lair(turn, hunt, place)):
            if doubt:
                raise_doubt(turn, doubt)
