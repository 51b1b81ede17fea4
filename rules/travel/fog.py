"""What a party has seen: each hex that it entered or was placed in, the six around, and any revealed."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.derived.order import end_of
from rules.map.atlas import Atlas
from rules.records.travel import Reveal
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.earlier import world_on
from rules.state.turn import Past, Turn
from rules.travel.placing import atlas_of, goal_named
from rules.world.groups import move_to_party_day
from rules.world.lifecycle import Lifecycle, amend
from rules.world.places import whereabouts


class RevealRequest(NamedTuple):
    party: str | None = None
    places: Sequence[str] | None = None  # each is a hex, or a whole region
    on: str | None = None


def seen_hexes(campaign: Campaign, past: Past, party: int, day: int | None = None) -> set[int]:
    """Return the hexes on a party's map at the end of a day, by default its own."""
    day = campaign.party_day(party) if day is None else day
    atlas = atlas_of(world_on(campaign, day))
    if atlas is None:
        return set()
    return set(filter(atlas.get, whereabouts(campaign, end_of(day)).seen.get(party, ())))


def _filled(turn: Turn, old: Reveal, request: RevealRequest, on: str | None) -> Reveal:
    party = turn.campaign.named(Party, request.party, retired=True).id if request.party else old.party
    new = replace(old, party=party, day=move_to_party_day(turn, party, on, "A reveal"))
    if request.places is None:
        return new
    atlas = Atlas(turn.world)
    keys: set[int] = set()
    for goal in (goal_named(turn.world, place) for place in request.places):
        keys.update(atlas.hexes_of(goal.id) if isinstance(goal, Region) else [goal])
    if not keys:
        raise Refusal("That holds no hex. Name a hex, or a region that is painted on the map.")
    return replace(new, hexes=tuple(sorted(keys)), edition=atlas.map.edition)


def reveal_text(record: Reveal) -> str:
    verb = "hidden from" if record.hidden else "revealed to"
    return f"{plural(len(record.hexes), 'hex', 'hexes')} {verb} {ref(Party, record.party)}"


def reveal(turn: Turn, request: RevealRequest, hidden: bool = False) -> Reveal:
    party = turn.campaign.named(Party, request.party or "", retired=True)
    blank = Reveal(
        id=turn.campaign.next_id(Reveal), party=party.id, day=0, edition=0, hexes=(), hidden=hidden
    )
    record = _filled(turn, blank, request._replace(places=request.places or ()), request.on)
    turn.say("world", reveal_text(record))
    return turn.put(record)


def amend_reveal(turn: Turn, number: int, request: RevealRequest) -> Reveal:
    return amend(turn, REVEALS, number, lambda old: _filled(turn, old, request, request.on or str(old.day)))


def _announce(turn: Turn, record: Reveal, verb: str) -> None:
    turn.say("amend", f"{verb}: {reveal_text(record)}", on=record.day)


REVEALS = Lifecycle(Reveal, _announce)
