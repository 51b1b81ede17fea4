"""Game recovering, month by month."""

from msgspec.structs import replace

from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.turn import Turn

SHARE = 10  # a month restores a tenth of capacity, rounded up
RESETTLE_MONTHS = 6


def regrow(turn: Turn, start: int, end: int) -> int:
    """Applies each month that ends after `start` and by `end`, and returns how many stocks grew.

    Months are counted from day 0, so the way that the days were stepped cannot matter.
    """
    campaign, month_days = turn.campaign, turn.campaign.rulings.month_days
    months = range(start // month_days + 1, end // month_days + 1)
    if campaign.rulings.regrowth != "on" or not months:
        return 0

    def in_play(stock: Stock) -> bool:
        if stock.region == WORLD or campaign.the(Creature, stock.creature).retired:
            return False
        return not campaign.the(Region, stock.region).retired

    def survives(creature: int) -> bool:
        return any(stock.count and in_play(stock) for stock in campaign.stocks(creature).values())

    short = [stock for stock in campaign.all_stocks() if stock.count < stock.capacity and in_play(stock)]
    short = sorted(
        (s for s in short if s.count or survives(s.creature)), key=lambda s: (s.creature, s.region)
    )
    grown = set()
    for month in months:
        if not short:
            break
        for place, stock in enumerate(short):
            gain = -(-stock.capacity // SHARE) if stock.count else int(month % RESETTLE_MONTHS == 0)
            if gain:
                count = min(stock.count + gain, stock.capacity)
                short[place] = turn.put(replace(stock, count=count), day=month * month_days)
                grown.add(stock.key)
        short = [stock for stock in short if stock.count < stock.capacity]
    return len(grown)
