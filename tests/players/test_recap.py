"""A recap reads as a story, and holds only what the party could know."""

import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt


def passages(gm, line="recap Band"):
    return [passage["text"] for passage in gm(line)["passages"]]


def test_a_hunt_is_one_passage_and_an_item_for_each_step(gm):
    gm("hunt start Band boar Wood --days 4", "next", "hunt save 1 --dice 4,4", "next")
    gm("hunt save 1 --dice 6,6 --find-die 1", "hunt finish 1 killed --count 3")
    told = gm("recap Band")
    assert [item["day"] for item in told["items"]] == [0, 4, 6, 6]
    assert passages(gm) == [
        "Band set out after boar in Wood. On 5 Thaw they found tracks. On 7 Thaw they found it. "
        "Band killed 3 boar."
    ]
    assert f"## 1 Thaw 1 (day 0)\n\n{passages(gm)[0]}\n" in told["markdown"]


def test_a_forage_is_one_passage_and_the_hunt_after_it_another(gm):
    foraged = gm("hunt until Band boar Wood --for 6 --modifier 20")
    gm.hunt("2,2")
    assert foraged["kills"] == 6
    forage, hunt = passages(gm)
    assert forage.startswith("Band foraged for boar in Wood for 6 days. In 6 searches they killed 6.")
    assert hunt.startswith("Band set out")
    assert len(gm("recap Band")["items"]) == 6 * 3 + 2


def test_an_empty_search_reads_like_any_other_that_finds_nothing(gm):
    gm("creature add elk --rarity common", "population set boar 0 --in Fen")
    for who in ("Band boar Wood", "Band boar Fen --anyway", "Band elk Wood --anyway"):
        gm.hunt("3,3", who)
    assert [text.partition(" they ")[2] for text in passages(gm)] == ["found nothing."] * 3
    assert gm("knowledge Band")["lessons"] == []


def test_a_failure_tells_of_scarce_game_and_of_a_rival_who_is_not_named(gm):
    gm("population set boar 7 --in Fen", "hunt start Rivals boar Wood --days 9")
    gm.hunt("3,3", "Band boar Fen")
    gm.hunt("3,3")
    scarce, rival = passages(gm)
    assert "scarce" in scarce and "7" not in scarce
    assert "someone else" in rival and "Rivals" not in rival


def test_a_corrected_roll_appears_once_and_a_struck_out_hunt_not_at_all(gm):
    gm.hunt("3,3")
    gm("evening", "hunt amend 1 --dice 6,6 --find-die 1", "hunt finish 1 left")
    assert passages(gm, "recap Band --all") == [
        "Band set out after boar in Wood. On 2 Thaw they found it. Band left boar alone."
    ]
    gm("hunt retire 1")
    assert passages(gm, "recap Band --all") == []


def test_a_hunt_from_an_earlier_evening_is_taken_up_where_it_was_left(gm):
    gm("hunt start Band boar Wood --days 4", "advance 2", "evening", "next", "hunt save 1 --dice 3,3")
    assert passages(gm) == [
        "Band had been out after boar in Wood since 1 Thaw 1. On 5 Thaw they found nothing."
    ]


def test_a_hunt_entered_late_belongs_to_the_evening_it_was_played_in(gm):
    gm("advance 9", "evening", "hunt start Band boar Wood --on 2", "hunt save 1 --dice 3,3")
    assert [item["day"] for item in gm("recap Band")["items"]] == [2, 3]
    assert gm("recap Band --since 9")["items"] == []


def test_just_after_an_evening_begins_it_offers_the_last_one(gm):
    gm("note Older --public", "advance 1", "evening", "reminder add Bells --repeat daily --public")
    gm.hunt("3,3")
    told = gm("evening", "evening", "recap Band")
    assert [item["text"] for item in told["items"]] == ["Bells"]
    assert told["last_evening"]["since"] == 1
    assert "Last evening" in told["markdown"] and "set out after boar" in told["markdown"]
    assert "Older" not in told["markdown"]
    assert "boar" not in gm("note Newer --public", "recap Band")["markdown"]


def test_a_party_that_is_behind_hears_only_what_its_day_has_reached(gm):
    gm("advance 10 --party Rivals", "note Comet --public --on 5", "reminder add Fair --on 6 --public")
    gm("raid add Fen --kind besieged --on 1 --until 8 --public", "evening --party Band")
    gm("advance 2 --party Band", "evening --party Rivals", "note Later --public")
    assert passages(gm) == ["Fen was besieged."]
    gm.refused("recap Band --since 3", "Band is on day 2")
    gm("evening --party Band", "advance 7 --party Band")
    assert passages(gm) == ["Comet", "Fair", "The siege of Fen was lifted."]


def test_only_a_public_raid_is_told_and_never_its_notes(gm):
    gm("raid add Fen --kind pillaged --notes 'By the duke'", "advance 3", "evening", "advance 1")
    assert passages(gm, "recap Band --all") == []
    assert gm("raid edit 1 --public")["public"] is True
    assert passages(gm) == ["Fen was pillaged."]
    assert passages(gm, "recap Rivals --all") == ["Fen was pillaged."]
    gm("raid retire 1")
    assert passages(gm) == []


def test_takes_and_releases_are_told_to_those_who_made_them(gm):
    gm("population take boar 4 --in Wood --party Band --captured", "population take boar 9 --in Wood")
    gm("creature release boar --in Fen --count 1")
    assert passages(gm) == [
        "Band captured 4 boar in Wood.",
        "Band released 1 of the 4 boar that they held captive, in Fen.",
    ]
    assert passages(gm, "recap Rivals") == []


def test_a_reminder_that_falls_often_is_told_once(gm):
    gm("reminder add Bells --repeat daily --public", "advance 9")
    assert passages(gm) == ["Bells (10 times, last on 10 Thaw 1)"]
    assert len(gm("recap Band")["items"]) == 10
    [item] = gm("advance 100000", "recap Band")["items"]
    assert "100,010 times" in item["text"]


@pytest.mark.parametrize("command", ["recap", "knowledge"])
def test_the_gms_text_stays_text_in_markdown(gm, command):
    lines = ["# <b>*Loud*</b> [a](b)", "    - `two` | &amp;", "1. three", "===", "> four"]
    gm(f"note '{chr(10).join(lines)}' --public")
    inline = MarkdownIt().parse(gm(f"{command} Band")["markdown"])
    [note] = [token for token in inline if "Loud" in token.content]
    shown = "".join(part.content or "\n" * (part.type == "hardbreak") for part in note.children)
    assert shown.endswith("\n".join(map(str.strip, lines)))
    assert "<br>" not in note.content


def test_an_imported_encounters_notes_reach_no_player(gm):
    Path("forest.csv").write_text("roll,result,notes\n1-6,2 wolves,The duke's pets\n", "utf-8")
    gm("import encounters forest.csv --biome forest", "encounter forest --party Band")
    gm.hunt("1,1")
    shown = json.dumps([gm("recap Band"), gm("knowledge Band")])
    assert "found them first: 2 wolves" in shown and "duke" not in shown


def test_what_goes_on_past_a_day_is_told_last_on_it(gm):
    gm("population take boar 2 --in Wood --party Band", "hunt start Band boar Wood --days 2")
    assert [text.split()[1] for text in passages(gm)] == ["killed", "set"]


def test_a_party_that_split_off_begins_its_story_there(gm):
    gm("evening --party Band", "note Bells --public", "advance 3", "party split Band Scouts --size 1")
    gm("population take boar 2 --in Wood --party Scouts")
    assert passages(gm, "recap Scouts") == [
        "Scouts split off from another party.",
        "Scouts killed 2 boar in Wood.",
    ]


def test_a_hunt_with_travel_sets_out_once(glass):
    glass("hunt start Wardens boar Thornmere --travel", "next")
    journey, search = passages(glass, "recap Wardens")
    assert journey.startswith("Wardens set out for Thornmere") and "to hunt boar" in journey
    assert search == "Wardens began the search for boar in Thornmere. The search goes on."


def test_what_escaped_a_forage_was_not_let_go(gm):
    gm(
        "hunt until Band boar Wood --for 3 --modifier 20",
        "hunt amend 1 --fate escaped",
        "hunt amend 2 --fate left",
    )
    assert "they killed 1 and saw 1 escape and left 1 alone." in passages(gm)[0]


def test_a_chase_names_its_event_and_its_animal(gm):
    gm(
        "hunter add Aki --party Band",
        "event add Moot --region Wood --animal 1=hare",
        "chase start Aki --event Moot",
    )
    gm("chase track 1 --total 12", "chase strike 1 1 --total 2")
    assert passages(gm) == ["Aki gave chase in Wood at Moot, but the hare got away."]


def test_a_table_that_never_used_its_map_reads_of_no_hex(glass):
    assert "hex" not in glass("knowledge Wardens")["markdown"]
    assert "hex 0406" in glass("party place Wardens 0406", "knowledge Wardens")["markdown"]
