"""Whatever holds the GM's secrets is readable by its owner alone, unless the GM opens the folder."""

import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from saves.locations import keys_file, state_file, write_private
from tests.drivers import GM
from tests.processes import posix_only
from tests.saving.folders import notes

pytestmark = posix_only
FORMATS = Path(__file__).parent / "formats"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def modes(folder):
    """The modes of the folders, and those of the files."""
    paths = [folder, *folder.rglob("*")]
    return {mode(p) for p in paths if p.is_dir()}, {mode(p) for p in paths if p.is_file()}


def test_a_campaign_and_all_its_copies_are_private(long):
    notes(long, 40)
    long("recap Band", "backup one.zip", "restore one.zip again")
    (long.folder / "journal/000000021.json").write_text("garbled")
    long("recover", "note x", "recap Band")
    assert {"history.cache", "damaged", "backups"} <= {path.name for path in long.folder.iterdir()}
    Path("made by hand").mkdir()
    GM(Path("made by hand"))
    write_private(state_file("draft"), b"secret")
    for folder in (long.folder, Path("again"), Path("made by hand"), keys_file().parent):
        assert modes(folder) == ({0o700}, {0o600}), folder
    assert mode("one.zip") == mode(state_file("draft")) == 0o600


def test_exports_are_private_and_handouts_are_not(glass):
    glass("event add Court", "fog reveal Wardens Thornmere")
    secret = ["export chronicle", "export creatures", "export journal", "export map"]
    for_players = [
        "recap Wardens",
        "knowledge Wardens",
        "event standings Court",
        "export map --party Wardens",
    ]
    for number, command in enumerate(secret + for_players):
        glass(f"{command} --out {number}")
        assert mode(str(number)) == (0o600 if command in secret else 0o644), command
    glass("export chronicle --out 4 --force")  # over a file that all could read
    assert mode("4") == 0o600


@pytest.mark.parametrize("folder_mode, file_mode", [(0o750, 0o640), (0o770, 0o660)])
def test_files_follow_the_folder_both_ways_and_the_gms_own_are_left(long, folder_mode, file_mode):
    long.folder.chmod(folder_mode)
    notes(long, 40)
    long("recap Band")
    assert modes(long.folder) == ({folder_mode}, {file_mode})
    long.folder.chmod(0o700)
    long("note x", f"backup {long.folder}/backups/mine.zip")
    assert modes(long.folder) == ({0o700}, {0o600})
    long.folder.chmod(folder_mode)
    long("note y")
    assert mode(long.folder / "backups/mine.zip") == 0o600


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("before, after", [(0o755, 0o700), (0o750, 0o750), (0o700, 0o700)])
def test_the_upgrade_removes_access_for_others_and_says_so(tmp_path, number, before, after):
    gm = GM(shutil.copytree(FORMATS / str(number), tmp_path / "old"), None)
    gm.folder.chmod(before)
    gm("status")
    assert mode(gm.folder) == before
    assert ("made private" in str(gm("note x")["warnings"])) == (before != after)
    assert modes(gm.folder) == ({after}, {after & 0o666})
    assert gm("note y")["warnings"] == []


# It loads the program before it changes user, as the program's files may be closed to that user.
AS_ANOTHER_USER = """
import os, sys, tui
words = ["-c", sys.argv[1], "watch", "Band", "--json"]
tui.run(*words)
os.setgroups([]); os.setgid(int(sys.argv[2])); os.setuid(54321)
sys.exit(tui.main(words))
"""


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can act as another user")
def test_the_manuals_recipe_lets_a_group_watch_and_nobody_else(long):
    manual = (Path(__file__).parents[2] / "docs/players.md").read_text("utf-8")
    [recipe] = re.findall(r"```sh\n(chgrp.*?)```", manual, re.DOTALL)
    with tempfile.TemporaryDirectory() as shared:
        Path(shared).chmod(0o755)
        gm = GM(shutil.copytree(long.folder, Path(shared, "marches")), None)

        def watch(group):
            command = [sys.executable, "-c", AS_ANOTHER_USER, gm.folder, str(group)]
            return subprocess.run(command, capture_output=True, text=True, check=False)

        assert "cannot be read" in watch(54321).stderr
        script = recipe.replace("/srv", shared).replace("watchers", "54321")
        subprocess.run(["sh", "-ec", script], check=True)
        notes(gm, 25)  # into a new journal file
        gm("note 'Bells ring' --public")
        assert "Bells ring" in watch(54321).stdout
        assert "cannot be read" in watch(54322).stderr
