"""What every form does: bad fields, completion, long previews, and coming back after Esc."""

import pytest
from textual import events

from tests.drivers import playing
from tui.kit.fields import Field
from tui.kit.form import Form


def focus(player):
    return player.app.ui.dialogs[-1].current.field.key


async def test_a_cancelled_form_comes_back_with_one_key_even_after_other_play(gm):
    async with playing(gm.folder) as player:
        await player.keys("N", "'The miller", "escape")
        await player.sees("ctrl+z brings it back")
        await player.keys("a", "enter", ":", "'rai", "escape", "h", "escape", "ctrl+z", "' saw", "enter")
        assert gm.log()[-1] == "The miller saw"
        await player.keys("ctrl+z")
        await player.sees("no cancelled form")


async def test_a_cancelled_form_comes_back_over_the_welcome():
    async with playing() as player:
        await player.keys("down", "down", "enter", "'Marches", "escape", "ctrl+z", "ctrl+s")
        assert player.app.ui.campaign.name == "Marches"


async def test_a_bad_field_is_marked_as_it_is_left_and_focused_at_save(gm):
    async with playing(gm.folder) as player:
        await player.keys("2", "+", "'wood", "tab")
        await player.sees("!Name", "Wood already exists")
        await player.keys("'forest", "tab", "ctrl+s")
        assert focus(player) == "name"
        await player.keys("'Copse", "tab")
        assert "!Name" not in await player.look()
        await player.keys("ctrl+s")
    assert gm("region show Copse")["biome"] == "forest"


@pytest.mark.parametrize(
    ("keys", "key", "label"),
    [
        (["h", "'band", "tab", "'zebra"], "creature", "Creature"),
        (["r", "'wood", "tab", "tab", "'no such day"], "on", "Date"),
        (["p", "'boar", "tab", "'wood", "tab", "'lots"], "count", "Count"),
    ],
)
async def test_picks_days_and_numbers_are_marked_too(gm, keys, key, label):
    async with playing(gm.folder) as player:
        await player.keys(*keys, "tab")
        await player.sees(f"!{label}")
        await player.keys("ctrl+s")
        assert focus(player) == key


async def test_a_field_with_no_check_is_found_by_the_words_of_the_refusal(gm):
    async with playing(gm.folder) as player:
        fields = [Field("first", "First", "1"), Field("wolves", "Wolves"), Field("last", "Last")]
        player.app.ui.ask(Form("Count", fields, lambda values: values.needed("wolves")))
        await player.keys("enter", "'many", "enter", "enter")
        assert focus(player) == "wolves"


@pytest.mark.parametrize(
    ("keys", "biome"),
    [(["'pl"], "plains"), (["'pl", "up"], "pl"), (["'tundra"], "tundra"), (["'ains"], "ains")],
)
async def test_biome_completes_and_takes_a_new_name(glass, keys, biome):
    async with playing(glass.folder) as player:
        await player.keys("2", "+", "'Lea", "enter", *keys, "enter", "ctrl+s")
    assert glass("region show Lea")["biome"] == biome


async def test_a_long_preview_scrolls_to_its_end_and_back(gm):
    async with playing(gm.folder) as player:
        lines = [f"<{number}>" for number in range(100)]
        player.app.ui.ask(Form("Long", [Field("any", "Any")], print, preview=lambda values: lines))
        await player.keys("x")
        await player.sees("<0>", "of 100 lines")
        await player.keys(*["pagedown"] * 20)
        await player.sees("<99>")
        await player.keys(*["pageup"] * 6)
        await player.sees("<0>")


async def test_help_starts_with_what_works_on_the_page(gm):
    async with playing(gm.folder) as player:
        await player.keys("2", "?")
        await player.sees("On this page: Regions", "Mark the row")


async def test_a_paste_past_the_limit_is_refused_and_the_field_keeps_its_text(gm):
    async with playing(gm.folder) as player:
        await player.keys("N", "'kept")
        player.app.post_message(events.Paste("x" * 500_001))
        await player.sees("at most 500,000")
        await player.keys("enter")
    assert gm.log()[-1] == "kept"
