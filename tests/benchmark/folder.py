"""The room that a long campaign takes."""

import shutil
from datetime import date
from unittest.mock import patch

from rules.world.notes import NoteRequest, add_note
from saves.store.ledger import Ledger
from tests.benchmark.report import megabytes, ratio


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def rows(campaigns):
    folder = campaigns.played(50_000)
    for day in range(1, 11):
        with patch("saves.store.safeguards.date", today=lambda day=day: date(2999, 1, day)):
            Ledger(folder).do(add_note, NoteRequest("Smoke to the north"))
    copy = shutil.copytree(folder, campaigns.scratch / "copied")
    what = "A copy of the folder at 50,000, with ten snapshots, against its journal"
    yield ratio(what, size_of(copy), size_of(copy / "journal"), 3, megabytes)
