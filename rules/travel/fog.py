"""What a party has seen: each hex that it entered or was placed in, the six around, and any revealed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.base.record import name_ref, stored_tag
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.map.atlas import Atlas
from rules.map.new_map import mark_used
from rules.records.groups import Placement
from rules.records.search import Hunt
from rules.records.travel import Journey, Reveal
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.travel.placing import atlas_of, goal_named
from rules.world.groups import move_to_party_day
from rules.world.inheritance import forebears, known_to
from rules.world.places import first_place


class _Visit(NamedTuple):
    day: int
    kind: str
    number: int
    hex: int

    def follows(self, reveal: Reveal) -> bool:
        return (self.day, self.number) > (reveal.day, reveal.last_ids.get(self.kind, 0))


def _visits(atlas: Atlas, past: Past, party: int, day: int) -> Iterator[_Visit]:
    campaign, edition = atlas.campaign, atlas.map.edition
    shared_until = {each.source: each.day for each in forebears(campaign, party, day)} | {party: day}
    for each in shared_until:
        yield _Visit(0, "", 0, first_place(campaign, each).hex)
    for placed in known_to(campaign, past, Placement, party, 0, day):
        if placed.edition == edition:
            yield _Visit(placed.day, stored_tag(Placement), placed.id, placed.hex)
    for hunt in known_to(campaign, past, Hunt, party, 0, day):
        if hunt.edition == edition and hunt.reached:
            yield _Visit(hunt.started, stored_tag(Hunt), hunt.id, hunt.hex)
    for journey in known_to(campaign, past, Journey, party, 0, day):
        if journey.edition != edition:
            continue
        entered = 0
        for each in range(journey.started, min(journey.span[1], shared_until[journey.party]) + 1):
            reached = journey.step_on(each) + 1
            for key in journey.hexes[entered:reached]:
                yield _Visit(each, stored_tag(Journey), journey.id, key)
            entered = reached


def seen_hexes(campaign: Campaign, past: Past, party: int, day: int | None = None) -> set[int]:
    """By the end of a day, by default the party's own. A hidden hex is seen again once they go near it."""
    atlas = atlas_of(campaign)
    if atlas is None:
        return set()
    day = campaign.party_day(party) if day is None else day
    reveals = (
        each for each in known_to(campaign, past, Reveal, party, 0, day) if each.edition == atlas.map.edition
    )
    last = {key: reveal for reveal in reveals for key in reveal.hexes}
    seen = {key for key, reveal in last.items() if not reveal.hidden}
    for visit in _visits(atlas, past, party, day):
        for key in (visit.hex, *atlas.layout.neighbours(visit.hex)) if visit.hex else ():
            if key not in last or visit.follows(last[key]):
                seen.add(key)
    return {key for key in seen if atlas.get(key)}


def reveal(turn: Turn, party: str, places: Sequence[str], hidden: bool = False) -> Reveal:
    """Each place is a hex, or a whole region."""
    campaign = turn.campaign
    atlas, band = Atlas(campaign), campaign.named(Party, party)
    keys: set[int] = set()
    for goal in (goal_named(campaign, place) for place in places):
        keys.update(atlas.hexes_of(goal.id) if isinstance(goal, Region) else [goal])
    if not keys:
        raise Refusal("That holds no hex. Name a hex, or a region that is painted on the map.")
    day = move_to_party_day(turn, band.id)
    mark_used(turn)
    record = Reveal(
        id=campaign.next_id(Reveal),
        party=band.id,
        day=day,
        edition=atlas.map.edition,
        hexes=tuple(sorted(keys)),
        hidden=hidden,
        last_ids=dict(campaign.last_ids),
    )
    turn.say(
        "world",
        f"{plural(len(keys), 'hex', 'hexes')} {'hidden from' if hidden else 'revealed to'} {name_ref(band)}",
    )
    return turn.put(record)
