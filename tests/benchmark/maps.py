"""The map's rows. `python -m tests.benchmark.maps` runs them alone."""

from random import Random
from statistics import median
from time import perf_counter

from rules.map.atlas import Atlas
from rules.map.painting import Paint, set_hexes
from rules.map.patches import unpack
from rules.map.routes import find_route
from tests.benchmark import screens
from tests.benchmark.report import ceiling, ms, ratio, report
from tests.table import GM

LANDS = ("plains", "hills", "forest", "marsh", "desert", "swamp", "dunes", "mountains", "snowy mountains")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PANS = [f"\x1b[1;2{letter}" for letter in "CBDA"]


def mapped(folder, side):
    """The starter world on a map that is hard to draw: no hex like the next, and one in ten with a name."""
    rng, gm = Random(side), GM(folder, "")
    regions = [region["name"] for region in gm("region list")]
    rows = ["hex,terrain,region,road,river,name,notes"]
    for column in range(1, side + 1):
        for row in range(1, side + 1):
            region = regions[(column // 5 + 3 * (row // 4)) % len(regions)]
            road, river = (rng.choices(("yes", "no"), (1, 9))[0] for _ in range(2))
            site = f"Place {column}-{row},A line or two about what lies here." if rng.random() < 0.1 else ","
            rows.append(f"{column:03}{row:03},{rng.choice(LANDS)},{region},{road},{river},{site}")
    key = folder.with_suffix(".csv")
    key.write_text("\n".join(rows), "utf-8")
    gm(f"import map {key} --replace")
    return gm


def painting(*gms, rounds=60):
    """For each map: the median seconds and journal bytes of painting a hex, straight after the import."""
    ledgers, taken = [gm.ledger for gm in gms], [[] for _ in gms]
    for number in range(rounds):
        for ledger, results in zip(ledgers, taken, strict=True):
            start = perf_counter()
            ledger.do(set_hexes, ["005005"], Paint(terrain=f"{LANDS[number % len(LANDS)]} again"))
            results.append((perf_counter() - start, len(ledger.head.packed)))
    return [tuple(map(median, zip(*results, strict=True))) for results in taken]


def route(gm):
    """Corner to corner, with the unpacking of every hex."""
    campaign, times = gm.ledger.campaign, []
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
        for key in "2222":
            screens.press(terminal, key, 0.3)
        moves, theirs = [], []
        for number, key in enumerate([RIGHT, DOWN, LEFT, LEFT, UP, UP, RIGHT, DOWN] * 3):
            moves.append(screens.press(terminal, key))
            theirs.append(screens.press(table, screens.DOWN_UP[number % 2])[0])
        pans = [screens.press(terminal, key, 0.2)[1] for key in PANS]
        for zoom in "+--":
            screens.press(terminal, zoom, 0.3)
            pans += [screens.press(terminal, key, 0.2)[1] for key in PANS]
    seconds, sizes = zip(*moves, strict=True)
    return median(seconds), median(theirs), max(sizes), max(pans)


def rows(home):
    small, large, largest = (mapped(home / f"map-{side}", side) for side in (10, 100, 256))
    count = "{:,.0f} B".format
    frames = screens.first_frames(small.folder, large.folder, largest.folder)
    strokes = painting(small, large, largest)
    for place, hexes in ((1, "10,000"), (2, "65,536")):
        yield ratio(f"First frame at {hexes} hexes, against 100", frames[place], frames[0], 1.25)
        yield ratio(f"Painting a hex at {hexes}, against 100", strokes[place][0], strokes[0][0], 2)
        yield ratio(f"Its bytes in the journal at {hexes}", strokes[place][1], strokes[0][1], 2, count)
    yield ceiling("A route across 10,000 hexes", route(large), 0.1, ms)
    _, _, move, pan = keys(large.folder, (80, 24))
    yield ceiling("Bytes for a cursor move on the map, most", move, 2_000, count)
    yield ceiling("Bytes for a pan at any zoom, most", pan, 12_000, count)
    ours, theirs, _, _ = keys(large.folder, (160, 48))
    yield ratio("Key to repaint on the map at 160x48, against `DataTable`", ours, theirs, 2)


if __name__ == "__main__":
    raise SystemExit(report(rows))
