"""Whoever holds captives can be chosen, even nobody, or a party that has retired."""

import pytest

from tests.drivers import playing


@pytest.fixture
def held(gm):
    gm(
        "population take boar 2 --in Wood --captured",
        "population take boar 3 --in Wood --captured --party Band",
    )
    return gm


def holders(gm):
    return {each["party"]: each["count"] for each in gm("creature captives")}


def test_an_empty_party_means_those_that_no_party_holds(held):
    held.refused("creature kill boar", "no party", "Band", '--party ""')
    held("creature kill boar --party ''")
    assert holders(held) == {"Band": 3}
    held.refused("creature kill boar --party ''", "No boar is held")


def test_a_retired_partys_captives_can_be_named(held):
    held("party retire Band", "advance 2", "creature release boar --party Band --in Wood")
    assert holders(held) == {None: 2}


async def test_the_form_ends_those_that_no_party_holds(held):
    async with playing(held.folder) as player:
        await player.keys("F", "down", "enter", "'killed", "ctrl+s")
    assert holders(held) == {"Band": 3}
