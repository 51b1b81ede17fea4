"""The lairs that a party knows, and where on the map they lie."""

from msgspec.structs import replace

from rules.base.record import escape_refs, name_ref
from rules.base.refusal import Refusal
from rules.map.atlas import Atlas
from rules.records.world import Creature, Lair, Party, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.world.groups import move_to_party_day
from rules.world.places import map_edition, on_this_map


def lair_hex(world: World, party: Party, creature: int, region: int) -> int:
    """Return the hex of a lair that a party knows, or 0 if it has none on the map in use."""
    lairs = (lair for lair in party.lairs if lair.hex and (lair.creature, lair.region) == (creature, region))
    return next((on_this_map(world, lair.hex, lair.edition) for lair in lairs), 0)


def lair_goal(world: World, party: Party, creature: int, region: int) -> int:
    """Return the lair's hex that a hunt goes to, or 0. One that has left the region no longer serves."""
    key = lair_hex(world, party, creature, region)
    painted = Atlas(world).region_of(key) if key else None
    return key if painted and painted.id == region else 0


def lair_label(world: World, party: Party, creature: int, region: int) -> str:
    key = lair_hex(world, party, creature, region)
    return Atlas(world).label(key) if key else ""


def set_lair(
    turn: Turn, party: str, creature_name: str, region: str, known: bool = True, at: str | None = None
) -> Party:
    """Tell a party of a lair, give a hex to one that it knows, or have it forget one."""
    campaign = turn.campaign
    number, creature = campaign.named(Party, party).id, campaign.named(Creature, creature_name)
    place = campaign.named(Region, region)
    move_to_party_day(turn, number)
    world = turn.world
    old = world.require(Party, number)
    if old.knows_lair(creature.id, place.id) == known and not (known and at):
        state = "already knows" if known else "does not know"
        raise Refusal(
            f"{old.name} {state} a lair of {creature.name} in {place.name}. Check the party's lairs."
        )
    lairs = {(lair.creature, lair.region): lair for lair in old.lairs}
    verb = "learned of" if known else "forgot"
    text = f"{name_ref(old)} {verb} the lair of {name_ref(creature)} in {name_ref(place)}"
    lair = lairs.setdefault((creature.id, place.id), Lair(creature.id, place.id))
    if not known:
        del lairs[creature.id, place.id]
    elif at:
        key = Atlas(world).find_within(place, at)
        lairs[creature.id, place.id] = replace(lair, hex=key, edition=map_edition(world))
        text += f", at {escape_refs(Atlas(world).label(key))}"
    turn.say("world", text)
    return turn.put(replace(old, lairs=tuple(lairs.values())), was=old)
