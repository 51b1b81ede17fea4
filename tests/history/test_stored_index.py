"""The index's file gives what an index built from the journal alone gives."""

import shutil

import pytest
from msgspec.structs import asdict

import tui
from rules.derived import timeline
from rules.derived.order import end_of
from rules.derived.registry import state_type
from rules.derived.state import DerivedState
from saves.store import history, parts_file
from saves.store.ledger import Ledger
from tests.benchmark.years import play_years


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(timeline, "SEGMENT_ROWS", 5)
    monkeypatch.setattr(timeline, "OPEN_ROWS", 2)
    monkeypatch.setattr(parts_file, "_READ_WHOLE", 0)
    return play_years(tmp_path / "years", 400)


def everything(ledger):
    """Return each subject's rows, and its state on every seventh day, from the latest back."""
    index, found = ledger.past.index(), {}
    for subject in filter(state_type, index.packed()["timelines"]):
        for day in range(ledger.campaign.day, -1, -7):
            state = asdict(index.state(DerivedState, subject, end_of(day)))
            state.pop("nearest", None)
            found[subject, day] = state, list(index.timeline(subject).newest_first(end_of(day)))
        found[subject] = index.timeline(subject).rows
    return found


def from_the_journal(folder):
    copy = shutil.copytree(folder, folder.with_name("copy"), dirs_exist_ok=True)
    (copy / "history.cache").unlink()
    return everything(Ledger(copy, read_only=True))


def test_stored_states_follow_late_facts_and_late_rulings(folder, monkeypatch):
    for save_after, command in (
        (100, "population set boar 7 --in Elderwood --on 12"),
        (100, "ruling set regrowth off --on 20"),
        (1, "supply set Host rations 5 --on 30"),
        (1, "undo"),
    ):
        monkeypatch.setattr(history, "SAVE_AFTER", save_after)
        tui.run(*command.split(), campaign=folder)
        Ledger(folder).past.index()
        assert everything(Ledger(folder)) == from_the_journal(folder)


def test_a_damaged_part_is_built_again(folder):
    expected, cache = from_the_journal(folder), folder / "history.cache"
    data = cache.read_bytes()
    for damaged in (data.replace(b"killed", b"counts"), data[: len(data) // 2], data[:5]):
        assert damaged != data
        cache.write_bytes(damaged)
        assert everything(Ledger(folder)) == expected


def test_a_reader_outlasts_the_file_being_replaced(folder):
    expected, ledger = from_the_journal(folder), Ledger(folder)
    ledger.past.index()
    (folder / "history.cache").unlink()
    (folder / "history.cache").write_bytes(b"another")
    assert everything(ledger) == expected
    assert (folder / "history.cache").read_bytes() == b"another"
