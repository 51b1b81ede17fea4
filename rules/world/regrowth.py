"""Game recovering as the world's day moves on."""

from rules.records.world import Region
from rules.state.population import Growing
from rules.state.turn import Turn
from rules.world.facts import population_today


def regrow(turn: Turn, start: int, end: int) -> int:
    """Brings today's stocks from `start` to `end`, and returns how many grew."""
    campaign, rulings = turn.campaign, turn.campaign.rulings
    growing = Growing(start, rulings.month_days, rulings.regrowth == "on", frozenset())
    month_ends = growing.month_ends(start, end)
    if not month_ends:
        return 0
    growing = growing._replace(retired_regions=frozenset(r.id for r in campaign.all(Region) if r.retired))
    grown = 0
    for creature in sorted(
        {stock.creature for stock in campaign.all_stocks() if stock.count < stock.capacity}
    ):
        population = population_today(campaign, creature)
        population.regrow(growing, month_ends)
        for place, stock in population.stocks.items():
            grown += stock != campaign.stocks(creature)[place]
            turn.put(stock, day=end)
    return grown
