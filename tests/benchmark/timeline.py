"""The timeline with 12 parties and 50,000 entries. `python -m tests.benchmark.timeline` runs these alone."""

import sys
from contextlib import suppress
from itertools import cycle
from statistics import median

from rules import Refusal
from rules.play.doubts import Doubted, keep
from rules.records.world import Party
from rules.world.parties import PartyRequest, add_party
from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, ms, ratio, report
from tests.benchmark.screens import DOWN_UP, RIGHT_LEFT, launch, press
from tests.benchmark.years import Years
from tui.features.timeline.window import scales

WIDE = (160, 48)


def _openings(folder, zooms):
    """In a program that has just started, so the first loads the index, and each reads further back."""
    with launch(folder, WIDE)[0] as terminal:
        return [press(terminal, key, 0.3)[0] for key in "L" + "-" * (len(zooms) - 1)]


def _keys(folder, zooms):
    """At each zoom, the seconds of a step of the cursor, and of one in the table."""
    with launch(folder, WIDE)[0] as terminal, launch("table", WIDE)[0] as table:
        for zoom, key in zip(zooms, "L" + "-" * (len(zooms) - 1), strict=True):
            press(terminal, key, 0.3)
            steps = zip((RIGHT_LEFT[::-1] + DOWN_UP) * 6, cycle(DOWN_UP))
            pairs = [(press(terminal, ours)[0], press(table, theirs)[0]) for ours, theirs in steps]
            yield zoom, *map(median, zip(*pairs, strict=True))


def measured(folder):
    ledger = Ledger(folder)
    ledger.past.index()  # as any campaign has it that was played in this release
    zooms = list(scales(ledger.campaign.almanac).values())
    rounds = [_openings(folder, zooms) for _ in range(5)]
    seconds, zoom = max(zip(map(median, zip(*rounds, strict=True)), zooms, strict=True))
    yield ceiling(
        "Opening the timeline with 12 parties at 50,000, slowest zoom", seconds, 0.1, ms, f"by {zoom}"
    )
    zoom, ours, theirs = max(_keys(folder, zooms), key=lambda row: row[1] / row[2])
    yield ratio(
        f"Key to repaint on the timeline at 160x48, slowest (by {zoom}), against `DataTable`", ours, theirs, 2
    )


def twelve_parties(folder):
    years = Years(folder)
    for number in range(12 - len(years.campaign.active(Party))):
        years.do(add_party, PartyRequest(f"Band {number + 1}", 6))
    while len(years.entries) < 50_000:
        with suppress(Refusal):
            years.step()
    with suppress(Refusal):
        years.do(keep, Doubted())  # or they would fill the first page
    years.write()
    return folder


def rows(home):
    return measured(twelve_parties(home / "twelve"))


if __name__ == "__main__":
    sys.exit(report(rows))
