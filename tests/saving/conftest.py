import os
from datetime import date

import pytest

from saves.store import journal, safeguards
from tests.saving.folders import notes


@pytest.fixture
def small_files(monkeypatch):
    """Twenty entries to a file, and no waiting for the disk."""
    monkeypatch.setattr(journal, "FILE_ENTRIES", 20)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def long(small_files, gm):
    """69 entries in four files, with a checkpoint."""
    notes(gm, 60)
    return gm


@pytest.fixture
def real_day(monkeypatch):
    """Sets the date that the computer tells."""

    def set_to(year, month, day):
        monkeypatch.setattr(safeguards, "date", type("Date", (), {"today": lambda: date(year, month, day)}))

    return set_to
