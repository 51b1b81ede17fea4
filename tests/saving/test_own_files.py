"""The campaign's own files are safe from what it writes, and its check is the same on screen."""

import shutil

import pytest

from tests.drivers import playing


@pytest.mark.parametrize("command", ["backup", "export regions --out", "recap Band --out"])
@pytest.mark.parametrize("name", ["campaign.json", "journal/000000001.json"])
def test_nothing_is_written_over_the_journal_even_by_force(gm, command, name):
    file = gm.folder / name
    before = file.read_bytes()
    gm.refused(f"{command} {file} --force", "a campaign's own file")
    assert file.read_bytes() == before


def test_no_copy_or_cache_is_written_over_even_by_force(gm):
    files = [path for path in (gm.folder / "backups").rglob("*") if path.is_file()]
    assert files
    for file in [*files, *gm.folder.glob("*.cache")]:
        gm.refused(f"export regions --out {file} --force", "a campaign's own file")
    for _ in range(2):  # the GM's own file may lie beside them
        gm(f"backup {gm.folder}/backups/mine.zip --force")


@pytest.mark.parametrize("inside", ["vault", "backups", "journal/deep/vault"])
def test_a_vault_is_not_written_inside_a_campaign(gm, inside):
    gm.refused(f"export vault {gm.folder / inside}", "inside the campaign", "Choose a folder outside.")
    assert not list(gm.folder.rglob("*.md"))


def test_a_file_that_only_shares_the_name_is_replaced(gm, tmp_path):
    file = tmp_path / "campaign.json"
    file.write_text("old")
    gm(f"export regions --out {file} --force")
    assert "Wood" in file.read_text()


async def test_the_screens_check_names_a_conflicted_copy(gm):
    journal = gm.folder / "journal"
    shutil.copy(journal / "000000001.json", journal / "000000001 (conflicted copy).json")
    async with playing(gm.folder) as player:
        await player.keys(":", "'check the saved", "enter")
        await player.sees("A syncing service left")
