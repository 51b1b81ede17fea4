"""`python -m tests.benchmark` prints the table in docs/speed.md, and exits with 1 if a target is missed."""

import gc
import os
import sys
import traceback
from argparse import ArgumentParser
from compileall import compile_dir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmark import (
    finding,
    folder,
    history,
    limits,
    maps,
    players,
    saving,
    screens,
    slow_line,
    start,
    story,
    supplies,
    timeline,
    vaults,
    world,
)
from tests.benchmark.campaigns import Campaigns
from tests.benchmark.report import report

PARTS = {
    part.__name__.rpartition(".")[2]: part.rows
    for part in (
        start,
        screens,
        slow_line,
        finding,
        saving,
        history,
        world,
        supplies,
        timeline,
        maps,
        players,
        story,
        vaults,
        limits,
        folder,
    )
}


def rows_of(name, campaigns):
    """Yield a part's rows. If it fails, say so in a row and let the other parts run."""
    start = perf_counter()
    try:
        yield from PARTS[name](campaigns)
    except Exception as error:
        traceback.print_exc()
        yield f"The rest of `{name}`", type(error).__name__, "not measured", "no error", False
    campaigns.delete_copies()
    print(f"{name} took {perf_counter() - start:.0f} s", file=sys.stderr, flush=True)


def main():
    parser = ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these, of: {', '.join(PARTS)}")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the long campaigns there for reuse")
    asked = parser.parse_args()
    if unknown := [name for name in asked.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    for package in ("rules", "saves", "tui"):  # as pip does for a wheel, and has done for Textual
        compile_dir(Path(__file__).parents[2] / package, quiet=1)
    gc.set_threshold(100_000)  # as the program does, for the parts that run in this process
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = scratch
        os.environ.pop("GAMEWARDEN_CAMPAIGN", None)
        campaigns = Campaigns(Path(scratch), asked.keep or Path(scratch, "played"))
        return report(row for name in asked.parts or PARTS for row in rows_of(name, campaigns))


if __name__ == "__main__":
    sys.exit(main())
