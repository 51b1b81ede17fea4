import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.drivers")

from tests.drivers import GM  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_disk_syncs(request, monkeypatch):
    """Only the tests of saving wait for the disk."""
    if request.path.parent.name != "saving":
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the settings or the campaigns of whoever runs it."""
    windows = ("USERPROFILE", "WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", *windows):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("GAMEWARDEN_CAMPAIGN", "NO_COLOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    # Without cached bytecode, every child process would compile the whole program again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    if "tui.shell.detail_pane" in sys.modules:  # keys come at once in a test, so the pane need not wait
        monkeypatch.setattr("tui.shell.detail_pane.REST_SECONDS", 0)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def empty(tmp_path):
    return GM(tmp_path / "empty")


@pytest.fixture
def glass(tmp_path):
    return GM(tmp_path / "glass", "--name Glass")


@pytest.fixture
def gm(tmp_path):
    """A small world. A party of 4 on clear ground is at -1, so dice of 4,4 are a Seven."""
    gm = GM(tmp_path / "small")
    gm(
        "region add Wood --biome forest --terrain clear",
        "region add Fen --biome marsh --terrain clear",
        "creature add boar --rarity common",
        "creature add Stag --rarity unique --no-lair",
        "population set boar 100 --in Wood --in Fen",
        "population set Stag 1 --in Wood --in Fen",
        "party add Band --size 4",
        "party add Rivals --size 4",
    )
    return gm
