"""The long campaigns. Each is played once, and a part is given its own copy to change."""

import shutil
from itertools import count

from saves.store.ledger import Ledger
from tests.benchmark.years import play_years


class Campaigns:
    def __init__(self, scratch, kept):
        self.scratch, self._kept, self._copies = scratch, kept.resolve(), count(1)

    def played(self, entries, parties=5):
        original = self._kept / f"{entries}-{parties}"
        if not original.exists():
            unfinished = original.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            play_years(unfinished, entries, parties).rename(original)
        Ledger(original).past.index()  # a kept campaign's caches may be of an older version
        return shutil.copytree(original, self.scratch / f"copy-{next(self._copies)}")

    def delete_copies(self):
        for copy in self.scratch.glob("copy-*/"):
            shutil.rmtree(copy)
