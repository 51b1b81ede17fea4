"""The map's rows."""

import shutil
from random import Random
from statistics import mean, median
from time import perf_counter

import tui
from rules.map.atlas import Atlas
from rules.map.painting import Paint, set_hexes
from rules.map.routes import find_route
from rules.play.hex_steps import take_step
from rules.records.patches import unpack
from rules.travel.surroundings import look_around
from saves.store.ledger import Ledger
from tests.benchmark import screens
from tests.benchmark.report import ceiling, in_bytes, ms, ratio

LANDS = ("plains", "hills", "forest", "marsh", "desert", "swamp", "dunes", "mountains", "snowy mountains")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
TO_MAP = "2222"
PANS = [f"\x1b[1;2{letter}" for letter in "CBDA"]


def mapped(folder, side):
    """Gives the campaign a map that is hard to draw: no hex like the next, and one in ten with a name."""
    rng = Random(side)
    regions = [region["name"] for region in tui.run("region", "list", campaign=folder)]
    rows = ["hex,terrain,region,road,river,name,notes"]
    for column in range(1, side + 1):
        for row in range(1, side + 1):
            region = regions[(column // 5 + 3 * (row // 4)) % len(regions)]
            road, river = (rng.choices(("yes", "no"), (1, 9))[0] for _ in range(2))
            site = f"Place {column}-{row},A line or two about what lies here." if rng.random() < 0.1 else ","
            rows.append(f"{column:03}{row:03},{rng.choice(LANDS)},{region},{road},{river},{site}")
    key = folder.with_suffix(".csv")
    key.write_text("\n".join(rows), "utf-8")
    tui.run("import", "map", str(key), "--replace", campaign=folder)
    return folder


def _starter(home, side):
    tui.run("new", str(home / f"map-{side}"))
    return mapped(home / f"map-{side}", side)


def painting(*folders, rounds=60):
    """For each map: the median seconds and journal bytes of painting a hex, straight after the import."""
    ledgers, taken = [Ledger(folder) for folder in folders], [[] for _ in folders]
    for number in range(rounds):
        for ledger, results in zip(ledgers, taken, strict=True):
            start = perf_counter()
            ledger.do(set_hexes, ["005005"], Paint(terrain=f"{LANDS[number % len(LANDS)]} again"))
            results.append((perf_counter() - start, len(ledger.head.packed)))
    return [tuple(map(median, zip(*results, strict=True))) for results in taken]


def _walker(folder):
    """Put a party in the map's corner, with room to step south."""
    tui.run("party", "place", "Wardens", "002001", campaign=folder)
    return Ledger(folder)


def _step(ledger, direction):
    """Return the seconds and journal bytes of a step, with the line to read aloud."""
    start = perf_counter()
    run = ledger.do(take_step, "Wardens", direction).value.journey
    look_around(ledger.campaign, run.party)
    return perf_counter() - start, len(ledger.head.packed)


def _means(results):
    return tuple(map(mean, zip(*results, strict=True)))


def steps(small, large):
    """Return the mean seconds and bytes of a step on each map, and then of the first and 500th of a run.

    The run never enters a hex twice. Those two steps are each taken and undone many times, in turns.
    """
    ledgers = [_walker(shutil.copytree(folder, folder.with_suffix(".steps"))) for folder in (small, large)]
    rounds = [[_step(ledger, direction) for ledger in ledgers] for direction in "ssssssnnnnnn" * 5]
    new, old = (_walker(shutil.copytree(large, large.with_suffix(f".{name}"))) for name in ("new", "old"))
    for direction in ((["s"] * 49 + ["se"] + ["n"] * 49 + ["ne"]) * 5)[:499]:
        old.do(take_step, "Wardens", direction)
    ends = []
    for _ in range(21):
        ends.append([_step(ledger, "se") for ledger in (new, old)])
        new.undo()
        old.undo()
    return [*map(_means, zip(*rounds, strict=True)), *map(_means, zip(*ends, strict=True))]


def step_bytes(folder):
    """Return the most bytes that a step sends at 80x24, near the map's corner, where it does not pan."""
    _walker(folder)
    with screens.launch(folder, (80, 24))[0] as terminal:
        for key in [*TO_MAP, "z", DOWN]:
            screens.press(terminal, key, 0.3)
        sizes = [screens.press(terminal, key, 0.3)[1] for key in [DOWN, DOWN, UP, UP] * 3]
    assert tui.run("travel", "list", campaign=folder)[-1]["route"][13:], "The keys took no steps."
    return max(sizes)


def route(folder):
    """Corner to corner, with the unpacking of every hex."""
    campaign, times = Ledger(folder).campaign, []
    for _ in range(7):
        unpack.cache_clear()
        start = perf_counter()
        atlas = Atlas(campaign)
        find_route(atlas, atlas.find("001001"), atlas.find("100100"))
        times.append(perf_counter() - start)
    return median(times)


def keys(folder, size):
    """On the map page: a cursor move beside one in the table, and the most bytes of a move and of a pan."""
    with screens.launch(folder, size)[0] as terminal, screens.launch("table", size)[0] as table:
        for key in TO_MAP:
            screens.press(terminal, key, 0.3)
        moves, theirs = [], []
        for number, key in enumerate([RIGHT, DOWN, LEFT, LEFT, UP, UP, RIGHT, DOWN] * 10):
            moves.append(screens.press(terminal, key))
            theirs.append(screens.press(table, screens.DOWN_UP[number % 2])[0])
        pans = []
        for zoom in "+--":  # the widest shows the whole map, and does not pan
            screens.press(terminal, zoom, 0.3)
            pans += [screens.press(terminal, key, 0.2)[1] for key in PANS]
    seconds, sizes = zip(*moves, strict=True)
    return median(seconds), median(theirs), max(sizes), max(pans)


def _opening(folder):
    with screens.launch(folder)[0] as terminal:
        return [screens.press(terminal, key, 0.3)[0] for key in TO_MAP][-1]


def rows(campaigns):
    small, large, largest = (_starter(campaigns.scratch, side) for side in (10, 100, 256))
    frames = screens.first_frames(small, large, largest)
    strokes = painting(small, large, largest)
    for place, hexes in ((1, "10,000"), (2, "65,536")):
        yield ratio(f"First frame at {hexes} hexes, against 100", frames[place], frames[0], 1.25)
        yield ratio(f"Painting a hex at {hexes}, against 100", strokes[place][0], strokes[0][0], 2)
        yield ratio(f"Its bytes in the journal at {hexes}", strokes[place][1], strokes[0][1], 2, in_bytes)
    yield ceiling("A route across 10,000 hexes", route(large), 0.1, ms)
    opening = median(_opening(large) for _ in range(3))
    yield ceiling("Opening the map at 10,000 hexes", opening, 0.1, ms)
    _, _, move, pan = keys(large, (80, 24))
    yield ceiling("Bytes for a cursor move on the map, most", move, 2_000, in_bytes)
    yield ceiling("Bytes for a pan at any zoom, most", pan, 12_000, in_bytes)
    few, many, first, last = steps(small, large)
    yield ratio("A step at 10,000 hexes, against 100", many[0], few[0], 2)
    yield ratio("Its bytes in the journal", many[1], few[1], 2, in_bytes)
    yield ratio("The 500th step of a run, against the first", last[0], first[0], 2)
    yield ratio("Its bytes in the journal", last[1], first[1], 2, in_bytes)
    yield ceiling("Bytes for a step that does not pan, most", step_bytes(large), 3_000, in_bytes)
    ours, theirs, _, _ = keys(large, (160, 48))
    yield ratio("Key to repaint on the map at 160x48, against `DataTable`", ours, theirs, 2)
