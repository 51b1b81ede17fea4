"""Seeded runs of play among copies, rollbacks, altered bytes and deletions. SEEDS=2000 runs more."""

import json
import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from rules.world.notes import NoteRequest, add_note
from saves.backups.integrity import check
from saves.backups.recovery import recover
from saves.store import journal
from saves.store.ledger import Ledger
from tests.saving.folders import as_format_1, everything_in, notes, put_back, restored


def texts(folder):
    ledger = Ledger(folder)
    return tuple(reversed([entry.text for entry in ledger.past()]))


class Mishaps:
    """Knows every history that was truly played, without asking the journal."""

    def __init__(self, gm, seed, real_day):
        self.gm, self.folder, self.rng, self.real_day = gm, gm.folder, Random(seed), real_day
        if seed % 3 == 0:
            notes(gm, 7)
            as_format_1(gm, ["2020-01-01"])
        self.played, self.done, self.copies, self.year = {texts(self.folder)}, [], [], 2100
        self.elsewhere, self.altered, self.rivals = set(), set(), {}
        self.play()

    def was_played(self, history):
        return any(each[: len(history)] == history for each in self.played | self.elsewhere)

    def play(self):
        with suppress(Refusal):
            ledger = Ledger(self.folder)
            history = texts(self.folder)
            for _ in range(self.rng.randint(1, 6)):
                text = f"deed {len(self.done)}"
                ledger.do(add_note, NoteRequest(text))
                self.done.append(text)
                self.played.add(history := (*history, text))
            assert self._holds_every_deed(), "a writer went on though the journal had lost entries"

    def play_elsewhere(self):
        """On a laptop, from an old copy. Then a syncing service brings back some of its journal."""
        if not self.copies:
            return
        laptop = self.folder.with_name("laptop")
        shutil.rmtree(laptop, ignore_errors=True)
        put_back(laptop, {path.relative_to(self.folder): data for path, data in self.copies[-1].items()})
        with suppress(Refusal):
            ledger, history = Ledger(laptop), texts(laptop)
            for _ in range(self.rng.randint(1, 8)):
                text = f"elsewhere {self.rng.random()}"
                ledger.do(add_note, NoteRequest(text))
                self.elsewhere.add(history := (*history, text))
            files = [path for path in sorted(laptop.rglob("*.json")) if self.rng.random() < 0.8]
            self._do({self.folder / path.relative_to(laptop): path.read_bytes() for path in files})

    def _holds_every_deed(self):
        histories = [texts(self.folder), *map(self._rival, self.folder.glob("rivals/*.zip"))]
        return set(self.done) <= {text for history in histories for text in history}

    def next_day(self):
        self.year += 1
        self.real_day(self.year, 1, 1)

    def copy(self):
        self.copies.append({path: data for path, data in everything_in(self.folder).items() if data})

    def _spares_a_copy(self, changed):
        """No program can keep an action whose every copy, or whose past, the GM has wiped out."""
        files = {**everything_in(self.folder), **changed}
        intact = set()
        for path, data in files.items():
            if data and path.suffix in (".json", ".bak") and self._is_as_written(data):
                intact.update(entry["text"] for entry in json.loads(data).get("entries", {}).values())
        for rival in self.folder.glob("rivals/*.zip"):
            intact.update(self._rival(rival))
        return all(set(history) <= intact for history in self.played)

    def _is_as_written(self, data):
        return data not in self.altered

    def _do(self, changed):
        if self._spares_a_copy(changed):
            put_back(self.folder, changed)
            for path in (path for path, data in changed.items() if data is False):
                path.unlink()

    def roll_back(self):
        if self.copies:
            old, share = self.rng.choice(self.copies), self.rng.choice([0.2, 0.6, 1])
            part = self.rng.choice([".json", ".json", ".bak", ""])
            names = [path for path in sorted(old) if path.name.endswith(part) and self.rng.random() < share]
            self._do({path: old[path] for path in names})

    def _any_file(self):
        files = [path for path, data in sorted(everything_in(self.folder).items()) if data]
        files = [path for path in files if not {"rivals", "damaged"} & set(path.parts)]
        return self.rng.choice([path for path in files if path.suffix == ".json"] * 2 + files)

    def alter(self):
        path = self._any_file()
        data = bytearray(path.read_bytes())
        data[self.rng.randrange(len(data))] ^= 1 << self.rng.randrange(8)
        data = bytes(data[: self.rng.randrange(len(data))] if self.rng.random() < 0.3 else data)
        self.altered.add(data)
        self._do({path: data})

    def delete(self):
        self._do({self._any_file(): False})

    def _rival(self, path):
        if path not in self.rivals:
            self.rivals[path] = texts(restored(self.gm, path).folder)
        return self.rivals[path]

    def check(self):
        with suppress(Refusal):
            check(self.folder)
            assert self.was_played(texts(self.folder)), "check passed a history that nobody played"
            assert self._holds_every_deed(), "check passed a history that was cut short"
            manifest = Ledger(self.folder).journal.manifest
            if manifest.format > 1:
                for first in manifest.files:
                    assert self._is_as_written((self.folder / f"journal/{first:09}.json").read_bytes())

    def recover(self):
        try:
            recover(self.folder, keep_journal=self.rng.random() < 0.3)
        except Refusal as refusal:
            assert refusal.field == "keep_journal"
            recover(self.folder)
        check(self.folder)
        assert self.was_played(texts(self.folder))
        assert self._holds_every_deed()
        assert recover(self.folder).repaired == []


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "24"))))
def test_no_action_is_lost_and_check_passes_no_changed_history(
    small_files, empty, seed, real_day, monkeypatch
):
    monkeypatch.setattr(journal, "FILE_ENTRIES", 5)
    run = Mishaps(empty, seed, real_day)
    steps = [
        run.play,
        run.play_elsewhere,
        run.next_day,
        run.copy,
        run.roll_back,
        run.alter,
        run.delete,
        run.recover,
    ]
    for step in run.rng.choices(steps, [6, 2, 1, 3, 4, 2, 1, 3], k=40):
        step()
        run.check()
    run.recover()
    shutil.rmtree(empty.folder)
