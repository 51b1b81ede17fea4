"""How much of each supply a party has, how long that lasts, and the day on which it runs out."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.record import escape_refs, ref
from rules.base.text import choose, name_order, plural, unknown_name
from rules.derived.order import Moment, end_of
from rules.derived.supplies import SUPPLIES, SUPPLIES_STARTED, Store, Supplies, supply_key
from rules.records.world import Creature, Party
from rules.state.active_group import Group
from rules.state.campaign import Campaign, World
from rules.state.day_events import DayEvent
from rules.state.turn import Turn


class Level(NamedTuple):
    """One supply of one party, at the end of a day."""

    store: Store
    daily: int  # how much the whole party uses
    day: int

    @property
    def name(self) -> str:
        return self.store.name

    @property
    def amount(self) -> int:
        return self.store.amount

    @property
    def days_left(self) -> int | None:
        """Return how many more days it pays for in full, or None if it is not used daily."""
        return self.amount // self.daily if self.daily else None

    @property
    def runs_out(self) -> int | None:
        """Return the next day that it cannot pay for in full, if nothing is added."""
        return None if self.days_left is None else self.day + self.days_left + 1

    @property
    def is_short(self) -> bool:
        """Tell whether the party has gone short of it, and still lacks a day's worth."""
        return self.store.short_since is not None and self.days_left == 0


def supplies_in_use(campaign: Campaign) -> bool:
    """Tell whether any supply has been started. Until then, no screen or form speaks of them."""
    return bool(campaign.index().timeline(SUPPLIES_STARTED).rows)


def levels_at(campaign: Campaign, party: int, moment: Moment) -> list[Level]:
    """Return a party's supplies just before a moment, by name."""
    if not supplies_in_use(campaign):
        return []
    state = campaign.index().state(Supplies, SUPPLIES, moment)
    stores = sorted(state.stores_of(party).values(), key=lambda store: name_order(store.name))
    return [Level(store, store.daily(state.by_id[party].size), moment.day) for store in stores]


def levels(world: World, party: int) -> list[Level]:
    """Return a party's supplies on the world's day, or on its own if it is behind that."""
    return levels_at(world, party, end_of(min(world.day, world.party_day(party))))


def find_level(found: list[Level], supply: str) -> Level | None:
    return next((level for level in found if supply_key(level.name) == supply_key(supply)), None)


def level_named(world: World, party: int, supply: str) -> Level:
    """Return the supply that the GM means, and refuse one that the party does not keep."""
    kept = {level.name: level for level in levels(world, party)}
    if not kept:
        name = world.require(Party, party).name
        raise unknown_name("supply", supply, (), f"{name} keeps none on that day. Set its amount first.")
    return choose("supply", supply, kept)


def yield_of(creature: Creature, supply: str) -> int:
    """Return how much of a supply one kill of a creature gives."""
    return sum(each.amount for each in creature.yields if supply_key(each.supply) == supply_key(supply))


def gain_text(world: World, party: int, creature: Creature, kills: int) -> str:
    """Return a sentence of journal text on what some kills add to the supplies that a party keeps, or ""."""
    gains = [
        f"{amount:,} {escape_refs(level.name)}"
        for level in levels(world, party)
        if (amount := kills * yield_of(creature, level.name))
    ]
    return f". They gained {', '.join(gains)}" if gains else ""


def yielded_supplies(world: World) -> list[str]:
    """Return the name of each supply that some creature yields."""
    yields = (each for creature in world.active(Creature) for each in creature.yields)
    return sorted({supply_key(each.supply): each.supply for each in yields}.values(), key=name_order)


def level_text(level: Level) -> str:
    """Return a supply in a few words, such as "rations for 9 days" or "200 silver"."""
    if level.days_left is None:
        return f"{level.amount:,} {level.name}"
    if not level.amount:
        return f"out of {level.name}"
    return f"{level.name} for {plural(level.days_left, 'day') if level.days_left else 'less than a day'}"


def full_level_text(level: Level) -> str:
    """Return a supply with its amount, such as "180 rations, for 9 days"."""
    text = f"{level.amount:,} {level.name}"
    return f"{text}, for {plural(level.days_left, 'day')}" if level.days_left else text


def amounts_over_time(world: World, party: int, supply: str, days: list[int]) -> list[tuple[int, int]]:
    """Return each of these days with the amount at its end."""
    key = party, supply_key(supply)
    stores = (world.index().state(Supplies, SUPPLIES, end_of(day)).stores.get(key) for day in days)
    return [(day, store.amount if store else 0) for day, store in zip(days, stores, strict=True)]


def first_supply_day(campaign: Campaign) -> int:
    return campaign.index().timeline(SUPPLIES_STARTED).rows[0].day


def warn_of_shortage(turn: Turn, party: int, until: int, what: str) -> None:
    """Warn of each supply that would run out from the turn's day up to another. `what` names that day."""
    for level in levels(turn.world, party):
        if level.runs_out is None or level.runs_out > until:
            continue
        if level.is_short:
            turn.warn(f"They are already short of {level.name}.")
            continue
        lacking = level.daily * (until - level.day) - level.amount
        date = turn.dated(level.runs_out)
        turn.warn(f"Their {level.name} would run out on {date}: {lacking:,} short by {what}.")


def shortage_text(party: int, supply: str) -> str:
    return f"{ref(Party, party)} ran out of {escape_refs(supply)}"


def shortages(turn: Turn, group: Group) -> Iterator[DayEvent]:
    """Yield a halt for each supply that a party of the group first goes short of on the turn's day."""
    for party in group.parties:
        for level in levels_at(turn.campaign, party, end_of(turn.today)):
            if level.store.short_since == turn.today:
                yield DayEvent("supply", shortage_text(party, level.name), halts=True)
