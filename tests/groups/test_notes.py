"""Notes belong to things, and may be for certain parties."""

import tui
from rules.world.notes import notes_for
from tests.drivers import playing


def texts(gm, line):
    return [entry["text"] for entry in gm(line) if entry["kind"].endswith("note")]


def shown(gm, capsys, *words):
    assert tui.main(["-c", str(gm.folder), *words]) == 0
    return capsys.readouterr().out


def readable(gm, party):
    ledger = gm.ledger
    day = ledger.campaign.party_day(party)
    return [note.text for note in notes_for(ledger.campaign, party, 0, day)]


def test_a_note_is_found_by_each_thing_that_it_is_about(gm, capsys):
    gm("hunter add Akane", "note Tusks --about fen --about BOAR --about Akane --for Band", "note Plain")
    for flag in ("--region Fen", "--creature boar", "--party Band", "--hunter Akane"):
        assert texts(gm, f"log {flag}") == ["Tusks"]
        assert shown(gm, capsys, flag[2:].split()[0], "show", flag.split()[1]).count("Tusks") == 1
    assert texts(gm, "log --region Wood") == texts(gm, "log --party Rivals") == []


def test_changing_its_tags_moves_it_and_does_not_show_it_twice(gm):
    gm("note Tusks --about Fen", "notes edit 1 --about Wood", "region edit Wood --name Weald")
    assert texts(gm, "log") == texts(gm, "log --region Weald") == ["Tusks"]
    assert texts(gm, "log --region Fen") == []
    gm("undo", "undo")
    assert (texts(gm, "log --region Fen"), texts(gm, "log --region Wood")) == (["Tusks"], [])


def test_a_name_that_fits_two_kinds_is_ambiguous(gm):
    gm("party add Fen --size 3")
    gm.refused("note Mist --about fen", "ambiguous", "region:Fen or party:Fen")
    gm("note Mist --about region:fen")
    assert (texts(gm, "log --region Fen"), texts(gm, "log --party Fen")) == (["Mist"], [])
    gm.refused("note Mist --about Wod", "Wood")


def test_an_undated_note_takes_the_day_of_the_party_that_it_is_for(gm):
    gm("advance 3", "advance 40 --party Band")
    days = [gm(f"note Word {flags}")["day"] for flags in ("--for Rivals", "--for Band", "--about Rivals", "")]
    assert days == [3, 43, 43, 43]
    assert gm("note Word --for Band --for Rivals")["day"] == 3
    assert "has it from day 9" in gm("note Word --for Rivals --on 9")["warnings"][0]


def test_who_may_read_a_note(gm):
    gm(
        "note Secret --about Band",
        "note All --public",
        "note Ours --for Band --public",
        "note Theirs --for Rivals",
    )
    gm("party split Band Scouts --size 1", "note Later --for Band")
    assert readable(gm, 1) == ["All", "Ours", "Later"]
    assert readable(gm, 2) == ["All", "Theirs"]
    assert readable(gm, 3) == ["All", "Ours"]
    gm("party merge Scouts Rivals")
    assert readable(gm, 2) == ["All", "Ours", "Theirs"]


def test_a_pinned_note_leads_the_page(gm, capsys):
    gm("advance 5", "note Toll --about Fen --pin", "note Mist --about Fen")
    page = shown(gm, capsys, "region", "show", "Fen")
    assert page.index("Pinned") < page.index("Toll") < page.index("Game") < page.index("Mist")
    assert "Toll" not in shown(gm, capsys, "region", "show", "Fen", "--on", "4")
    gm("notes retire 1")
    assert "Toll" not in shown(gm, capsys, "region", "show", "Fen")
    gm.refused("note Loose --pin", "--about")


def test_an_encounter_is_kept_for_a_party_where_it_is(gm):
    gm("table add marsh --row '1-6 A heron'", "party place Rivals Fen", "advance 9 --party Band")
    assert gm("encounter marsh --roll 2 --party Rivals")["result"] == "A heron"
    for flag in ("--party Rivals", "--region Fen"):
        last = gm(f"log {flag}")[-1]
        assert (last["day"], last["text"]) == (0, "Encounter on marsh, 2, for Rivals, in Fen: A heron")
    assert (readable(gm, 1), readable(gm, 2)) == ([], ["A heron"])


async def test_n_on_a_row_is_about_that_row_and_can_be_pinned_from_its_page(gm):
    async with playing(gm.folder) as player:
        await player.keys("N")
        await player.sees("About nothing")
        await player.keys("escape", "2", "N", "'Toll", "enter", "enter", "shift+tab", "enter")
        await player.keys("e", "shift+tab", "shift+tab", " ", "enter", "escape")
        await player.sees("Pinned", "1 Thaw 1  Toll", "(for you alone)")
    [note] = gm("notes list")
    assert (note["about"], note["pinned"]) == (["Fen"], True)


def test_a_recap_holds_what_is_for_that_party_alone(gm, capsys):
    gm(
        "table add marsh --row '1-6 A heron'",
        "encounter marsh --party Band --region Fen",
        "note Oath --for Band",
    )
    ours, theirs = (shown(gm, capsys, "recap", party) for party in ("Band", "Rivals"))
    assert [word in recap for recap in (ours, theirs) for word in ("heron", "Oath")] == [
        True,
        True,
        False,
        False,
    ]
