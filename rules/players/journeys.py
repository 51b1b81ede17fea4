"""Journeys as those who made them would tell them. The way ahead is not theirs to know."""

from collections.abc import Sequence

from rules.map.atlas import Atlas
from rules.players.party_knowledge import PartyKnowledge
from rules.players.searches import on_date, sentence
from rules.players.view import StoryStep
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Region
from rules.travel.journeys import hunt_after
from rules.world.places import on_this_map


def _place(eyes: PartyKnowledge, journey: Journey, step: int) -> str:
    """A hex is named only once they have seen it. Empty where they know nothing to call it by."""
    region = eyes.name(Region, journey.regions[step]) if journey.regions[step] else ""
    key = on_this_map(eyes.world, journey.hexes[step], journey.edition)
    tile = Atlas(eyes.world).public_tile(key) if key and key in eyes.seen else None
    if tile is None:
        return region
    spot = tile.name or f"hex {Atlas(eyes.world).label(key)}"
    return f"{region} ({spot})" if region else spot


def heading(eyes: PartyKnowledge, journey: Journey) -> str:
    """Completes "set out"."""
    goal = _place(eyes, journey, -1)
    going = f"for {goal}" if goal else "on a journey"
    hunt = hunt_after(eyes.world, journey)
    if hunt:
        return f"{going}, to hunt {eyes.name(Creature, hunt.creature)}"
    return going


def _ending(eyes: PartyKnowledge, journey: Journey) -> str:
    if not journey.stopped:
        return "arrived"
    place = _place(eyes, journey, journey.step_on(eyes.today))
    return f"stopped in {place}" if place else "stopped"


def journey_steps(eyes: PartyKnowledge, journey: Journey) -> list[StoryStep]:
    """Return one dated sentence for the start, and one for the end if there is one."""
    party = eyes.name(Party, journey.party)
    steps = [StoryStep(journey.started, f"{party} set out {heading(eyes, journey)}.")]
    if journey.ended is not None:
        when = on_date(eyes, journey.ended, journey.started)
        steps.append(StoryStep(journey.ended, f"{when} they {_ending(eyes, journey)}."))
    return steps


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def _lands_crossed(eyes: PartyKnowledge, journey: Journey) -> list[str]:
    """Return the kinds of land that the party has walked on, such as forest, in the order met."""
    if not (journey.costs and on_this_map(eyes.world, journey.hexes[0], journey.edition)):
        return []
    tiles = map(Atlas(eyes.world.now).public_tile, journey.hexes[1 : journey.step_on(eyes.today) + 1])
    return list(dict.fromkeys(tile.land for tile in tiles if tile and tile.land))


def journey_passage(eyes: PartyKnowledge, journey: Journey, start: int, encounters: Sequence[Note]) -> str:
    """From the day `start`, which may be after they set out."""
    party, going = eyes.name(Party, journey.party), heading(eyes, journey)
    setting_out, *ending = journey_steps(eyes, journey)
    if start == journey.started:
        told = [setting_out.text]
    else:
        told = [f"On {eyes.day(journey.started).date}, {party} had set out {going}."]
    crossed = dict.fromkeys(journey.regions[: journey.step_on(eyes.today) + 1])
    ends = 0, journey.regions[0], journey.regions[-1]
    way = []
    if between := [eyes.name(Region, region) for region in crossed if region not in ends]:
        way.append(f"through {_listed(between)}")
    if lands := _lands_crossed(eyes, journey):
        way.append(f"by {_listed(lands)}")
    if way:
        told.append(f"Their way led {', '.join(way)}.")
    for note in encounters:
        told.append(
            sentence(f"{on_date(eyes, note.day, journey.started)} they had an encounter: {note.text}")
        )
    told.append(ending[0].text if ending else "They are still on the road.")
    return " ".join(told)
