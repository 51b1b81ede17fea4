"""The rows of the benchmark's table, and printing them."""

import os
import tempfile
from compileall import compile_dir
from pathlib import Path


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(what, ours, theirs, most, unit=ms):
    return (
        what,
        f"{unit(ours)} against {unit(theirs)}",
        f"{ours / theirs:.2f}x",
        f"{most}x",
        ours <= most * theirs,
    )


def ceiling(what, value, most, unit, where=""):
    return what, where, unit(value), unit(most), value <= most


def report(rows):
    """`rows` is given a scratch folder. Returns 1 if a target is missed."""
    missed = 0
    for package in ("rules", "saves", "tui"):  # as pip does for a wheel, and has done for Textual
        compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print("| Measure | Measured | Result | Target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = home
        for *cells, met in rows(Path(home)):
            print(f"| {' | '.join(cells)}{'' if met else ': missed'} |", flush=True)
            missed += not met
    return int(bool(missed))
