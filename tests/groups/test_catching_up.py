"""Catching up passes days as an advance does, so it offers what an advance offers."""

import pytest

from tests.drivers import playing
from tui.main import main


@pytest.fixture
def behind(gm):
    """Band is five days behind, on a road where every day brings three boar."""
    gm("table add marsh --row '1 3 boar'", "ruling set travel-encounters 1")
    gm("party place Band Wood", "travel start Band Fen --days 4", "advance 5 --party Rivals")
    return gm


async def test_the_kills_of_an_encounter_on_the_road_are_asked_for(behind):
    async with playing(behind.folder) as player:
        await player.keys("A", "enter")
        await player.sees("Band have an encounter")
        await player.keys("enter")
        await player.sees("Were any killed?", "3 came")
        await player.keys("3", "ctrl+s")
    assert behind.count("boar", "Fen") == 97


def test_the_command_that_records_them_is_given(behind, capsys):
    main(["-c", str(behind.folder), "catchup"])
    assert "population take boar 3 --in Fen --party Band" in capsys.readouterr().out
