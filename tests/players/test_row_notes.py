"""What follows %% in a table's row or a shared note is the GM's alone, however it is spaced."""

import pytest

from rules.encounters.row_text import format_row, parse_rows
from rules.records.world import Encounter


@pytest.mark.parametrize("row", ["Owl %% a spy", "Owl %%a spy", "Owl%% a spy", "Owl %%a spy%%"])
def test_players_are_not_told_the_notes_of_a_row(gm, row):
    gm(f"table add birds --row '1 {row}'", "encounter birds --party Band")
    assert [each["text"] for each in gm("knowledge Band")["encounters"]] == ["Owl"]
    assert "spy" not in str(gm("recap Band"))
    assert "a spy" in gm("table show birds")["rows"][0]["notes"]


def test_notes_alone_are_no_row(gm):
    gm.refused("table add birds --row '1 Owl' --row '2 %% a spy'", "Line 2", "its result")


@pytest.mark.parametrize("text", ["Owl %%a%%", "%% Owl", "50%%", "%%%%%", "Owl \\%% Elk", "5%"])
def test_text_that_holds_the_mark_comes_through_the_form_unchanged(text):
    row = Encounter(1, 1, text, notes="%% a spy %%")
    assert parse_rows(format_row(row)) == [row]


def test_players_are_not_told_an_aside_in_a_note_or_a_hex(gm):
    gm("map new 2x1", "party place Band 0101", "hex set 0101 --name Inn --text 'Warm. %% a spy'")
    gm("note 'Mara %%a spy%% waves. %% A spy\nfor years' --for Band", "note '%% a spy' --public")
    sheet = gm("knowledge Band")
    assert [note["text"] for note in sheet["notes"]] == ["Mara waves."]
    assert [place["text"] for place in sheet["places"]] == ["Warm."]
    assert "spy" not in str(gm("recap Band"))


def test_players_are_not_told_an_aside_in_a_place_that_they_find(gm):
    gm("map new 2x1", "party place Band 0101", "hex set 0101 --name Inn --secret --text 'Warm. %% a spy'")
    told = gm("hex discover 0101 --party Band", "recap Band")
    assert "Band found Inn (hex 0101). Warm." in told["markdown"]
    assert "spy" not in str(told)
