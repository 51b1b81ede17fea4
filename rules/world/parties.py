"""Adding and editing parties."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import name_ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_note
from rules.records.world import Creature, Party
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn
from rules.world.bait import lured_by
from rules.world.groups import move_to_party_day, set_party_day
from rules.world.naming import given_or, new_name, save_edit


class PartyRequest(NamedTuple):
    name: str | None = None
    size: int | None = None
    harpy: bool | None = None
    facts: Sequence[str] | None = None
    knows: Sequence[str] | None = None
    bait: Sequence[str] | None = None
    notes: str | None = None
    pace: int | None = None
    rival: bool | None = None
    boats: bool | None = None
    on: str | None = None  # the day on which an edit takes effect


def party_size(size: int) -> int:
    """Return a party's size, or refuse one that is out of range."""
    return check_range(size, 1, limits.PARTY_SIZE, "A party's size")


def refuse_another_rival(campaign: Campaign, field: str = "") -> None:
    """Refuse if the campaign has as many rivals as it may."""
    if sum(party.rival for party in campaign.active(Party)) >= limits.RIVALS:
        raise Refusal(f"A campaign has at most {limits.RIVALS} rivals. Retire one first.", field=field)


def _may_be_rival(campaign: Campaign, old: Party, rival: bool | None) -> bool:
    if rival and not old.rival:
        refuse_another_rival(campaign, field="rival")
        if campaign.party_day(old.id) < campaign.now.day:
            raise Refusal(
                f"{old.name} is behind, and a rival is always on the world's day. Catch it up first."
            )
    return given_or(rival, old.rival)


def _apply_request(world: World, old: Party, request: PartyRequest) -> Party:
    return replace(
        old,
        name=new_name(world, old, request.name),
        size=old.size if request.size is None else party_size(request.size),
        boats=given_or(request.boats, old.boats),
        harpy=given_or(request.harpy, old.harpy),
        facts=old.facts if request.facts is None else world.ids_of(Creature, request.facts),
        knows=old.knows if request.knows is None else world.ids_of(Creature, request.knows),
        bait=old.bait if request.bait is None else lured_by(world, request.bait),
        notes=clean_note(given_or(request.notes, old.notes)),
        pace=check_range(given_or(request.pace, old.pace), 0, limits.PACE, "The pace"),
        rival=_may_be_rival(world, old, request.rival),
    )


def add_party(turn: Turn, request: PartyRequest) -> Party:
    """Add a party on the turn's day."""
    party = _apply_request(turn.world, Party(id=turn.campaign.next_id(Party), name="", size=1), request)
    scout = ", with a harpy scout" if party.harpy else ""
    turn.say(
        "world",
        f"{'Rival' if party.rival else 'Party'} {name_ref(party)} added: {party.size:,} strong{scout}",
    )
    turn.put(party)
    set_party_day(turn, party.id, turn.today)
    return party


def edit_party(turn: Turn, party: str, request: PartyRequest) -> Party:
    """Edit a party from its own day, or from the earlier one that was typed."""
    number = turn.campaign.named(Party, party).id
    move_to_party_day(turn, number, request.on, "An edit")
    old = turn.world.require(Party, number)
    return save_edit(turn, old, _apply_request(turn.world, old, request))
