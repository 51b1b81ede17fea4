"""What a party has seen: each hex that it entered or was placed in, the six around, and any revealed."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, ref
from rules.base.refusal import Refusal
from rules.base.text import and_list, plural
from rules.derived.order import end_of
from rules.map.atlas import Atlas
from rules.records.travel import Reveal
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.earlier import world_on
from rules.state.turn import Turn
from rules.travel.placing import atlas_of, goal_named
from rules.world.groups import move_to_party_day, refuse_rival
from rules.world.lifecycle import Lifecycle, amend
from rules.world.places import on_this_map, whereabouts


class RevealRequest(NamedTuple):
    party: str | None = None
    places: Sequence[str] | None = None  # each is a hex, or a whole region
    on: str | None = None


def seen_hexes(campaign: Campaign, party: int, day: int | None = None) -> set[int]:
    """Return the hexes on a party's map at the end of a day, by default its own."""
    day = campaign.party_day(party) if day is None else day
    atlas = atlas_of(world_on(campaign, day))
    if atlas is None:
        return set()
    return set(filter(atlas.get, whereabouts(campaign, end_of(day)).seen.get(party, ())))


def _apply_request(turn: Turn, old: Reveal, request: RevealRequest, on: str | None) -> Reveal:
    party = turn.campaign.id_of(Party, request.party) if request.party else old.party
    refuse_rival(turn.campaign.require(Party, party), "have fog")
    new = replace(old, party=party, day=move_to_party_day(turn, party, on, "A reveal"))
    atlas = Atlas(turn.world)
    if new.source:
        if party == new.source or request.places:
            raise Refusal("A whole map is shared, and with another party. Name two parties, and no hex.")
        move_to_party_day(turn, new.source, str(new.day), "A shared map")
        return replace(new, edition=atlas.map.edition)
    if request.places is None:
        return new
    keys: set[int] = set()
    for goal in (goal_named(turn.world, place) for place in request.places):
        keys.update(atlas.hexes_of(goal.id) if isinstance(goal, Region) else [goal])
    if new.found:
        keys = {key for key in keys if atlas.site(key).name or atlas.site(key).text}
        if not keys and turn.today < turn.campaign.day:
            raise Refusal(
                f"There is no place to find there on {turn.dated(turn.today)}. "
                "Give the hex a name that holds from that day, or reveal it instead."
            )
        if not keys:
            raise Refusal("There is no place to find there. Give the hex a name first, or reveal it instead.")
    if not keys:
        raise Refusal("That holds no hex. Name a hex, or a region that is painted on the map.")
    return replace(new, hexes=tuple(sorted(keys)), edition=atlas.map.edition)


def reveal_text(campaign: Campaign, record: Reveal) -> str:
    """Return a reveal, a discovery or a shared map as journal text."""
    party = ref(Party, record.party)
    if record.source:
        return f"{ref(Party, record.source)} shared their map with {party}"
    if not record.found:
        verb = "hidden from" if record.hidden else "revealed to"
        return f"{plural(len(record.hexes), 'hex', 'hexes')} {verb} {party}"
    world = world_on(campaign, record.day)
    if not on_this_map(world, record.hexes[0], record.edition):
        return f"{party} found a place"
    atlas = Atlas(world)
    places = [f"{atlas.site(key).name or 'a place'} ({atlas.label(key)})" for key in record.hexes]
    return f"{party} found {escape_refs(and_list(places))}"


def _add(
    turn: Turn, request: RevealRequest, hidden: bool = False, found: bool = False, source: int = 0
) -> Reveal:
    number, party = turn.campaign.next_id(Reveal), turn.campaign.id_of(Party, request.party or "")
    blank = Reveal(
        id=number, party=party, day=0, edition=0, hexes=(), hidden=hidden, found=found, source=source
    )
    record = turn.put(_apply_request(turn, blank, request, request.on))
    turn.say("world", reveal_text(turn.campaign, record))
    return record


def reveal(turn: Turn, request: RevealRequest, hidden: bool = False) -> Reveal:
    """Put hexes on a party's map, or with `hidden` take them off it."""
    return _add(turn, request._replace(places=request.places or ()), hidden)


def discover(turn: Turn, request: RevealRequest) -> Reveal:
    """Tell one party the secret names of some hexes, and their text for players."""
    return _add(turn, request._replace(places=request.places or ()), found=True)


def share_map(turn: Turn, source: str, party: str, on: str | None = None) -> Reveal:
    """Give a party all that another has seen and found. By default it is on the earlier of their days."""
    campaign = turn.campaign
    pair = [campaign.named(Party, name, retired=on is not None).id for name in (source, party)]
    for each in pair:
        refuse_rival(campaign.require(Party, each), "have fog")
    giver, taker = map(campaign.party_day, pair)
    if on is None and giver > taker:
        name = campaign.require(Party, pair[0]).name
        turn.warn(f"{name} is ahead, so this is its map as of {campaign.almanac.dated(taker)}.")
    on = str(min(giver, taker)) if on is None else on
    return _add(turn, RevealRequest(party, on=on), source=pair[0])


def amend_reveal(turn: Turn, number: int, request: RevealRequest) -> Reveal:
    """Correct a reveal's party, hexes or day."""
    return amend(
        turn, REVEALS, number, lambda old: _apply_request(turn, old, request, request.on or str(old.day))
    )


def _announce(turn: Turn, record: Reveal, verb: str) -> None:
    turn.say("amend", f"{verb}: {reveal_text(turn.campaign, record)}", on=record.day)


REVEALS = Lifecycle(Reveal, _announce)
