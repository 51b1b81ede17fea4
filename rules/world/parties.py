"""Adding and editing parties, and the lairs that they know."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import named
from rules.base.refusal import Refusal, within
from rules.base.text import clean_note
from rules.records.world import Creature, Lair, Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.naming import free_name, revise


def party_size(size: int) -> int:
    return within(size, 1, limits.PARTY_SIZE, "A party's size")


def _creatures(campaign: Campaign, names: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted({campaign.named(Creature, name, retired=True).id for name in names if name.strip()}))


def add_party(
    turn: Turn,
    name: str,
    size: int,
    harpy: bool = False,
    facts: Iterable[str] = (),
    knows: Iterable[str] = (),
    bait: Iterable[str] = (),
    notes: str = "",
) -> Party:
    campaign = turn.campaign
    party = Party(
        id=campaign.next_id(Party),
        name=free_name(campaign, Party, name),
        size=party_size(size),
        harpy=harpy,
        facts=_creatures(campaign, facts),
        knows=_creatures(campaign, knows),
        bait=_creatures(campaign, bait),
        notes=clean_note(notes),
    )
    turn.say("world", f"Party {named(party)} added: {size:,} strong{', with a harpy scout' if harpy else ''}")
    return turn.put(party)


def edit_party(
    turn: Turn,
    party: str,
    name: str | None = None,
    size: int | None = None,
    harpy: bool | None = None,
    facts: Iterable[str] | None = None,
    knows: Iterable[str] | None = None,
    bait: Iterable[str] | None = None,
    notes: str | None = None,
) -> Party:
    campaign = turn.campaign
    return revise(
        turn,
        campaign.named(Party, party),
        name,
        size=None if size is None else party_size(size),
        harpy=harpy,
        facts=None if facts is None else _creatures(campaign, facts),
        knows=None if knows is None else _creatures(campaign, knows),
        bait=None if bait is None else _creatures(campaign, bait),
        notes=None if notes is None else clean_note(notes),
    )


def set_lair(turn: Turn, party: str, creature: str, region: str, known: bool = True) -> Party:
    """Tells a party of a lair, or has it forget one."""
    campaign = turn.campaign
    band, beast = campaign.named(Party, party), campaign.named(Creature, creature)
    place = campaign.named(Region, region)
    if band.knows_lair(beast.id, place.id) == known:
        state = "already knows" if known else "does not know"
        raise Refusal(f"{band.name} {state} a lair of {beast.name} in {place.name}. Check the party's lairs.")
    others = tuple(lair for lair in band.lairs if (lair.creature, lair.region) != (beast.id, place.id))
    verb = "learned of" if known else "forgot"
    turn.say("world", f"{named(band)} {verb} the lair of {named(beast)} in {named(place)}")
    return turn.put(replace(band, lairs=(*others, Lair(beast.id, place.id)) if known else others))
