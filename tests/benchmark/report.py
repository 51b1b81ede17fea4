"""Timing things in turns, and the rows of the benchmark's table."""

from statistics import median
from time import perf_counter


def timed(work, *args, **kwargs):
    start = perf_counter()
    work(*args, **kwargs)
    return perf_counter() - start


def in_turns(measures, rounds, middle=median):
    """Each measure returns its seconds. They take turns, so that a busy moment falls on all alike."""
    times = [[measure() for measure in measures] for _ in range(rounds)]
    return [middle(column) for column in zip(*times, strict=True)]


def long_and_short(long, short):
    """Return the seconds of one long run, and the median of the short runs before and after it."""
    before = [short() for _ in range(3)]
    return long(), median([*before, *(short() for _ in range(2))])


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def in_bytes(count):
    return f"{count:,.0f} B"


def megabytes(count):
    return f"{count / 2**20:.0f} MB"


def ratio(what, ours, theirs, most, unit=ms, where=""):
    measured = f"{unit(ours)} against {unit(theirs)}" + (f" ({where})" if where else "")
    return what, measured, f"{ours / theirs:.2f}x", f"{most}x", ours <= most * theirs


def ceiling(what, value, most, unit, where=""):
    return what, where, unit(value), unit(most), value <= most


def report(rows):
    """Prints them as a Markdown table. Returns 1 if a target is missed."""
    missed = False
    print("| Measure | Measured | Result | Target |\n|---|---|---|---|")
    for *cells, met in rows:
        print(f"| {' | '.join(cells)}{'' if met else ': missed'} |", flush=True)
        missed = missed or not met
    return int(missed)
