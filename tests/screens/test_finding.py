"""The palette and the `search` command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.fuzzy import Match, Query, words_of
from rules.base.text import search_key
from rules.state.journal_lines import journal_lines
from tests.drivers import playing


async def top_result(player, text):
    await player.keys(":", f"'{text}")
    screen = await player.look()
    await player.keys("escape")
    return next(row for row in screen.splitlines() if "│ › " in row)


async def test_the_palette_knows_the_words_that_a_gm_would_try(glass):
    tries = {
        "simurgh": "Simurgh",
        "simrugh": "Simurgh",
        "add note": "Note: write one",
        "session": "Begin an evening",
        "delete": "Retire",
        "edit cal": "Calendar: choose, import or edit",
        "hnt": "Hunt: send a party out",
        "red comp": "Red Company",
        "tollb": "Tollbridge",
        "map": "page",
    }
    async with playing(glass.folder) as player:
        for text, expected in tries.items():
            assert expected in await top_result(player, text), text


async def test_text_is_found_in_notes_fields_hexes_and_the_journal(glass):
    glass("region edit Elderwood --notes 'The Barón hides here'", "hex set 0203 --notes 'baron tomb'")
    glass("note 'Paid the baron'")
    async with playing(glass.folder) as player:
        await player.keys("/", "'baron")
        await player.sees("The Barón hides here", "0203: baron tomb", "Paid the baron")
        await player.keys("' tomb", "enter")
        await player.sees("[Map]", "0203", "baron tomb")
        await player.keys("escape", ":", "'paid the baron")
        await player.keys("enter", "e", "' twice", "ctrl+s")
    assert "Paid the baron twice" in glass.log()


def test_search_gives_names_first_and_only_what_stands(gm):
    gm("note 'The stag was white'", "party edit Band --notes 'Owes a stag'", "note 'A second stag'", "undo")
    gm("note 'stag typo'", "notes edit 2 --text 'Nothing here'")
    found = [(each["kind"], each["name"], each["text"]) for each in gm("search stag")]
    assert found[:3] == [
        ("creature", "Stag", ""),
        ("party", "Band", "Owes a stag"),
        ("note", "1 Thaw 1", "The stag was white"),
    ]
    assert {kind for kind, _, _ in found[3:]} == {"journal"}
    assert [each["kind"] for each in gm("search stag --last 0")] == ["creature", "party"]
    assert gm("search zebra") == []
    gm.refused("search ' '", "nothing to search for")
    gm.refused("search stag --last -1", "--last")


def test_skimming_the_journal_finds_what_reading_every_line_does(gm, monkeypatch):
    monkeypatch.setattr("saves.store.journal.FILE_ENTRIES", 4)
    gm("hunt start Band boar Wood", "note 'Élan {party:1} 42'", "raid add Fen", "note gone", "undo")
    gm("advance 1", "hunt save 1 --total 3", "raid retire 1", 'party edit Band --name "Ærin\'s Own"')
    ledger = gm.ledger
    assert len(ledger.journal.manifest.files) > 2
    every = list(journal_lines(ledger.campaign, ledger.past))
    for text in ("elan", "aerin's boar", "thaw", "42", "fen", "{party:1}", "wood:", "save on 2"):
        rendered = [(entry, search_key(ledger.campaign.render(entry.text))) for entry in every]
        expected = [entry.text for entry, line in rendered if all(word in line for word in text.split())]
        assert expected, text
        assert [entry.text for entry in journal_lines(ledger.campaign, ledger.past, search=text)] == expected
    assert not list(journal_lines(ledger.campaign, ledger.past, search="gone"))


@pytest.mark.parametrize(
    ("typed", "match"),
    [
        ("GREAT stag", Match.EXACT),
        ("gre", Match.START),
        ("st gr", Match.WORDS),
        ("tag", Match.INSIDE),
        ("grtstg", Match.LETTERS),
        ("graet", Match.TYPO),
        ("boar", None),
    ],
)
def test_how_a_name_matches(typed, match):
    assert Query(typed).match(words_of("Great Stag")) is match


@given(st.text(max_size=40))
def test_any_text_matches_itself_exactly(text):
    expected = Match.EXACT if words_of(text).strip() else None
    assert Query(text).match(words_of(text)) is expected


async def test_the_word_for_a_merged_action_leads_to_its_option(glass):
    tries = {
        "prep": "Prep [x]",
        "sheet": "Their sheet [x]",
        "rename campaign": "› Rename this one",
        "grow": "› Grow regions",
        "discover": "Reveal to a party",
        "recover": "The campaign is sound",
        "export map": "vault",
        "legend": "Help",
    }
    async with playing(glass.folder) as player:
        for text, expected in tries.items():
            await player.keys(":", f"'{text}", "enter")
            await player.sees(expected)
            await player.keys("escape")
