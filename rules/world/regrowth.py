"""Game recovering as the world's day moves on."""

from collections.abc import Hashable

from rules.base.record import tag
from rules.derived.populations import month_ends
from rules.records.world import Creature, Stock
from rules.state.turn import Turn


def regrow(turn: Turn, start: int) -> set[Hashable]:
    """Derive the counts again after the world's day has moved on from `start`, and return those that grew."""
    campaign = turn.world_on(turn.campaign.day)
    if not month_ends(campaign.rulings, start, campaign.day):
        return set()
    short = [stock for stock in campaign.all_stocks() if stock.count < stock.capacity]
    turn.refresh(tag(Creature, stock.creature) for stock in short)
    return {stock.key for stock in short if stock != campaign.get(Stock, stock.key)}
