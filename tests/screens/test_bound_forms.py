"""A form writes only to the record that it opened on, and a bug in one does not end the program."""

import pytest

from rules.world.notes import NoteRequest, edit_note
from tests.drivers import playing
from tui.kit.fields import Field
from tui.kit.form import Form

ENTER = "enter"


async def edit_the_note(player):
    """Open the form of the newest note, whichever page shows it."""
    player.app.ui.pages.show("Journal")
    await player.keys("e")
    await player.sees("Edit note")


async def test_a_form_brought_back_after_an_undo_does_not_publish_the_note_that_took_its_id(gm):
    gm("note Bells")
    async with playing(gm.folder) as player:
        await edit_the_note(player)
        await player.keys("' ring", "tab", "tab", " ", "escape", "u", "N", "'Secret", ENTER, "ctrl+z")
        await player.sees("This note was undone")
        await player.keys("ctrl+s")
        await player.sees("This note was undone", "Bells ring")
    assert [(note["text"], note["public"]) for note in gm("notes list")] == [("Secret", False)]


async def test_a_redo_makes_the_form_good_again(gm):
    gm("note Bells")
    async with playing(gm.folder) as player:
        await edit_the_note(player)
        await player.keys("' ring", "escape", "u", "U", "ctrl+z", "ctrl+s")
    assert [note["text"] for note in gm("notes list")] == ["Bells ring"]


async def test_an_undo_of_something_else_does_not_stop_a_form(gm):
    gm("note Bells")
    async with playing(gm.folder) as player:
        await player.keys("N", "'Horns", "escape", "u", "N", "'Drums", ENTER, "ctrl+z", ENTER)
    assert sorted(note["text"] for note in gm("notes list")) == ["Drums", "Horns"]


@pytest.mark.parametrize("noticed", [True, False])
async def test_dice_are_not_saved_on_the_hunt_that_took_the_id(gm, noticed):
    gm("hunt start Band boar Wood")
    async with playing(gm.folder) as player:
        await player.keys("n", "'6 6")
        gm("undo", "undo", "hunt start Rivals boar Fen", "next")
        if noticed:
            player.app.ui.catch_up()
        await player.keys(ENTER)
        await player.sees("was undone", "6 6")
    assert (gm("hunt show 1")["party"], gm("hunt show 1")["saves"]) == ("Rivals", [])


async def test_dice_for_one_save_are_not_rolled_for_the_next(gm):
    gm("hunt start Band Stag Wood --days 2")
    async with playing(gm.folder) as player:
        await player.keys("n", "'6 6")
        gm("hunt save 1 --dice 3,4 --find-die 6")
        saves = gm("hunt show 1")["saves"]
        player.app.ui.catch_up()
        await player.keys(ENTER)
        await player.sees("has moved on", "6 6")
    assert gm("hunt show 1")["saves"] == saves


@pytest.mark.parametrize("dice", ["", "1,1"])
async def test_the_forms_of_an_undone_hunt_say_so_before_they_are_saved(gm, dice):
    gm("table add forest --dice 1d2 --row '1 Wolves' --row '2 Poachers'", "hunt start Band boar Wood", "next")
    if dice:
        gm(f"hunt save 1 --dice {dice} --pause")
    async with playing(gm.folder) as player:
        await player.keys("n")
        await player.sees("What came?" if dice else "The Save")
        gm(*["undo"] * (3 if dice else 2))
        player.app.ui.catch_up()
        await player.keys("'2")
        await player.sees("This hunt was undone")


@pytest.mark.parametrize("steps", [[], ["chase track 1 --total 30"]])
async def test_typing_in_the_form_of_an_undone_chase_is_harmless(glass, steps):
    glass("chase start Akane", *steps)
    async with playing(glass.folder) as player:
        await player.keys("n")
        glass(*["undo"] * (1 + len(steps)))
        player.app.ui.catch_up()
        await player.keys("'27", "tab", "tab", ENTER, ENTER, "ctrl+s")
        await player.sees("was undone", "27")
    assert glass("chase list --all") == []


async def test_an_edit_does_not_reach_the_region_that_took_the_name(gm):
    async with playing(gm.folder) as player:
        player.app.ui.pages.show("Regions")
        await player.keys("e", "tab", "'tundra")
        gm("region edit Fen --name Bog", "region edit Wood --name Fen")
        await player.keys("ctrl+s")
        await player.sees("Fen was renamed Bog")
    assert gm("region show Fen")["biome"] == "forest"


async def test_a_form_that_names_no_record_still_cannot_write_to_a_freed_id(gm):
    gm("note Bells")
    async with playing(gm.folder) as player:
        ui = player.app.ui
        ui.ask(Form("Publish", [], lambda _: ui.do(edit_note, 1, NoteRequest(public=True))))
        gm("undo", "note Secret")
        await player.keys(ENTER)
        await player.sees("This note was undone")
    assert not gm("notes list")[0]["public"]


def broken(*_):
    raise KeyError(7)


@pytest.mark.parametrize(
    "form",
    [
        Form("Slow", [Field("any", "Any")], print, preview=broken, slow=True),
        Form("Quick", [Field("any", "Any")], print, preview=broken),
        Form("Choices", [Field("any", "Any", kind="pick", choices=broken)], print),
        Form("Submit", [Field("any", "Any")], broken),
    ],
    ids=lambda form: form.title,
)
async def test_a_bug_in_a_form_is_shown_and_play_goes_on(gm, form):
    async with playing(gm.folder) as player:
        player.app.ui.ask(form)
        await player.keys("x")
        if form.submit is broken:
            await player.click("[ Save")
        await player.sees("KeyError: 7")
        await player.keys("escape", "N", "'still here", ENTER)
        assert isinstance(player.app.ui.errors[0], KeyError)
        player.app.ui.errors.clear()
    assert gm.log()[-1] == "still here"
