def test_regrowth_adds_a_tenth_of_capacity_each_month_and_never_passes_it(gm):
    gm("ruling set regrowth on", "population set boar 75 --in Wood", "population set Stag 0")
    assert [(gm(f"advance {days}"), gm.count("boar", "Wood"))[1] for days in (29, 1, 30, 30, 300)] == [
        75,
        85,
        95,
        100,
        100,
    ]
    assert gm.count("Stag") == 0
    assert gm.count("boar", "Wood", on="61") == 95


def test_regrowth_is_off_in_an_empty_world(gm):
    gm("population set boar 75 --in Wood", "advance 400")
    assert gm.count("boar", "Wood") == 75


def test_regrowth_does_not_depend_on_how_the_days_were_stepped(gm):
    gm(
        "ruling set regrowth on",
        "population set boar 0 --in Wood",
        "population set boar 3 --in Fen",
        "advance 250",
    )
    at_once = gm("population show boar")
    gm("undo", *(f"advance {days}" for days in (1, 29, 31, 118, 1, 70)))
    assert gm("population show boar") == at_once
    assert at_once["regions"] == {"Fen": 3 + 8 * 10, "Wood": 1 + 2 * 10}


def test_a_creature_gone_from_everywhere_stays_gone(gm):
    gm("ruling set regrowth on", "population set boar 0 --in Wood --in Fen", "advance 4000")
    assert gm.count("boar") == 0


def test_a_century_is_one_line_of_the_journal(glass):
    glass("population set boar 1 --in Elderwood", "reminder add Tithe --repeat monthly")
    assert len(glass("advance '100 years'")["reminders"][0]["days"]) == 1200
    assert (len(glass.log()), glass.count("boar", "Elderwood")) == (4, 160)


def test_the_world_as_it_stood_at_the_end_of_a_day(gm):
    gm("advance 10", "raid add Wood")
    gm.hunt("6,6")
    gm(
        "hunt finish 1 killed --count 5",
        "advance 50",
        "region add New --biome x --terrain clear",
        "raid add Fen --on 9",
    )
    gm("region edit Wood --name Weald")
    assert [gm.count("boar", "Weald", day) for day in ("10", "11")] == [100, 95]
    raided = {day: {r["name"]: r["raided"] for r in gm(f"region list --on {day}")} for day in (8, 9, 40)}
    assert raided == {
        8: {"Fen": False, "Weald": False},
        9: {"Fen": True, "Weald": False},
        40: {"Fen": False, "Weald": True},
    }
    assert gm("status --on 10")["hunts"][0]["due"] == 11
    gm.refused("status --on 62", "has not come")
    assert gm("population history boar")["counts"] == [{"day": 0, "count": 200}, {"day": 11, "count": 195}]


def test_a_recap_holds_no_spoilers(gm):
    gm("note 'The duke is a wolf'", "note 'The moot met' --public", "hunt start Rivals Stag Fen")
    gm("reminder add Plot --on 1", "reminder add Fair --on 1 --public")
    gm.hunt("6,6")
    gm("hunt finish 2 killed --count 3")
    text = gm("recap Band")["markdown"]
    assert all(told in text for told in ("The moot met", "Band killed 3 boar", "Fair"))
    assert not any(secret in text for secret in ("duke", "Rivals", "Stag", "97", "100", "Plot"))


def test_a_recap_starts_at_the_evenings_mark(gm):
    gm.hunt("2,2", "Band boar Fen")
    gm("advance 3", "evening", "hunt start Band boar Wood")
    assert "Fen" not in gm("recap Band")["markdown"]
    assert "Fen" in gm("recap Band --since 1")["markdown"]
    assert [item["day"] for item in gm("recap Band --all")["items"]] == [0, 1, 4]


def test_regrowth_rounds_a_tenth_up(gm):
    gm("ruling set regrowth on", "population set boar 11 --in Wood --capacity 31", "advance 30")
    assert gm.count("boar", "Wood") == 15


def test_a_struck_out_note_stays_out_of_the_recap(gm):
    gm("note 'A false rumour' --public", "note 'A true one' --public", "notes retire 1")
    assert [item["text"] for item in gm("recap Band")["items"]] == ["A true one"]


def test_the_past_view_shows_a_party_as_it_was(gm):
    gm("advance 5", "party edit Band --size 12 --harpy", "advance 5")
    then, now = gm("party show Band --on 4"), gm("party show Band --on 5")
    assert (then["size"], then["harpy"]) == (4, False)
    assert (now["size"], now["harpy"]) == (12, True)
