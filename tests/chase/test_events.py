"""An event's roster and glory, and the post to its players."""

import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.chase.moves import sheet, take, track


def roster(gm):
    shown = gm("event show Court")
    return shown["hunted"], shown["out"], shown["waiting"]


def post(gm, form="plain"):
    return gm(f"event standings Court --format {form} --rolls")["text"]


def test_the_roster_follows_the_chases(court):
    assert court("event add Court --hunter Cho --hunter Band")["waiting"] == ["Cho", "Aki", "Ben"]
    take(court, "Aki --event Court")
    court("chase start Ben --event Court")
    assert roster(court) == (["Aki"], ["Ben"], ["Cho"])
    court("chase retire 1", "hunter edit Aki --name Akiko", "hunter retire Cho")
    assert roster(court) == ([], ["Ben"], ["Akiko"])
    court("event edit Court --withdraw Akiko")
    assert roster(court)[2] == []


def test_a_chase_that_missed_its_event_is_warned_of_and_moved(court):
    court("event add Court --hunter everyone --glory 0,1,1,2,3")
    assert "Court" in court("chase start Aki")["warnings"][0]
    court("chase track 1 --total 30", "chase strike 1 5 --total 25 --damage-total 18", "advance 2")
    assert court("chase edit 1 --event Court")["glory_points"] == 3
    assert roster(court) == (["Aki"], [], ["Ben", "Cho"])
    assert court("chase edit 1 --no-event")["step"] == "glory"
    assert (court("event standings Court"), *sheet(court, "Aki", "glory_points")) == ([], 0)
    court("event add Later")
    court.refused("chase edit 1 --event Later", "day 2", "day 0")
    court.refused("event edit Court --glory 1,2", "five quarries")


def test_a_second_turn_is_warned_of(court):
    court("event add Court")
    take(court, "Aki --event Court")
    [warning] = court("chase start Aki Ben --event Court")["warnings"]
    assert "Aki has already hunted at Court" in warning


def test_glory_follows_the_scale_for_solo_kills_alone(court):
    court("event add Court --glory 0,1,1,2,5")
    solo, pair = take(court, "Aki --event Court"), take(court, "Ben Cho --event Court", 5)
    assert [(c["glory"], c["glory_points"], c["step"]) for c in (solo, pair)] == [
        (True, 2, "over"),
        (False, 0, "over"),
    ]
    assert court("chase amend 1 --quarry 5")["glory_points"] == 5
    court("event edit Court --glory 0,1,1,2,4")
    assert sheet(court, "Aki", "glory_points") == (4,)
    court("chase glory 1 7", "event edit Court --glory 0,1,1,2,3")
    assert sheet(court, "Aki", "glory_points") == (7,)
    assert [row["glory_points"] for row in court("event standings Court")] == [7, 0]


def test_an_event_is_held_on_the_day_of_entrants_who_are_behind(court):
    court("advance 9 --party Rivals")
    assert court("event add Court --hunter Band")["day"] == 0
    assert take(court, "Aki --event Court")["event"] == "Court"
    court.refused("chase start Cho --event Court", "--on")
    court.refused("event edit Court --on 3", "has chases")


def test_the_animal_is_named_by_the_event_or_at_the_strike(court):
    court("event add Court --animal 2=pheasant")
    assert "Took the pheasant" in take(court, "Cho --event Court", 2)["text"]
    assert (
        "Took the {region:1} crane"
        in take(court, "Aki --event Court", 2, "--animal 'a {region:1} crane'")["text"]
    )
    assert "piglet" not in post(court)
    assert [row["result"] for row in court("event standings Court")][1] == "Took the {region:1} crane alone"


def test_the_post_gives_every_roll_as_corrected_and_no_secret(court):
    court(
        "hunter add Dai --set hunting=1", "event add Court --region Wood --hunter everyone --glory 0,1,1,2,3"
    )
    court("creature edit boar --notes SECRET", "note SECRET", "population set boar 777 --in Wood")
    court(
        "chase start Aki --event Court", "chase track 1 --total 47", "chase amend 1 track --dice 1,8,14,2,9"
    )
    court("chase strike 1 4 --void --bonus 2 --total 24 --damage-dice 9,8,2,2,1")
    take(court, "Dai --event Court", 1, "--void-skill")
    court("chase retire 2", "chase start Ben Cho --event Court", "chase track 3 --leader Cho --dice 9,7,1")
    assert post(court).split("\n", 2)[2] == (
        "1st: Aki - took the boar alone\n"
        "- Track: Aki, 5k3, kept 14, 9, 8 (dropped 2, 1) = 31 against TN 25\n"
        "- Strike: Aki, yumi, 6k4+2 with Void and bonus +2, rolled 24 +2 = 26 against TN 20, a hit\n"
        "- Damage: 5k2, kept 9, 8 (dropped 2, 2, 1) = 17 against 16 needed\n"
        "- Glory: 2 points\n\n"
        "Ben and Cho - still out, to strike\n"
        "- Track: Cho, 3k2, kept 9, 7 (dropped 1) +1 from the others = 17 against TN 15\n"
        "- Tracks to follow: rabbit or small bird; large bird or piglet\n\n"
        "Awaited: Dai\n"
    )
    assert not re.search("SECRET|77[67]", post(court))
    alone = court("chase post 3")["text"]
    assert "Ben and Cho" in alone and "Aki" not in alone
    assert "Track:" not in court("event standings Court --format md")["text"]


def test_the_plain_standings_are_as_they_were(court):
    court("event add Court")
    take(court, "Aki --event Court")
    court("chase glory 1 3", "event standings Court --out court.md")
    assert Path("court.md").read_text("utf-8").splitlines()[2:] == [
        "| Place | Hunters | Result | Glory |",
        "| --- | --- | --- | --- |",
        "| 1 | Aki | Took the boar alone | 3 |",
    ]
    court.refused("event standings Court --format plain --out court.md", "--force")


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123>",
        "||a||",
        "[x](http://e.com)",
        "www.e.com",
        "**b** _i_*",
        "[b]x[/b]",
        "# `c` ~~s~~ :cat:",
    ],
)
def test_a_name_stays_text(gm, name):
    typed = shlex.quote(name)
    gm(f"hunter add {typed} --set hunting=1", "event add Court")
    take(gm, f"{typed} --event Court", 1, f"--void-skill --animal {typed}")
    chat, forum = post(gm, "md"), post(gm, "bbcode")
    reader = MarkdownIt().enable("strikethrough")
    inline = [child for token in reader.parse(chat) for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "strong_open", "strong_close"}
    assert "".join(child.content for child in inline).replace("\u200b", "").count(name) == 4
    assert not re.search(r"@\w|\|\||://|www\.e|:cat:", chat)
    assert not re.search(r"@\w|://|\[b\]x", forum)
    assert forum.replace("\u200b", "").count(name) == post(gm).count(name) == 4


def test_a_long_post_comes_in_parts_that_a_chat_takes(gm):
    names = [f"{'🦌*' * 50}{number}" for number in range(45)]
    Path("many.csv").write_text("name,hunting\n" + "".join(f"{name},1\n" for name in names), "utf-8")
    gm("import hunters many.csv", "event add Court --hunter everyone")
    for first in range(0, 12, 3):
        track(gm, f"{' '.join(names[first : first + 3])} --event Court")
    parts = gm("event standings Court --format md --rolls")["parts"]
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    assert all(re.search(rf"\*{number}\b", "".join(parts)) for number in range(45))
    assert f"part 2 of {len(parts)}" in parts[1]


def test_the_export_holds_the_event_quarry_weapon_leaders_and_rolls(court):
    court("event add Court", "chase start Aki Ben --event Court", "chase track 1 --dice 9,9,8,2,1")
    court("chase strike 1 4 --total 22 --damage-total 17")
    [row] = court("export chases")
    keys = "event quarry weapon track_leader track_total attack_leader attack_total damage_total"
    assert [row[key] for key in keys.split()] == ["Court", "boar", "yari", "Aki", 27, "Ben", 22, 17]
    assert row["track_roll"] == "5k3: [9] [9] [8] 2 1 +1 from the others = 27"


def test_animals_follow_the_event_unless_named_for_one_chase(court):
    def animals():
        return [chase["animal"] for chase in court("chase list --all")]

    court("event add Court")
    take(court, "Cho --event Court", 2)
    take(court, "Aki --event Court", 2, "--animal crane")
    take(court, "Ben", 2)
    court("event edit Court --animal 2=heron", "event edit Court --animal 2=pheasant")
    assert animals() == ["pheasant", "crane", "large bird or piglet"]
    court("chase edit 3 --event Court", "chase edit 2 --no-event")
    assert animals() == ["pheasant", "crane", "pheasant"]
    assert "pheasant" in str(court("recap Rivals")["items"])


def test_a_retired_entrant_can_be_withdrawn(court):
    court("event add Court --hunter everyone", "hunter retire Ben")
    assert court("event edit Court --withdraw Ben")["hunters"] == ["Aki", "Cho"]


def test_the_list_has_the_roster_and_no_event_yet_to_be_held(court):
    court("advance 2", "event add Court --hunter Cho")
    assert [event["waiting"] for event in court("event list")] == [["Cho"]]
    assert court("event list --on 1") == []


def test_a_miss_kept_as_played_is_posted_as_a_ruling(court):
    court("event add Court")
    take(court, "Aki --event Court")
    court("chase amend 1 attack --total 10 --settle keep")
    assert "rolled 10 against TN 20, ruled a hit" in post(court)
