"""One advance of 3,000 days equals any split of it, with undo between."""

import shutil
from random import Random

from rules.records.populations import PopulationFact
from rules.records.schedule import Tick
from rules.records.search import Hunt
from rules.records.world import Raid, Reminder, Stock
from tests.drivers import GM

DAYS = 3000
SETUP = (
    "ruling set regrowth on",
    "ruling set weather on",
    "ruling set foul-weather 1",
    "ruling set depleted 1",
    "creature add troll --rarity rare",
    "population set troll 3 --in Wood",
    "raid add Wood Fen --on 7 --repeat 'every 45 days' --chance 1/3 --auto",
    "raid add Fen --kind besieged --on 100 --until 130 --repeat yearly --auto",
    "raid add Wood --on 500 --repeat 'every 2 years'",
    "population take boar 30 --in Wood --on 30 --repeat monthly --chance 50% --auto",
    "population add troll 1 --in Wood --on 90 --repeat 'every 400 days' --auto",
    "topic add Ritual --clock 20 --repeat weekly --chance 1/10",
    *(f"party add {name} --size 4 --rival" for name in ("Crows", "Rooks", "Jays", "Pies")),
    "hunt start Crows troll Wood --modifier -3",
    "hunt start Rooks troll Wood --modifier -3",
    "hunt start Jays Stag Fen --modifier -2",
    "hunt start Pies boar Wood --modifier -3 --days 20",
)


def advance_to(gm, day):
    """Pass every halt in the same way."""
    while (left := day - gm("status")["day"]) > 0:
        gm(f"advance {left}")
        if gm("status")["scheduled"]:
            gm("schedule confirm")


def facts(gm):
    ledger = gm.ledger
    found = {kind: ledger.past.index().during(kind, 0, DAYS) for kind in (Raid, PopulationFact, Tick, Hunt)}
    return found | {Stock: set(ledger.campaign.all_stocks()), Reminder: set(ledger.campaign.all(Reminder))}


def test_one_advance_equals_any_split_of_it(gm, tmp_path):
    gm(*SETUP)
    split, rng = GM(shutil.copytree(gm.folder, tmp_path / "split"), None), Random(1)
    advance_to(gm, DAYS)
    for day in [*sorted(rng.sample(range(1, DAYS), 10)), DAYS]:
        split(f"advance {rng.randint(1, 300)}", "undo", "roll 2d6 --record")
        advance_to(split, day)
    whole = facts(gm)
    assert facts(split) == whole
    assert (
        len(whole[Raid]) > 20 and len(whole[Tick]) == 20 and sum(len(hunt.saves) for hunt in whole[Hunt]) > 30
    )
    assert gm("doubt list") == split("doubt list") == []
