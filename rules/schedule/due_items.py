"""Making a scheduled item an ordinary fact, and the GM's choice when one falls due."""

from msgspec.structs import replace

from rules.base.record import day_ref, name_ref, ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.schedule import Move, Occurrence, RaidKind
from rules.records.story import Topic
from rules.records.world import Creature, Party, Raid, Region, Reminder
from rules.search.rivals import roll_overdue_saves
from rules.state.campaign import World
from rules.state.days import typed_day
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.travel.placing import known_to_witnesses
from rules.world.inheritance import successor
from rules.world.populations import fact_text, is_held
from rules.world.raids import raid_text, running_siege
from rules.world.scheduled import Due, draw_occurrence, move_text, next_due, waiting_items

_EFFECTS = {"take": Effect.KILL, "capture": Effect.CAPTURE, "arrival": Effect.ARRIVAL}


def _why_nobody_acts(world: World, move: Move) -> str:
    """Return why the party or the topic that is to make a move cannot, as journal text, or ""."""
    party = world.get(Party, successor(world, move.party or move.by.party))
    actor = party or world.get(Topic, move.by.topic)
    if actor and actor.retired:
        return f"{name_ref(actor)} is retired"
    return f"{name_ref(party)} has nobody left" if party and not party.size else ""


def obstacle(turn: Turn, due: Due) -> str:
    """Return why an item cannot happen on its day, as journal text, or ""."""
    world, move, region = turn.world_on(due.day), due.move, due.occurrence.region
    if world.require(Region, region).retired:
        return f"{ref(Region, region)} is retired"
    if move.kind == "lift" or due.occurrence.lifts:
        siege = running_siege(turn.campaign, region)
        return "" if siege and siege.day <= due.day else f"{ref(Region, region)} is not under siege"
    if why := _why_nobody_acts(world, move):
        return why
    if move.kind == "raid":
        besieged = move.raid_kind is RaidKind.BESIEGED and running_siege(turn.campaign, region)
        return f"{ref(Region, region)} is under siege already" if besieged else ""
    creature = world.require(Creature, move.creature)
    if creature.retired:
        return f"{ref(Creature, creature.id)} is retired"
    if move.kind == "arrival" and creature.rarity is Rarity.UNIQUE and is_held(world, creature):
        return f"{ref(Creature, creature.id)} is held captive"
    if move.kind != "arrival" and not world.alive(creature, region):
        return f"no {ref(Creature, creature.id)} is left in {ref(Region, region)}"
    return ""


def perform(turn: Turn, due: Due) -> str:
    """Record what an item does, which must have no obstacle, and return that as journal text."""
    if due.move.kind == "lift" or due.occurrence.lifts:
        siege = running_siege(turn.campaign, due.occurrence.region)
        assert siege
        turn.put(replace(siege, until=due.day))
        return due.text
    return _raid(turn, due) if due.move.kind == "raid" else _change_population(turn, due)


def _raid(turn: Turn, due: Due) -> str:
    move, region = due.move, due.occurrence.region
    until = None if move.raid_kind is RaidKind.BESIEGED else due.day
    raid = Raid(turn.campaign.next_id(Raid), region, move.raid_kind, due.day, until, move.notes, move.public)
    world = turn.world_on(due.day)
    told = tuple(dict.fromkeys(successor(world, party) for party in move.told))
    by = replace(move.by, party=successor(world, move.by.party))
    raid = replace(raid, told=told, by=by, hex=move.hex, edition=move.edition)
    if move.tells_witnesses:
        raid = known_to_witnesses(turn, raid)
    if move.siege_days is not None and due.day + move.siege_days <= turn.campaign.day:
        raid = replace(raid, until=due.day + move.siege_days)
    elif move.siege_days is not None:
        add_pending(turn, due.item.id, Occurrence(due.day + move.siege_days, region, lifts=True))
    return raid_text(turn.put(raid))


def _change_population(turn: Turn, due: Due) -> str:
    world, move, region = turn.world_on(due.day), due.move, due.occurrence.region
    creature = world.require(Creature, move.creature)
    count = move.count if move.kind == "arrival" else min(move.count, world.alive(creature, region))
    fact = PopulationFact(
        id=turn.campaign.next_id(PopulationFact),
        effect=_EFFECTS[move.kind],
        creature=creature.id,
        day=due.day,
        regions=(region,),
        count=1 if creature.rarity is Rarity.UNIQUE else count,
        party=successor(world, move.party),
    )
    return fact_text(turn.put(fact))


def add_pending(turn: Turn, number: int, occurrence: Occurrence) -> None:
    """Add an occurrence to those that wait on a scheduled item."""
    item = turn.campaign.require(Reminder, number)
    turn.put(replace(item, pending=(*item.pending, occurrence)))


def remove_occurrence(turn: Turn, due: Due) -> None:
    """Take one time off an item's days, whether it is pending or a day of its repeat."""
    item = turn.campaign.require(Reminder, due.item.id)
    if due.is_drawn:
        pending = list(item.pending)
        pending.remove(due.occurrence)
        turn.put(replace(item, pending=tuple(pending)))
    else:
        turn.put(replace(item, skipped=(*(day for day in item.skipped if day > turn.campaign.day), due.day)))


def _item_name(turn: Turn, number: int, text: str) -> str:
    return f"Item {number} ({turn.campaign.render(text)})"


def _next_of(turn: Turn, number: int) -> Due:
    item = require_not_struck(turn.campaign, Reminder, number)
    if item.move is None or item.move.kind == "tick":
        raise Refusal(f"Number {number} is not a raid, lifting, take or arrival. Edit it as a reminder.")
    if due := next_due(turn.campaign, item):
        return due
    name = _item_name(turn, number, move_text(item.move))
    raise Refusal(f"{name} has nothing more to come. To have it again, give it a new day.")


def _chosen_items(turn: Turn, number: int | None) -> list[Due]:
    if number is not None:
        return [_next_of(turn, number)]
    if waiting := waiting_items(turn.campaign):
        return waiting
    raise Refusal("Nothing scheduled is waiting. An item waits once the world has reached its day.")


def _announce(turn: Turn, kind: str, *lines: str) -> None:
    """Set the journal line. Rivals roll today's Saves once nothing waits, to count what was confirmed."""
    rolled = [] if waiting_items(turn.campaign) else roll_overdue_saves(turn)
    turn.say(kind, ". ".join([*lines, *(event.text for event in rolled)]))


def confirm(turn: Turn, number: int | None = None) -> list[Due]:
    """Make an item that is waiting, or all that are, an ordinary fact of its day."""
    chosen, lines = _chosen_items(turn, number), []
    for due in chosen:
        name = _item_name(turn, due.item.id, due.text)
        if due.day > turn.campaign.day:
            away = plural(due.day - turn.campaign.day, "day")
            raise Refusal(f"{name} falls on {turn.dated(due.day)}, in {away}. Advance to it first.")
        if why := obstacle(turn, due):
            raise Refusal(f"{name} cannot happen: {turn.campaign.render(why)}. Postpone or skip it.")
        turn.move_to(due.day)
        remove_occurrence(turn, due)
        lines.append(perform(turn, due))
    _announce(turn, "world" if chosen[0].move.creature else "raid", *lines)
    return chosen


def skip(turn: Turn, number: int | None = None) -> list[Due]:
    """Pass over the next time that an item falls, or all that are waiting. One that repeats goes on."""
    chosen = _chosen_items(turn, number)
    turn.move_to(turn.campaign.day)
    for due in chosen:
        remove_occurrence(turn, due)
    _announce(turn, "reminder", "Skipped: " + "; ".join(f"{due.text} ({day_ref(due.day)})" for due in chosen))
    return chosen


def postpone(turn: Turn, number: int, to: str) -> Due:
    """Move the next time that an item falls to another day. The later days of its repeat stay."""
    campaign, due = turn.campaign, _next_of(turn, number)
    turn.move_to(campaign.day)
    day = typed_day(campaign, to, "future")
    if day <= campaign.day:
        raise Refusal(
            f"The world has already reached {turn.dated(day)}. Give a later day, such as +10.", field="to"
        )
    if due.item.repeat.kind == "once" and not due.is_drawn:
        turn.put(replace(due.item, day=day, skipped=()))
    else:
        remove_occurrence(turn, due)
        occurrence = (
            due.occurrence if due.is_drawn else draw_occurrence(campaign.seed, due.item, due.move, due.day)
        )
        if occurrence:
            add_pending(turn, number, replace(occurrence, day=day))
    text = f"Postponed to {day_ref(day)}, in {plural(day - campaign.day, 'day')}: {due.text}"
    _announce(turn, "reminder", text)
    return due._replace(occurrence=replace(due.occurrence, day=day))
