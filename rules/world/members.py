"""A party's people: its named members, what counts for it through them, and its gains and losses."""

from rules.base.record import escape_refs, ref, refs
from rules.base.text import name_order, plural
from rules.derived.edits import Edit
from rules.derived.hunters import SPECIALISTS
from rules.records.chase import Hunter, hunter_names
from rules.records.groups import PartyChange
from rules.records.world import Creature, Party
from rules.state.campaign import Campaign, World


def members(world: World, party: int) -> list[Hunter]:
    """Return those who belong to a party on the world's day, by name."""
    return [hunter for hunter in world.active(Hunter) if hunter.party == party]


def specialist_ids(campaign: Campaign) -> set[int]:
    """Return the hunters who have held a Fact or been a harpy on any day."""
    edits = (row.value for row in campaign.index().timeline(SPECIALISTS).rows)
    return {edit.after.id for edit in edits if isinstance(edit, Edit) and isinstance(edit.after, Hunter)}


def specialists(world: World, party: int) -> list[Hunter]:
    """Return the members who hold a Fact or are harpies, by name. No other hunter's past is derived."""
    if world is world.now:
        hunters = list(world.all(Hunter))
    else:
        hunters = [world.require(Hunter, number) for number in specialist_ids(world)]
    found = (each for each in hunters if each.party == party and each.is_specialist and not each.retired)
    return sorted(found, key=lambda hunter: name_order(hunter.name))


def fact_holders(world: World, party: int, creature: int) -> list[Hunter]:
    return [hunter for hunter in specialists(world, party) if creature in hunter.facts]


def harpies(world: World, party: int) -> list[Hunter]:
    return [hunter for hunter in specialists(world, party) if hunter.harpy]


def all_facts(world: World, party: Party) -> list[int]:
    """Return the creatures that the party or any of its members has a Fact about."""
    return sorted({*party.facts, *(each for hunter in specialists(world, party.id) for each in hunter.facts)})


def loss_or_gain_text(change: PartyChange) -> str:
    """Return a gain or loss of people, or a use of bait, as journal text. Players may read it."""
    party = ref(Party, change.party)
    if change.bait:
        return f"{party} used up their bait for {refs(Creature, change.bait)}"
    verb = "gained" if change.people_gained > 0 else "lost"
    who = plural(change.size, "person", "people")
    if change.hunters:
        names = hunter_names(change.hunters)
        who = names if len(change.hunters) == change.size else f"{who}, among them {names}"
    return f"{party} {verb} {who}" + (f": {escape_refs(change.why)}" if change.why else "")
