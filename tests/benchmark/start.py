"""How long the GM waits for the first frame, and for `status`."""

import sys
from functools import partial

from tests.benchmark.maps import mapped
from tests.benchmark.report import in_turns, ratio
from tests.benchmark.saving import command, program
from tests.benchmark.screens import first_frames
from tests.processes import PROGRAM


def rows(campaigns):
    small, middle, large = map(campaigns.played, (500, 5_000, 50_000))
    with_map = mapped(campaigns.played(50_000), 100)
    empty, *frames = first_frames("empty", small, middle, large, with_map, rounds=15)
    yield ratio("First frame at 5,000, against an empty app", frames[1], empty, 2)
    yield ratio("First frame at 50,000, against an empty app", frames[2], empty, 2)
    yield ratio("First frame at 50,000 with 10,000 hexes, against an empty app", frames[3], empty, 1.5)
    yield ratio("First frame at 50,000, against 500", frames[2], frames[0], 1.25)
    command(large, "status")  # from here it is the campaign last opened
    status, bare = in_turns(
        [partial(program, PROGRAM, "status"), partial(program, sys.executable, "-c", "pass")], 31
    )
    yield ratio("`status` at 50,000, against `python -c pass`", status, bare, 8)
