"""The room that a long campaign takes. `python -m tests.benchmark.folder` prints these rows alone."""

import shutil
import sys
from datetime import date
from unittest.mock import patch

from rules.world.notes import NoteRequest, add_note
from saves.store.ledger import Ledger
from tests.benchmark.report import ratio, report
from tests.benchmark.years import play_years


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def rows(home):
    folder = play_years(home / "snapshots", 50_000)
    for day in range(1, 11):
        with patch("saves.store.safeguards.date", today=lambda day=day: date(2999, 1, day)):
            Ledger(folder).do(add_note, NoteRequest("Smoke to the north"))
    Ledger(folder).past.index()
    copy = shutil.copytree(folder, home / "copied")
    what = "A copy of the folder at 50,000, with ten snapshots, against its journal"
    yield ratio(what, size_of(copy), size_of(copy / "journal"), 3, lambda size: f"{size / 2**20:.0f} MB")


if __name__ == "__main__":
    sys.exit(report(rows))
