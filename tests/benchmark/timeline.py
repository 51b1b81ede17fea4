"""The timeline with 12 parties and 50,000 entries."""

from itertools import cycle
from statistics import median

from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, ms, ratio
from tests.benchmark.screens import DOWN_UP, RIGHT_LEFT, WIDE, launch, press
from tui.features.timeline.window import zoom_levels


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


def rows(campaigns):
    folder = campaigns.played(50_000, parties=12)
    zooms = list(zoom_levels(Ledger(folder).campaign.almanac).values())
    rounds = [_openings(folder, zooms) for _ in range(5)]
    seconds, zoom = max(zip(map(median, zip(*rounds, strict=True)), zooms, strict=True))
    yield ceiling(
        "Opening the timeline with 12 parties at 50,000, slowest zoom", seconds, 0.1, ms, f"by {zoom}"
    )
    zoom, ours, theirs = max(_keys(folder, zooms), key=lambda row: row[1] / row[2])
    what = "Key to repaint on the timeline at 160x48, slowest zoom, against `DataTable`"
    yield ratio(what, ours, theirs, 2, where=f"by {zoom}")
