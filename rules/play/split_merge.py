"""Splitting a party, and merging two."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref
from rules.base.refusal import Refusal
from rules.map.atlas import map_in_use
from rules.records.chase import Chase, Hunter, hunter_names
from rules.records.groups import Regrouping
from rules.records.populations import Effect
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import WORLD, ActiveParties, Creature, Party
from rules.search.starting import close_untold
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.travel.placing import located
from rules.world.groups import move_to_party_day, set_party_day, together
from rules.world.naming import free_name, warn_of_hunts
from rules.world.parties import party_size
from rules.world.places import Place, place_text, put_party
from rules.world.populations import new_fact
from rules.world.takes import captives


class SplitRequest(NamedTuple):
    """The new party, and who and what goes with it."""

    name: str
    size: int
    harpy: bool = False
    hunters: Sequence[str] = ()
    captives: Sequence[str] = ()


def _record(turn: Turn, source: Party, heir: Party, merged: bool) -> None:
    """It also seats the heir wherever the source sat."""
    campaign = turn.campaign
    turn.put(
        Regrouping(
            id=campaign.next_id(Regrouping),
            day=turn.today,
            source=source.id,
            heir=heir.id,
            merged=merged,
            last_ids=dict(campaign.last_ids),
        )
    )
    evening = campaign.get(ActiveParties)
    if evening and source.id in evening.parties and heir.id not in evening.parties:
        turn.put(replace(evening, parties=(*evening.parties, heir.id)))


def _hand_over(turn: Turn, creature: Creature, source: Party, heir: Party) -> None:
    fact = new_fact(turn, Effect.HANDOVER, creature, [WORLD])
    turn.put(replace(fact, party=source.id, heir=heir.id))


def _leaving(turn: Turn, party: Party, names: Sequence[str]) -> list[Hunter]:
    hunters = {hunter.id: hunter for hunter in (turn.campaign.named(Hunter, name) for name in names if name)}
    for hunter in hunters.values():
        if hunter.party != party.id:
            raise Refusal(f"{hunter.name} is not with {party.name}. Name only hunters of that party.")
    return list(hunters.values())


def _led_off(turn: Turn, party: Party, names: Sequence[str]) -> list[Creature]:
    creatures = [turn.campaign.named(Creature, name, retired=True) for name in names if name]
    for creature in creatures:
        if not captives(turn.world, turn.past, creature.id, party.id):
            raise Refusal(f"{party.name} holds no {creature.name}. Check the list of captives.")
    return creatures


def split_party(turn: Turn, party: str, request: SplitRequest) -> Party:
    """A hunt that is under way stays with the old party, and so does its bait."""
    campaign = turn.campaign
    old = campaign.named(Party, party)
    day = move_to_party_day(turn, old.id)
    if party_size(request.size) >= old.size:
        remedy = f"Give {old.size - 1:,} or fewer." if old.size > 1 else "Add a party instead."
        raise Refusal(f"{old.name} is {old.size:,} strong, and someone must stay. {remedy}")
    if request.harpy and not old.harpy:
        raise Refusal(f"{old.name} has no harpy scout to send. Split it without one.")
    hunters, held = _leaving(turn, old, request.hunters), _led_off(turn, old, request.captives)
    new = replace(
        old,
        id=campaign.next_id(Party),
        name=free_name(campaign, Party, request.name),
        size=request.size,
        harpy=request.harpy,
        bait=(),
        notes="",
    )
    turn.put(new)
    turn.put(replace(old, size=old.size - new.size, harpy=old.harpy and not new.harpy))
    warn_of_hunts(turn, old, "size")
    set_party_day(turn, new.id, day)
    _record(turn, old, new, merged=False)
    if (place := located(campaign, turn.past, old.id)) != Place():
        put_party(turn, new.id, place)
    for hunter in hunters:
        turn.put(replace(hunter, party=new.id))
    for creature in held:
        _hand_over(turn, creature, old, new)
    company = f", with {hunter_names(tuple(hunter.id for hunter in hunters))}" if hunters else ""
    left = old.size - new.size
    turn.say(
        "regroup", f"{name_ref(new)} split from {name_ref(old)}: {new.size:,} went{company}, {left:,} stayed"
    )
    return new


def _refuse_unless_free(campaign: Campaign, party: Party) -> None:
    for hunt in campaign.all(Hunt):
        if hunt.party == party.id and hunt.ended is None:
            raise Refusal(f"{party.name} is out on hunt {hunt.id}. Finish or abandon it, and then merge.")
    for journey in campaign.all(Journey):
        if journey.party == party.id:
            raise Refusal(
                f"{party.name} is on journey {journey.id}. Let it arrive, or stop it, and then merge."
            )
    for chase in campaign.all(Chase):
        if chase.in_progress and party.id in chase.party_ids:
            raise Refusal(f"{party.name} is part of chase {chase.id}. Finish or abandon it, and then merge.")


def _meeting_place(turn: Turn, source: Party, heir: Party) -> Place:
    """A party whose place is unknown may be anywhere, so it is where the other is."""
    campaign = turn.campaign
    one, other = located(campaign, turn.past, source.id), located(campaign, turn.past, heir.id)
    if map_in_use(campaign) and one.hex and other.hex:
        apart = one.hex != other.hex
    else:
        apart = bool(one.region and other.region) and one.region != other.region
    if apart:
        raise Refusal(
            f"{source.name} is in {place_text(campaign, one)} and {heir.name} in "
            f"{place_text(campaign, other)}, so they cannot merge. First place one with the other."
        )
    return Place(other.region or one.region, other.hex or one.hex)


def _united(source: Party, heir: Party) -> Party:
    return replace(
        heir,
        size=party_size(source.size + heir.size),
        harpy=source.harpy or heir.harpy,
        facts=tuple(sorted({*source.facts, *heir.facts})),
        knows=tuple(sorted({*source.knows, *heir.knows})),
        bait=tuple(sorted({*source.bait, *heir.bait})),
        lairs=tuple(dict.fromkeys((*heir.lairs, *source.lairs))),
    )


def merge_parties(turn: Turn, party: str, into: str) -> Party:
    """The first is retired, and keeps its history."""
    campaign = turn.campaign
    source, heir = campaign.named(Party, party), campaign.named(Party, into)
    if source.id == heir.id:
        raise Refusal(f"{source.name} cannot merge into itself. Name another party.")
    turn.move_to(together(campaign, (source.id, heir.id), "merge").day)
    _refuse_unless_free(campaign, source)
    _refuse_unless_free(campaign, heir)
    place = _meeting_place(turn, source, heir)
    close_untold(turn, source.id)
    united = turn.put(_united(source, heir))
    turn.put(replace(source, retired=True))
    _record(turn, source, heir, merged=True)
    if place != located(campaign, turn.past, heir.id):
        put_party(turn, heir.id, place)
    for hunter in list(campaign.all(Hunter)):
        if hunter.party == source.id:
            turn.put(replace(hunter, party=heir.id))
    for held in captives(turn.world, turn.past, party=source.id):
        _hand_over(turn, held.creature, source, heir)
    turn.say("regroup", f"{name_ref(source)} merged into {name_ref(heir)}, now {united.size:,} strong")
    return united
