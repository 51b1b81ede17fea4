"""A form and its command make the same request, and an edit sends only what changed."""

import pytest

from rules.records.search import Hunt, Outfit
from rules.search.outfit_request import split_extras
from tests.drivers import playing


def outfit(gm):
    return gm.ledger.campaign.require(Hunt, 1).outfit


async def test_a_hunts_form_leaves_what_another_terminal_changed(glass):
    glass("hunt start Wardens bear Elderwood")
    async with playing(glass.folder) as player:
        await player.keys("e")
        glass("hunt edit 1 --days 5")
        await player.keys(" ", "ctrl+s")
    assert outfit(glass) == Outfit(fact=False, days=5)


async def test_an_emptied_field_follows_the_party_again(glass):
    glass("hunt start Wardens bear Elderwood --no-fact --days 5 --size 2")
    async with playing(glass.folder) as player:
        await player.keys("e", "backspace", *["tab"] * 6, "backspace", "ctrl+s")
    assert outfit(glass) == Outfit(size=2)


@pytest.mark.parametrize("label", ["fog, rain", "fog; 2 rivers", 'the "old" road, 3 fords'])
async def test_a_modifiers_label_survives_its_form(glass, label):
    glass(f"hunt start Wardens bear Elderwood --modifier '-2 {label}'")
    before = outfit(glass)
    async with playing(glass.folder) as player:
        await player.keys("e", "ctrl+s")
        assert not player.app.ui.dialogs and outfit(glass) == before
        await player.keys("e", *["tab"] * 4, "end", "'; +1 map", "ctrl+s")
    assert [(each.value, each.label) for each in outfit(glass).extras] == [(-2, label), (1, "map")]


def test_a_comma_parts_modifiers_only_before_a_number():
    assert split_extras("-2 fog, rain,+1 map;sleet: -1") == ["-2 fog, rain", "+1 map", "sleet: -1"]


async def test_a_ruling_with_two_values_shows_its_field(glass):
    async with playing(glass.folder) as player:
        await player.keys("8", "/", "'regrowth", "enter", "e", "'of")
        await player.sees("› Value of", "[ Save ↵ ]", "› off")
