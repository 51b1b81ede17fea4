"""Listings and descriptions of parties."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from rules.corrections.party_changes import party_change_text
from rules.records.chase import Hunter, hunter_names
from rules.records.groups import PartyChange
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.state.turn import Past
from rules.story.links import Links
from rules.travel.journeys import journey_of
from rules.travel.lairs import lair_label
from rules.world.inheritance import regrouping_text, regroupings
from rules.world.members import harpies, members
from rules.world.places import place_of, place_text, places_in_use
from rules.world.takes import captives
from tui.features.search.wording import detachment_text, hunt_names
from tui.features.supplies.wording import supply_sections
from tui.features.travel.wording import goal_text
from tui.text.lines import Line, Span, key_values, muted, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import all_by_name, day_text, history_lines, name_cell, record_names


def _names(world: World, creatures: Iterable[int]) -> str:
    return ", ".join(record_names(world, Creature, creatures))


def _doing(world: World, party: Party) -> str:
    if journey := journey_of(world, party.id):
        return f"on the road to {goal_text(world, journey)}"
    hunts = (hunt for hunt in world.all(Hunt) if hunt.party == party.id and hunt.ended is None)
    return "; ".join(
        detachment_text(world, hunt) + "after {1} in {2}".format(*hunt_names(world, hunt)) for hunt in hunts
    )


def _day_cell(world: World, party: Party) -> Line:
    day = world.party_day(party.id)
    if party.retired:
        return ""
    behind = world.party_day(0) - day  # no party has that number, so this is the world's day
    return [str(day), Span(f", {behind:,} behind", "warn")] if behind else str(day)


def _where(world: World, party: Party) -> str:
    return place_text(world, place_of(world, party.id))


def _splits_and_merges(world: World, party: Party) -> str:
    day = world.party_day(party.id)
    own = [each for each in regroupings(world) if party.id in each.party_ids and each.day <= day]
    return "; ".join(f"{world.render(regrouping_text(each))} on day {each.day}" for each in own[-3:])


def change_lines(world: World, change: PartyChange, past: Past | None) -> list[Line]:
    """Return the details of a change to a party."""
    about = key_values(
        ("Day", day_text(world, change.day)),
        (
            "Went",
            f"{change.size:,}{', with the harpy scout' if change.harpy else ''}"
            if change.heir and change.size
            else "",
        ),
        ("Hunters", world.render(hunter_names(change.hunters)) if change.hunters else ""),
        ("Captives", _names(world, change.captives)),
        ("Now", "struck out" if change.retired else ""),
    )
    return [title(world.render(party_change_text(world, change))), *about]


def change_listing(world: World, changes: Iterable[PartyChange]) -> Listing:
    links = Links(world)

    def cells(change: PartyChange) -> list[Line]:
        text = links.as_read(world.render(party_change_text(world, change)), change)
        return [str(change.id), str(change.day), muted(f"{text} (struck out)") if change.retired else text]

    return Listing(
        (">Change", ">Day", "What"),
        changes,
        cells,
        "No party has split, merged, been placed, or gained or lost people.",
    )


def party_listing(world: World) -> Listing:
    """Return the parties. The Day and Where columns appear only once they are in use."""
    columns: dict[str, Callable[[Party], Line]] = {
        "Party": name_cell,
        ">Size": lambda party: f"{party.size:,}",
        "Scout": lambda party: "harpy" if party.harpy or harpies(world, party.id) else "",
    }
    if world.any_party_behind:
        columns["Day"] = partial(_day_cell, world)
    if places_in_use(world):
        columns["Where"] = cache(partial(_where, world))
    columns["Doing"] = lambda party: _doing(world, party) or muted("free")
    return Listing(
        tuple(columns),
        sorted(all_by_name(world, Party), key=lambda party: (party.retired, party.rival)),
        lambda party: [cell(party) for cell in columns.values()],
        "No parties yet.",
    )


def _their_world(world: World, party: Party) -> World:
    return world_on(world, world.party_day(party.id))


def _member_text(world: World, member: Hunter) -> str:
    """Return a member's name with what they bring, such as "Emi (harpy; Fact about bear)"."""
    brings = ["harpy"] if member.harpy else []
    if member.facts:
        brings.append(f"Fact about {_names(world, member.facts)}")
    return f"{member.name} ({'; '.join(brings)})" if brings else member.name


def _lair_text(world: World, party: Party, creature: int, region: int) -> str:
    label = lair_label(world, party, creature, region)
    text = f"{_names(world, [creature])} in {world.require(Region, region).name}"
    return f"{text}, at {label}" if label else text


def party_lines(world: World, party: Party, past: Past | None) -> list[Line]:
    """Return a party's detail page."""
    lairs = (_lair_text(world, party, *each) for each in party.known_lairs)
    theirs = _their_world(world, party) if past and world is world.now else world
    held = captives(_their_world(world, party), party=party.id) if past else []
    about = key_values(
        ("Size", f"{party.size:,}{', with a harpy scout' if party.harpy else ''}"),
        ("Members", ", ".join(_member_text(world, each) for each in members(theirs, party.id))),
        ("Day", _day_cell(world, party) if world.any_party_behind else ""),
        ("Where", _where(world, party) if past else ""),
        ("Doing", _doing(world, party)),
        ("Boats", "yes" if party.boats else ""),
        ("Pace", f"{party.pace:,} miles a day" if party.pace else ""),
        ("Facts", _names(world, party.facts)),
        ("Knows", _names(world, party.knows)),
        ("Bait", _names(world, party.bait)),
        ("Lairs", "; ".join(lairs)),
        ("Captives", ", ".join(f"{each.number:,} {each.creature.name}" for each in held)),
        ("Splits, merges", _splits_and_merges(world, party)),
        ("Notes", party.notes),
    )
    return [
        title(f"{party.name}, a rival" if party.rival else party.name),
        *about,
        *pinned_lines(world, party),
        *(supply_sections(world, party.id) if past else []),
        *history_lines(world, past, party),
    ]
