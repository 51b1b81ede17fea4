"""What every form does: bad fields, completion, long previews, and coming back after Esc."""

from pathlib import Path
from unittest.mock import Mock

import pytest
from textual import events

from rules import Refusal
from rules.records.chase import Chase
from tests.drivers import all_actions, playing
from tui.kit.dialogs import Reader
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
        assert player.app.ui.world.name == "Marches"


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


async def test_a_paste_past_the_limit_is_refused_and_the_field_keeps_its_text(gm):
    async with playing(gm.folder) as player:
        await player.keys("N", "'kept")
        player.app.post_message(events.Paste("x" * 500_001))
        await player.sees("at most 500,000")
        await player.keys("enter")
    assert gm.log()[-1] == "kept"


async def test_enter_visits_the_fields_above_the_button_and_submits_on_the_last(gm):
    saved = []
    fields = [Field("a", "A"), Field("option", "Option", extra=True), Field("b", "B"), Field("c", "C")]
    async with playing(gm.folder) as player:
        player.app.ui.ask(Form("Rule", fields, saved.append))
        await player.keys("shift+tab", "shift+tab")
        visited = []
        while not saved:  # from an option, Enter first returns to the fields that were passed over
            visited.append(focus(player))
            assert ("↵" in await player.look()) == (visited[-1] == "c")
            await player.keys("enter")
    assert visited == ["option", "b", "c"]


async def test_a_kill_asks_for_its_party_and_takes_dice_for_a_count(gm):
    async with playing(gm.folder) as player:
        await player.keys("K", "'boar", "enter", "'wood", "enter", "'1d6+10", "enter", "'riv", "enter")
    assert 84 <= gm.count("boar", "Wood") <= 89
    assert "killed by Rivals" in gm.log()[-1]
    gm("population take boar 2d1 --in Fen")
    assert gm.count("boar", "Fen") == 98


async def test_a_total_typed_at_strike_goes_to_the_dice(glass):
    glass("chase start Akane", "chase track 1 --total 30")
    async with playing(glass.folder) as player:
        await player.keys("n", "'27", "enter")
    assert glass.ledger.campaign.require(Chase, 1).rolls["attack"].total == 27


async def test_a_pick_outside_its_choices_never_reaches_the_action(gm):
    saved = []
    async with playing(gm.folder) as player:
        player.app.ui.ask(Form("Pick", [Field("fate", "Fate", "", "pick", ["killed", "left"])], saved.append))
        await player.keys("'sold", "ctrl+s")
        await player.sees("“sold” is not a choice for Fate", "killed, left")
    assert not saved


async def test_a_plain_note_is_pinned_and_shared_by_editing_it(gm):
    gm("note Toll")
    async with playing(gm.folder) as player:
        player.app.ui.pages.show("Journal")
        await player.keys("e", *["tab"] * 4, "'band", "tab", "'wood", "tab", " ", "enter")
    [note] = gm("notes list")
    assert (note["about"], note["pinned"], note["for"]) == (["Wood"], True, ["Band"])


async def test_the_encounter_and_forage_forms_start_from_the_party_under_the_cursor(glass):
    async with playing(glass.folder) as player:
        player.app.ui.pages.show("Parties")
        await player.keys("j")
        for key in "Ef":
            await player.keys(key)
            assert player.app.ui.dialogs[-1].values["party"] == "Wardens"
            await player.keys("escape")


async def test_a_refusal_names_a_field_in_a_form_and_a_flag_in_a_command(gm):
    Path("taken.zip").touch()
    gm.refused("backup taken.zip", "replace it (--force).")
    async with playing(gm.folder) as player:
        await player.keys("B", "ctrl+u", "'taken.zip", "enter")
        assert focus(player) == "force"
        assert "--force" not in await player.look()


async def test_a_message_box_passes_on_the_key_that_closes_it(gm):
    async with playing(gm.folder) as player:
        player.app.ui.open(Reader(player.app.ui, "News", ["Ten days passed."]))
        await player.keys("N", "'Rain", "enter")
        assert not player.app.ui.dialogs
    assert gm.log()[-1] == "Rain"


async def test_no_form_has_two_fields_with_one_label(glass):
    async with playing(glass.folder) as player:
        ui, forms = player.app.ui, 0
        for name in all_actions():
            if name.startswith("add-") or name in ("hunt", "forage", "raid", "take", "supply", "note"):
                ui.actions.run(ui, name)
                labels = [field.label for field in ui.dialogs.pop().form.fields]
                assert len(labels) == len(set(labels)), name
                forms += 1
        assert forms > 12


async def test_weather_that_was_set_is_amended_and_struck_out_from_the_journal(glass):
    glass("weather set fog")
    async with playing(glass.folder) as player:
        await player.keys("6", "e")
        await player.sees("Amend the weather", "Until")
        await player.keys("'hail", "ctrl+s", "x")
    assert [(each["text"], each["retired"]) for each in glass("weather list")] == [("hail", True)]


async def test_a_refusal_finds_its_field_by_key_or_value_and_never_by_its_words(gm):
    cases = [(Refusal("No.", field="b"), "b"), (Refusal("No.", value="Two"), "b"), (Refusal("“two”"), "a")]
    async with playing(gm.folder) as player:
        for refusal, key in cases:
            fields = [Field("a", "A", "one"), Field("b", "B", "two")]
            player.app.ui.ask(Form("Try", fields, Mock(side_effect=refusal)))
            await player.keys("ctrl+s")
            assert player.app.ui.dialogs[-1].current.field.key == key
