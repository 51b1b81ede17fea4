"""The rules for a population, a day at a time, with nothing shared with the product."""

from math import ceil
from typing import NamedTuple


class Fact(NamedTuple):
    day: int
    kind: str  # set, take or add
    region: str
    count: int
    capacity: int | None = None


def counts_by_day(facts, rulings, last_day, unique=False):
    """`facts` and `rulings` are in the order entered. A ruling is its day, regrowth, and a month's days."""
    counts, capacities, fixed, days = {}, {}, set(), []
    for day in range(last_day + 1):
        earlier = [ruling for ruling in rulings if ruling[0] < day]
        _, on, month = earlier[-1] if earlier else (0, False, 30)
        if on and not unique and day % month == 0 and any(counts.values()):
            for region, count in counts.items():
                gain = ceil(capacities[region] / 10) if count else int(day // month % 6 == 0)
                counts[region] = max(count, min(count + gain, capacities[region]))
        for fact in facts:
            if fact.day != day:
                continue
            region = "world" if unique else fact.region
            if fact.kind == "take":
                counts[region] = max(counts[region] - fact.count, 0)
            elif fact.kind == "add":
                counts[region] = 1 if unique else counts[region] + fact.count
            else:
                counts[region] = fact.count
                if fact.capacity is not None:
                    capacities[region] = fact.capacity
                    fixed.add(region)
                elif region not in fixed:
                    capacities[region] = max(capacities.get(region, 0), fact.count)
        days.append(dict(counts))
    return days
