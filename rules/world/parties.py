"""Adding and editing parties, and the lairs that they know."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import named
from rules.base.refusal import Refusal, within
from rules.base.text import clean_note
from rules.records.world import Creature, Lair, Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.groups import go_to_party, set_party_day
from rules.world.naming import new_name, or_kept, revise


class PartyRequest(NamedTuple):
    name: str | None = None
    size: int | None = None
    harpy: bool | None = None
    facts: Sequence[str] | None = None
    knows: Sequence[str] | None = None
    bait: Sequence[str] | None = None
    notes: str | None = None
    pace: int | None = None


def party_size(size: int) -> int:
    return within(size, 1, limits.PARTY_SIZE, "A party's size")


def _creatures(campaign: Campaign, names: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted({campaign.named(Creature, name, retired=True).id for name in names if name.strip()}))


def _filled(campaign: Campaign, old: Party, request: PartyRequest) -> Party:
    return replace(
        old,
        name=new_name(campaign, old, request.name),
        size=party_size(or_kept(request.size, old.size)),
        harpy=or_kept(request.harpy, old.harpy),
        facts=old.facts if request.facts is None else _creatures(campaign, request.facts),
        knows=old.knows if request.knows is None else _creatures(campaign, request.knows),
        bait=old.bait if request.bait is None else _creatures(campaign, request.bait),
        notes=clean_note(or_kept(request.notes, old.notes)),
        pace=within(or_kept(request.pace, old.pace), 0, limits.PACE, "The pace"),
    )


def add_party(turn: Turn, request: PartyRequest) -> Party:
    party = _filled(turn.campaign, Party(id=turn.campaign.next_id(Party), name="", size=0), request)
    scout = ", with a harpy scout" if party.harpy else ""
    turn.say("world", f"Party {named(party)} added: {party.size:,} strong{scout}")
    set_party_day(turn, party.id, turn.today)
    return turn.put(party)


def edit_party(turn: Turn, party: str, request: PartyRequest) -> Party:
    old = turn.campaign.named(Party, party)
    go_to_party(turn, old.id)
    return revise(turn, old, _filled(turn.campaign, old, request))


def set_lair(turn: Turn, party: str, creature: str, region: str, known: bool = True) -> Party:
    """Tells a party of a lair, or has it forget one."""
    campaign = turn.campaign
    band, beast = campaign.named(Party, party), campaign.named(Creature, creature)
    place = campaign.named(Region, region)
    go_to_party(turn, band.id)
    if band.knows_lair(beast.id, place.id) == known:
        state = "already knows" if known else "does not know"
        raise Refusal(f"{band.name} {state} a lair of {beast.name} in {place.name}. Check the party's lairs.")
    others = tuple(lair for lair in band.lairs if (lair.creature, lair.region) != (beast.id, place.id))
    verb = "learned of" if known else "forgot"
    turn.say("world", f"{named(band)} {verb} the lair of {named(beast)} in {named(place)}")
    return turn.put(replace(band, lairs=(*others, Lair(beast.id, place.id)) if known else others))
