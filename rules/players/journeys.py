"""The wording of journeys for players. It never reveals the route ahead."""

from collections.abc import Sequence

from rules.base.text import and_list, sentence
from rules.hexes.layout import COMPASS
from rules.map.atlas import Atlas
from rules.players.party_knowledge import PartyKnowledge
from rules.players.searches import on_date
from rules.players.view import StoryStep
from rules.records.travel import Journey, Reveal
from rules.records.world import Creature, Note, Party, Region
from rules.state.earlier import world_on
from rules.travel.journeys import hunt_after
from rules.world.places import map_edition, on_this_map


def _place(known: PartyKnowledge, journey: Journey, step: int) -> str:
    """Return the name of a place on a journey, or "". A hex is named only once the party has seen it."""
    region = known.name(Region, journey.regions[step]) if journey.regions[step] else ""
    key = on_this_map(known.world, journey.hexes[step], journey.edition)
    tile = known.tile(key)
    if tile is None:
        return region
    spot = tile.name or f"hex {Atlas(known.world).label(key)}"
    return f"{region} ({spot})" if region else spot


def heading(known: PartyKnowledge, journey: Journey) -> str:
    """Return the words that follow "set out", such as "for the Fen"."""
    goal = _place(known, journey, -1)
    going = f"for {goal}" if goal else "on a journey"
    key = on_this_map(known.world, journey.hexes[-1], journey.edition)
    if journey.stepped:
        going = "to explore"
    elif key and not journey.goal and key not in known.seen:  # they do not know what region it lies in
        bearing = Atlas(known.world).layout.bearing(journey.hexes[0], key)
        going = f"to the {COMPASS[bearing]}" if journey.hexes[0] else "on a journey"
    hunt = hunt_after(known.world, journey)
    if hunt:
        return f"{going}, to hunt {known.name(Creature, hunt.creature)}"
    return going


def _ending(known: PartyKnowledge, journey: Journey) -> str:
    place = _place(known, journey, journey.step_on(known.today))
    if journey.stopped:
        return f"stopped in {place}" if place else "stopped"
    return f"came to {place}" if journey.stepped and place else "arrived"


def journey_steps(known: PartyKnowledge, journey: Journey) -> list[StoryStep]:
    """Return one dated sentence for the start, and one for the end if there is one."""
    party = known.name(Party, journey.party)
    steps = [StoryStep(journey.started, f"{party} set out {heading(known, journey)}.")]
    if journey.ended is not None:
        when = on_date(known, journey.ended, journey.started)
        steps.append(StoryStep(journey.ended, f"{when} they {_ending(known, journey)}."))
    return steps


def _lands_crossed(known: PartyKnowledge, journey: Journey) -> list[str]:
    """Return the kinds of land that the party has walked on, such as forest, in the order met."""
    if not (journey.costs and on_this_map(known.world, journey.hexes[0], journey.edition)):
        return []
    tiles = map(known.tile, journey.hexes[1 : journey.step_on(known.today) + 1])
    return list(dict.fromkeys(tile.land for tile in tiles if tile and tile.land))


def journey_passage(known: PartyKnowledge, journey: Journey, start: int, encounters: Sequence[Note]) -> str:
    """Return a journey as one paragraph, from the day `start`, which may be after they set out."""
    party, going = known.name(Party, journey.party), heading(known, journey)
    setting_out, *ending = journey_steps(known, journey)
    if start == journey.started:
        told = [setting_out.text]
    else:
        told = [f"On {known.day(journey.started).date}, {party} had set out {going}."]
    crossed = dict.fromkeys(journey.regions[: journey.step_on(known.today) + 1])
    ends = (
        0,
        journey.regions[0],
        journey.regions[-1] if journey.hexes[-1] in known.seen or not journey.costs else journey.goal,
    )
    way = []
    if between := [known.name(Region, region) for region in crossed if region not in ends]:
        way.append(f"through {and_list(between)}")
    if lands := _lands_crossed(known, journey):
        way.append(f"{'by' if between else 'through'} {and_list(lands)}")
    if way:
        told.append(f"Their way led {', '.join(way)}.")
    for note in encounters:
        told.append(
            sentence(f"{on_date(known, note.day, journey.started)} they had an encounter: {note.text}")
        )
    told.append(ending[0].text if ending else "They are still on the road.")
    return " ".join(told)


def discovery_text(known: PartyKnowledge, reveal: Reveal) -> str:
    """Return the sentences for a place that they found or a map that was shared, or else ""."""
    party = known.name(Party, reveal.party)
    if reveal.source:
        return f"{known.name(Party, reveal.source)} shared their map with {party}."
    world = world_on(known.world.now, reveal.day)
    if not (reveal.found and reveal.edition == map_edition(world)):
        return ""
    atlas = Atlas(world)
    places = [f"{atlas.site(key).name or 'a place'} (hex {atlas.label(key)})" for key in reveal.hexes]
    texts = [sentence(text) for key in reveal.hexes if (text := atlas.players_text(key, found=True))]
    return " ".join([f"{party} found {and_list(places)}.", *texts])
