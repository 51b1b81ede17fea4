"""While a page or a dialog is open, a command changes what it shows. Nothing is lost or written blindly."""

import pytest

from rules.map.atlas import Atlas, Spot
from rules.records.chase import Hunter
from rules.records.conditions import Condition
from rules.records.groups import PartyChange
from rules.records.schedule import Tick
from rules.records.story import Evening, Topic
from rules.records.supplies import SupplyChange
from rules.records.world import Note, Reminder
from tests.drivers import playing
from tui.shell.detail_page import show

STORY = """
topic add Marra --clock 6
topic tick Marra
evening First
note Bells --prep --about Marra
supply set Wardens rations 900
party gain Wardens 4
hunter add Ishi --party Wardens
condition add Blight --value -1
raid add Elderwood --on 5 --repeat 'every 10 days'
"""
# A record, a field of its form, what is typed there, a command that changes it, and one that does not.
FORMS = [
    (Topic, 1, "notes", "mine", "topic edit Marra --notes theirs", "topic edit Marra --kind lich"),
    (Note, 1, "text", "mine", "notes edit 1 --text theirs", "notes edit 1 --pin"),
    (Evening, 1, "title", "mine", "evenings edit 1 --title theirs", "note Other"),
    (Tick, 1, "by", "2", "tick amend 1 --by 3", "note Other"),
    (Condition, 1, "label", "mine", "condition edit 1 --label theirs", "condition edit 1 --value 2"),
    (SupplyChange, 1, "amount", "700", "supply amend 1 --amount 800", "supply amend 1 --why Sold"),
    (PartyChange, 1, "why", "mine", "party change amend 1 --why theirs", "party change amend 1 --size 2"),
    (Reminder, 1, "chance", "1/2", "schedule edit 1 --chance 1/3", "schedule edit 1 --auto"),
    (Hunter, 0, "facts", "boar", "hunter edit Ishi --fact bear", "hunter edit Ishi --harpy"),
]


@pytest.fixture
def story(glass):
    glass(*STORY.strip().splitlines())
    return glass


def stored(gm, kind, number):
    ledger = gm.ledger
    if kind is Hunter:
        return ledger.campaign.named(Hunter, "Ishi")
    return ledger.campaign.get(kind, number) or ledger.past.index().get(kind, number)


def differences(old, new):
    return [name for name in old.__struct_fields__ if getattr(old, name) != getattr(new, name)]


def edit(ui, thing, key, text):
    show(ui, thing)
    ui.press("e")
    ui.dialogs[-1].fill({key: text})


async def test_a_form_keeps_another_field_and_asks_before_it_replaces_its_own(story):
    async with playing(story.folder) as player:
        ui = player.app.ui
        for kind, number, key, typed, same_field, other_field in FORMS:
            edit(ui, stored(story, kind, number), key, typed)
            story(other_field, same_field)
            theirs = stored(story, kind, number)
            ui.press("ctrl+s")
            assert "was changed after you opened it" in ui.dialogs[-1].error, kind
            assert stored(story, kind, number) == theirs
            ui.press("ctrl+s")
            assert not ui.dialogs
            assert differences(theirs, stored(story, kind, number)) == ["move" if kind is Reminder else key]

        edit(ui, Spot(Atlas(ui.world).find("0505")), "notes", "mine")
        story("hex set 0505 --notes 'A new tomb'")
        await player.keys("ctrl+s")
        await player.sees("This hex was changed", "A new tomb", "mine")


@pytest.mark.parametrize("keys", [["down", "down"], ["down", "enter"]], ids=["skip", "postpone"])
async def test_a_decision_on_one_raid_does_not_reach_the_next_of_its_repeat(story, keys):
    story("next")
    async with playing(story.folder) as player:
        await player.keys("n", *keys)
        story("schedule confirm")
        entries = story.log()
        await player.keys("enter")
        await player.sees("was changed after you opened it")
    assert story.log() == entries and story("schedule list")[0]["day"] == 15


async def test_a_note_that_was_reworded_is_not_shared_on_sight_of_its_old_words(story):
    story("note Harmless", "note Idle")
    async with playing(story.folder) as player:
        await player.keys("R", "ctrl+s")
        await player.sees("Left out")
        story("notes edit 2 --text Secret", "notes edit 3 --text Secret")
        await player.keys("s")
        await player.sees("was changed after you opened it")
    assert story("knowledge Wardens")["notes"] == []


async def test_confirming_an_encounter_keeps_its_new_words(glass):
    glass("table edit forest --dice 1d2 --row '1-2 Mist'", "ruling set travel-encounters 1")
    glass("party place Wardens 0507", "travel start Wardens 0508")
    async with playing(glass.folder) as player:
        await player.keys("n")
        await player.sees("Wardens have an encounter")
        glass("notes edit 1 --text Smoke")
        await player.keys("enter")
    assert [each["text"] for each in glass("knowledge Wardens")["encounters"]] == ["Smoke (Elderwood)"]


async def test_no_page_takes_a_new_record_for_the_one_that_was_undone(story):
    async with playing(story.folder) as player:
        ui = player.app.ui
        story("note Horns")
        ui.catch_up()
        show(ui, stored(story, Note, 2))
        story("undo", "note Drums")
        ui.press("x")  # before the UI has looked at the journal again
        assert not stored(story, Note, 2).retired and ui.page.name == "Today"

        story("undo")
        ui.catch_up()
        player.app.paint()
        await player.sees("From another terminal: Undone: Drums")

        story("party add Scouts --size 2")
        ui.catch_up()
        ui.pages.show("Map")
        await player.keys("S", "'Scouts", "enter")
        story("undo", "party add Liches --size 3 --rival")
        ui.catch_up()
        player.app.paint()
        assert ui.page.for_players and "Liches" not in await player.look()


async def test_the_cursor_stays_on_its_row_when_another_is_put_above_it(story):
    async with playing(story.folder) as player:
        ui = player.app.ui
        for page, keys, command in [
            ("Today", ["down"], "party add Abbots --size 2"),
            ("Topics", [], "topic add Abbey"),
        ]:
            ui.pages.show(page)
            await player.keys(*keys)
            row = ui.subject
            story(command)
            ui.catch_up()
            assert ui.subject == row


async def test_a_clocks_form_asks_before_it_replaces_a_new_repeat(story):
    story("topic edit Marra --repeat weekly")
    async with playing(story.folder) as player:
        ui = player.app.ui
        show(ui, stored(story, Topic, 1))
        ui.actions.run(ui, "clock")
        ui.dialogs[-1].fill({"repeat": "yearly"})
        story("topic edit Marra --repeat monthly")
        await player.keys("ctrl+s")
        await player.sees("was changed after you opened it", "yearly")
