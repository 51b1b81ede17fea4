"""The world's own moves: long advances with much that is automatic, and the weather of a far day."""

import shutil
from itertools import count, cycle

import tui
from rules.play.clock import advance
from rules.records.world import Region
from rules.weather.days import weather_on
from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, in_turns, long_and_short, ms, ratio, timed

YEAR = 360
REPEATS = ("monthly", "every 20 days", "every 45 days", "every 3 months", "full moon")
RIVALS = (
    ("Great Stag", "Elderwood"),
    ("Simurgh", "Shard Peaks"),
    ("Three-Legged Owl", "Ashen Hills"),
    ("hydra", "Reedmarch"),
    ("phoenix", "Mirror Flats"),
)


def busy_world(folder):
    """Make the starter world with 100 automatic repeating items, 20 clocks and 5 rivals that never find."""

    def run(*words):
        tui.run(*map(str, words), campaign=folder)

    run("new", folder, "--seed", 1)
    regions = cycle(region.name for region in Ledger(folder).campaign.active(Region))
    for number, repeat in zip(range(100), cycle(REPEATS)):
        timing = "--on", 1 + number % 30, "--repeat", repeat, "--auto"
        if number % 2:
            run("raid", "add", next(regions), next(regions), *timing, "--chance", "1/2")
        else:
            verb = "take" if number % 4 else "add"
            run("population", verb, ("boar", "wolf", "rabbit")[number % 3], 1, "--in", "Elderwood", *timing)
    for number in range(20):
        run("topic", "add", f"Plot {number}", "--clock", 20, "--repeat", "monthly", "--chance", "1/12")
    for number, quarry in enumerate(RIVALS):
        run("party", "add", f"Rival {number}", "--size", 5, "--rival")
        run("hunt", "start", f"Rival {number}", *quarry, "--modifier", "-10")


def pass_years(folder, years):
    """Advance, going on after each clock that fills."""
    ledger = Ledger(folder)
    while (left := years * YEAR - ledger.campaign.day) > 0:
        ledger.do(advance, str(left))


def rows(campaigns):
    start, copies = campaigns.scratch / "busy", count()
    busy_world(start)

    def years(number):
        return lambda: timed(
            pass_years, shutil.copytree(start, start.with_name(f"busy{next(copies)}")), number
        )

    hundred, ten = long_and_short(years(100), years(10))
    yield ceiling("Ten years with 100 automatic items, 20 clocks and 5 rivals hunting", ten, 3, ms)
    yield ratio("A hundred years of that, against ten", hundred, ten, 12)
    campaign = Ledger(start).campaign

    def weather(first):
        return lambda: timed(lambda: [weather_on(campaign, first + day) for day in range(100)]) / 100

    far, near = in_turns([weather(1_000_000), weather(1)], 15)
    yield ratio("The weather of day 1,000,000, against day 1", far, near, 1.5)
