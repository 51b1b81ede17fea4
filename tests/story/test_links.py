"""Topics, links, prep notes, and what a page says of a thing."""

import json
from pathlib import Path
from random import Random

import pytest

import tui
from rules.base.links import links_in, without_links


def printed(gm, capsys, *words):
    assert tui.main(["-c", str(gm.folder), *words]) == 0
    return capsys.readouterr().out


def test_a_topic_takes_only_a_name_and_is_open_until_closed(gm):
    gm("topic add Osk", "topic add 'The debt' --kind quest", "advance 3", "topic close 'the debt'")
    assert [(row["name"], row["kind"], row["open"]) for row in gm("topic list")] == [
        ("Osk", "", True),
        ("The debt", "quest", False),
    ]
    assert gm("topic show 'The debt' --on 2")["open"] is True
    gm.refused("topic close 'The debt'", "closed already")
    gm.refused("topic add osk", "already exists")
    assert gm("topic reopen 'The debt'", "topic show 'The debt'")["open"] is True


def test_links_and_mentions_are_listed_apart(gm):
    gm("note '[[osk|The baron]] marches'", "note 'Osk is old'", "note 'A kiosk'", "topic add Osk")
    gm("note 'He limps' --about Osk", "region edit Fen --notes 'Held by [[Osk]]'")
    shown = gm("topic show Osk")
    assert shown["links"] == ["Held by [[Osk]]", "[[osk|The baron]] marches", "He limps"]
    assert shown["mentions"] == ["Osk is old"]
    gm("notes retire 1", "notes edit 2 --text '[[Osk]] is old'")
    assert gm("topic show Osk")["links"][1:] == ["[[Osk]] is old", "He limps"]


@pytest.mark.parametrize("kind", ["topic", "region", "party"])
def test_a_link_survives_a_rename_even_when_the_old_name_is_given_away(gm, capsys, kind):
    add = {"topic": "", "region": "--biome b --terrain clear", "party": "--size 2"}[kind]
    gm(
        f"{kind} add Marra {add}",
        "note 'Old [[Marra]]'",
        "topic add Debt --notes 'To [[Marra]]'",
        "note Plain",
    )
    gm(f"{kind} edit Marra --name Lich", "note 'Between [[Marra]]'")
    assert gm(f"{kind} show Lich")["links"] == ["To [[Marra]]", "Old [[Marra]]", "Between [[Marra]]"]
    gm("notes retire 3", "topic add Marra", "note 'New [[Marra]]'", "notes edit 2 --text 'Edited [[Marra]]'")
    gm("notes edit 1 --text 'Still old [[Marra]]'", "topic edit Debt --notes 'Owed to [[Marra]]'")
    assert gm(f"{kind} show Lich")["links"] == ["Owed to [[Marra]]", "Still old [[Marra]]"]
    assert gm("topic show Marra")["links"] == ["Edited [[Marra]]", "New [[Marra]]"]
    assert gm("topic show Marra")["mentions"] == []
    assert "Owed to Lich" in printed(gm, capsys, "topic", "show", "Debt")
    assert "Still old Lich" in printed(gm, capsys, "notes", "list")


def test_a_link_keeps_its_target_when_its_text_is_copied_to_a_raid_or_an_encounter(gm):
    Path("t.csv").write_text("roll,encounter\n1-6,Spies of [[Osk]]\n")
    gm("topic add Osk", "raid add Wood --on 1 --auto --notes 'For [[Osk]]'")
    gm("import encounters t.csv --biome spies --dice 1d6", "topic edit Osk --name Baron", "topic add Osk")
    gm("advance 1", "encounter spies --party Band")
    assert gm("topic show Osk")["links"] == []
    assert sorted(gm("topic show Baron")["links"]) == ["For [[Osk]]"] * 2 + ["Spies of [[Osk]]"] * 2


def test_a_sheet_has_links_under_their_present_names_and_imports_again_unchanged(gm):
    gm("topic add Osk", "topic add Ana")
    written = "[[Osk]], [[ osk#Past |him]], [[Ana]], [[Nobody]], [[region:Fen]]"
    edits = {"topics": "topic edit Ana", "regions": "region edit Fen", "creatures": "creature edit boar"}
    gm(*(f"{edit} --notes '{written}'" for edit in edits.values()))
    gm("topic edit Osk --name Baron", "topic edit Ana --name Wood")
    for sheet in edits:
        notes = {row["notes"] for row in gm(f"export {sheet}")}
        assert "[[Baron]], [[ Baron#Past |him]], [[topic:Wood]], [[Nobody]], [[region:Fen]]" in notes
        assert gm(f"export {sheet} --out {sheet}.csv", f"import {sheet} {sheet}.csv")["updated"] == 0


def test_links_follow_their_things_through_random_renames(gm):
    rng, names = Random(1), {"a": "Ash", "b": "Birch", "c": "Cedar"}
    expected = {key: [] for key in names}
    gm(*(f"topic add {name}" for name in names.values()))
    for step in range(40):
        key = rng.choice(sorted(names))
        if rng.random() < 0.5:
            new = rng.choice(sorted({"Ash", "Birch", "Cedar", "Dogwood"} - set(names.values())))
            gm(f"topic edit {names[key]} --name {new}")
            names[key] = new
        else:
            expected[key].append(f"{step} [[{names[key]}]]")
            gm(f"note '{expected[key][-1]}'")
    assert {key: gm(f"topic show {name}")["links"] for key, name in names.items()} == expected


def test_a_hex_takes_notes_and_links_by_label_or_name(gm):
    gm("map new 4x4", "hex set 0203 --name Barrow", "note Bones --about 0203", "note 'At [[Barrow]]'")
    gm("note 'At [[0203]]'", "hex set 0203 --name Tomb", "note 'At [[0204]]'")
    assert gm("hex show 0203")["links"] == ["Bones", "At [[Barrow]]", "At [[0203]]"]
    gm.refused("note Far --about 0909", "There is no")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("[[Lich|the widow]] waits", "the widow waits"),
        ("[[Lich\\|the widow]]", "the widow"),
        ("[[Lich|the\nwidow]]", "the\nwidow"),
        ("[[ topic:Marra ]] and [[Osk [dead]]]", "Marra and Osk [dead]"),
        ("[[open and [[Lich|shut]]", "[[open and shut"),
        ("[[Marra#Her true name]], [[Marra#^b1]] and [[Guard #3]]", "Marra, Marra and Guard #3"),
        ("a [b] [[]] c", "a [b] [[]] c"),
    ],
)
def test_players_read_only_the_label_or_the_name(typed, read):
    assert without_links(typed) == read


def test_a_text_full_of_brackets_has_no_link():
    assert links_in("[[" * 10_000) == []


def test_a_rename_or_a_label_tells_players_nothing(gm):
    gm("topic add 'Widow Marra' --notes Undead", "topic add Traitor", "evening 'The Lich rises'")
    gm(
        "note '[[Widow Marra]] met [[Traitor|a friend]]' --public",
        "topic edit 'Widow Marra' --name 'The Lich'",
    )
    gm("reminder add '[[Traitor|A guest]] dines' --public", "note 'Ambush' --prep")
    for line in ("recap Band", "recap Band --evening 1", "knowledge Band", "watch Band"):
        shown = json.dumps(gm(line))
        assert "Widow Marra met a friend" in shown and "A guest dines" in shown
        assert not any(secret in shown for secret in ("Lich", "Traitor", "Undead", "Ambush", "[["))


def test_a_prep_note_waits_until_it_is_done(gm):
    gm("note Truce --prep", "advance 5", "note Plain")
    assert gm("status")["prep"] == ["Truce"]
    gm.refused("notes edit 1 --public", "for you alone")
    gm.refused("notes done 2", "not a prep note")
    assert gm("notes done 1", "status")["prep"] == []
    assert gm("status --on 4")["prep"] == ["Truce"]
    assert gm("undo", "status")["prep"] == ["Truce"]
    assert gm("notes retire 1", "status")["prep"] == []


def test_a_creature_page_says_when_it_was_last_seen_and_who_holds_it(gm, capsys):
    def shown(on=""):
        creature = gm(f"creature show Stag {on}")
        return creature["last_seen"], creature["state"]

    gm("hunt start Band Stag Wood --days 2", "next", "hunt save 1 --dice 6,6 --modifier 9")
    gm("hunt finish 1 captured", "advance 3")
    assert (shown("--on 1"), shown()) == ((None, "at large"), (2, "held"))
    page = " ".join(printed(gm, capsys, "creature", "show", "Stag").split())
    assert "(3 days ago), in Wood, by Band" in page and "Known lairs Wood (Band)" in page
    for words in (("creature", "show", "Stag"), ("creature", "list"), ("population", "show", "Stag")):
        text = printed(gm, capsys, *words).lower()
        assert "held by band" in text and "roaming" not in text and "gone" not in text
    gm.refused("hunt start Rivals Stag Fen", "held by Band")
    gm("creature kill Stag")
    assert shown() == (5, "dead")
    assert gm("creature show boar")["state"] is None


def test_a_history_has_one_line_for_each_deed_as_corrected(gm, capsys):
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 2", "hunt amend 1 --count 3", "party edit Band --size 9", "advance 4")
    gm("population take boar 5 --in Fen --party Band", "raid add Wood", "raid retire 1")
    history = printed(gm, capsys, "party", "show", "Band").partition("History")[2]
    assert [" ".join(line.split()) for line in history.strip().splitlines()] == [
        "6 Thaw 1 Band killed 5 boar in Fen",
        "2 Thaw 1 Band killed 3 boar in Wood",
    ]
    story = gm("export chronicle")["markdown"].partition("## The story")[2].partition("\n## ")[0]
    assert [line for line in story.splitlines() if line.startswith("- ")] == [
        "- Band killed 3 boar in Wood",
        "- Band killed 5 boar in Fen",
    ]


def test_the_chronicle_keeps_links_as_links(gm):
    gm("topic add Marra", "note '*See* [[Marra|the widow]], [[Marra]] and [[Nobody]]'")
    gm("region edit Fen --notes '[[Marra|hers]]'", "topic edit Marra --name Lich")
    chronicle = gm("export chronicle")["markdown"]
    assert r"- \*See\* [[Lich|the widow]], [[Lich]] and [[Nobody]]" in chronicle
    assert r"[[Lich\|hers]]" in chronicle


def test_a_mention_needs_no_accents(gm):
    gm("topic add Éowyn", 'note "Eowyn\'s ring"', "note 'ÉOWYN rides'", "note Eowynia")
    assert gm("topic show Éowyn")["mentions"] == ["Eowyn's ring", "ÉOWYN rides"]
