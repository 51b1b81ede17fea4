"""Supplies: the worked examples, what is refused, and a separate fold of each day."""

from random import Random

import pytest


def amounts(gm, party="Band", on=None):
    rows = gm(f"supply list {party}" + (f" --on {on}" if on is not None else ""))
    return {row["name"]: row["amount"] for row in rows}


@pytest.fixture
def company(gm):
    """20 people with 100 rations on day 0, who use one each a day. A boar yields 30."""
    gm(
        "party edit Band --size 20",
        "supply set Band rations 100 --each 1",
        "creature edit boar --yield rations=30",
    )
    return gm


def test_days_use_a_supply_up_and_an_advance_halts_once(company):
    gm = company
    assert gm("supply list Band") == [{"name": "rations", "amount": 100, "days_left": 5, "daily": 20}]
    answer = gm("advance 30")
    assert (answer["day"], answer["halted"]) == (6, [{"kind": "supply", "text": "Band ran out of rations"}])
    assert [amounts(gm, on=day)["rations"] for day in (3, 5, 6)] == [40, 0, 0]
    assert gm("advance 4")["day"] == 10
    gm("supply add Band rations 19")  # less than a day's worth, so they stay short
    assert gm("advance 4")["day"] == 14
    gm("supply add Band rations 45")
    assert gm("advance 30")["day"] == 17
    assert gm("undo", "next")["day"] == 17


def test_a_kill_a_loss_and_an_amendment(company):
    gm = company
    gm("hunt start Band boar Wood --days 2", "advance 2", "hunt save 1 --dice 6,6 --find-die 1")
    assert gm("hunt finish 1 captured")["text"].endswith("left there")
    assert gm("undo", "hunt finish 1 killed --count 2")["text"].endswith(". They gained 60 rations")
    gm("advance 1")
    assert [amounts(gm, on=day)["rations"] for day in (2, 3)] == [120, 100]
    gm("party lose Band 10", "advance 1")
    assert amounts(gm) == {"rations": 90}
    gm("hunt amend 1 --count 1")
    assert amounts(gm) == {"rations": 60}
    gm("hunt amend 1 --fate captured")
    assert amounts(gm) == {"rations": 30}
    gm("creature kill boar")
    assert (amounts(gm), amounts(gm, "Rivals")) == ({"rations": 60}, {})


def test_a_chase_feeds_the_party_of_its_leader(company):
    company("hunter add Aki --set kyujutsu=2 --set hunting=2 --party Band", "chase start Aki --region Wood")
    company("chase track 1 --total 31", "chase strike 1 4 --total 30 --damage-total 30")
    assert amounts(company) == {"rations": 130}


def test_daily_use_writes_nothing(company):
    company("advance 4")
    assert [type(change.after).__name__ for change in company.ledger.head.changes] == ["WorldDay"]


def test_a_split_shares_by_size_and_a_merge_adds(company):
    gm = company
    gm("supply set Band silver 10", "party split Band Scouts --size 3")
    assert (amounts(gm), amounts(gm, "Scouts")) == (
        {"rations": 85, "silver": 9},
        {"rations": 15, "silver": 1},
    )
    gm("advance 1", "party merge Scouts Band", "advance 1")
    assert amounts(gm) == {"rations": 60, "silver": 10}


def test_a_party_that_is_behind_eats_and_halts_on_its_own_days(company):
    gm = company
    assert gm("advance 50 --party Rivals")["day"] == 50
    gm("creature edit boar --yield rations=500")  # on the world's day, which Band has yet to reach
    gm("population take boar 1 --in Wood --party Band")
    assert amounts(gm) == amounts(gm, on=40) == {"rations": 130}
    assert gm("advance 30 --party Band")["day"] == 7


def test_what_is_refused(company):
    gm = company
    gm.refused("supply set Band rations -5", "rations cannot be -5")
    gm.refused("supply spend Band rations -5", "rations cannot be -5")
    gm.refused("supply add Band rashions 5", "no supply", "Did you mean rations")
    gm.refused("supply spend Rivals rations 5", "Rivals keeps none")
    gm.refused("supply set Band rations 5 --each 1 --daily 2", "not both")
    gm.refused("supply set Band rations 5 --on 3", "cannot be dated")
    gm.refused("creature edit boar --yield rations=-1", "cannot be -1")
    gm.refused("creature edit boar --yield rations", "30 rations")
    gm.refused("hunt until Band boar Wood --supply rations=50", "100 rations already")
    gm.refused("hunt until Band Stag Wood --supply rations=500", "yields no rations")
    assert "only 100 rations" in gm("supply spend Band RATIONS 500")["warnings"][0]
    assert amounts(gm) == {"rations": 0}


def test_striking_out_the_first_count_says_what_it_leaves_idle(company):
    company("supply add Band rations 5")
    assert "supply record 2 does nothing" in company("supply retire 1")["warnings"][0]
    assert amounts(company) == {}


def test_previews_say_when_a_supply_would_run_out(company):
    gm = company
    assert gm("hunt plan Band boar Wood --days 5")["warnings"] == []
    [warning] = gm("hunt plan Band boar Wood --days 8")["warnings"]
    assert "rations would run out on day 6" in warning and "60 short" in warning
    assert "100 short by their arrival" in gm("travel plan Band Fen --days 10")["warnings"][0]


def test_a_forage_goes_on_until_the_party_is_fed(company):
    gm = company
    gm("supply set Band rations 0")
    answer = gm("hunt until Band boar Wood --supply rations=200 --modifier 20")  # every Save is a find
    # Nothing can be paid on day 1, and each later day adds 30 less 20.
    assert (answer["stopped"], answer["day"], amounts(gm)) == ("fed", 18, {"rations": 200})
    assert "Now 200 rations, for 10 days" in answer["text"]


def test_a_forage_does_not_go_on_for_a_supply_that_it_can_no_longer_bring(company):
    company("hunt until Band boar Wood --supply rations=200 --real-dice", "supply drop Band rations")
    company.refused("hunt resume", "no longer keeps rations")
    company("undo", "creature edit boar --yield rations=0")
    company.refused("hunt resume", "no longer yields rations")


def test_hunger_stops_a_forage_that_does_not_keep_up(company):
    company("creature edit boar --yield rations=10")
    answer = company("hunt until Band boar Wood --supply rations=200 --modifier 20")
    assert (answer["stopped"], answer["day"]) == ("supply", 10)  # 10 are left after day 9
    assert "use more rations than this brings" in answer["warnings"][0]


def test_game_is_ranked_by_its_yield_a_day(company):
    gm = company
    gm("creature add elk --rarity uncommon --yield rations=120", "population set elk 9 --in Fen")
    ranked = gm("hunt game Band rations --modifier 20")
    assert [(row["creature"], row["daily_yield"]) for row in ranked] == [
        ("elk", 40),
        ("boar", 30),
        ("boar", 30),
    ]
    gm.refused("hunt game Band hides", "hides", "rations")


def test_yields_and_members_go_through_export_and_import(company, empty, tmp_path):
    company("creature edit boar --yield '1,200 blood pudding'", "hunter add Emi --fact boar --harpy")
    for kind in ("regions", "creatures", "hunters"):
        company(f"export {kind} --out {tmp_path / kind}.csv")
        empty(f"import {kind} {tmp_path / kind}.csv")
    assert empty("creature show boar")["yields"] == {"blood pudding": 1200, "rations": 30}
    assert [empty("hunter show Emi")[key] for key in ("facts", "harpy")] == [["boar"], True]


def test_prose_under_a_yields_header_goes_to_the_notes(gm, tmp_path):
    rows = [
        "Name;Rarity;Yields",
        'Elk;rare;"40 Rations, 1 hide"',
        "Hare;common;rations: 2",
        "Eel;common;good smoked",
    ]
    (tmp_path / "game.csv").write_text("\n".join(rows))
    gm(f"import creatures {tmp_path / 'game.csv'}")
    assert gm("creature show Elk")["yields"] == {"hide": 1, "Rations": 40}
    assert "good smoked" in gm("creature show Eel")["notes"]


def test_the_starter_worlds_common_game_yields_rations(glass):
    common = [row for row in glass("creature list") if row["rarity"] == "common"]
    assert common and all(row["yields"]["rations"] > 0 for row in common)


def test_players_see_their_own_supplies_and_no_reason(company):
    gm = company
    gm("supply set Rivals opium 7", "supply spend Band rations 20 --why 'The cook steals'")
    assert gm("knowledge Band")["supplies"] == [{"name": "rations", "amount": 80, "days_left": 4}]
    told = str([gm("knowledge Band"), gm("recap Band --all")])
    assert "opium" not in told and "cook" not in told


def fold(events, last_day):
    """Return the rations at the end of each day, one day at a time. `events` are in their order of entry."""
    size, rations, each, meat, found = 20, 100, 1, 30, []
    for day in range(last_day + 1):
        if day:
            rations = max(rations - size * each, 0)
        for what, number in [(what, number) for when, what, number in events if when == day]:
            if what == "count":
                rations = number
            elif what == "each":
                rations, each = 50, number
            elif what == "people":
                size += number
            elif what == "yield":
                meat = number
            else:
                rations = max(rations + number * {"add": 1, "spend": -1, "kill": meat}[what], 0)
        found.append(rations)
    return found


@pytest.mark.parametrize("seed", range(3))
def test_supplies_agree_with_a_fold_of_each_day(company, seed):
    gm, rng, today, events, records = company, Random(seed), 0, [], []
    for step in range(45):
        if rng.random() < 0.3:
            today = gm(f"advance {rng.randint(1, 4)}")["day"]
        day, small, large = rng.randint(0, today), rng.randint(1, 3), rng.randint(1, 150)
        what, number, line, group = rng.choice(
            [
                ("count", large, f"supply set Band rations {large}", "supply"),
                ("each", small, f"supply set Band rations 50 --each {small}", "supply"),
                ("add", large, f"supply add Band rations {large}", "supply"),
                ("spend", large, f"supply spend Band rations {large}", "supply"),
                ("kill", small, f"population take boar {small} --in Wood --party Band", "population"),
                ("people", small, f"party gain Band {small}", "party change"),
                ("people", -1, "party lose Band 1", "party change"),
                ("yield", 40 + step, f"creature edit boar --yield rations={40 + step}", ""),
            ]
        )
        answer = gm(f"{line} --on {day}")
        events.append((day, what, number))
        if group:
            records.append((len(events) - 1, f"{group} retire {answer['id']}"))
        if records and rng.random() < 0.15:
            place, line = records.pop(rng.randrange(len(records)))
            gm(line)
            events[place] = None, "", 0
    assert [amounts(gm, on=day)["rations"] for day in range(today + 1)] == fold(events, today)


def test_a_supply_that_is_refilled_within_an_advance_runs_out_again(company):
    gm = company
    gm("advance 30", "population take boar 2 --in Wood --party Band --on 10 --auto")
    answer = gm("advance 30")  # 60 rations on day 10 pay for three more days
    assert (answer["day"], [halt["kind"] for halt in answer["halted"]]) == (14, ["supply"])


def test_a_rivals_supply_halts_the_world_but_no_party_that_is_behind(gm):
    gm("party add Army --size 10 --rival", "supply set Army rations 25 --each 1")
    answer = gm("advance 30 --party Rivals")
    assert (answer["day"], answer["halted"]) == (3, [{"kind": "supply", "text": "Army ran out of rations"}])
    assert gm("advance 5 --party Band")["day"] == 5
    gm("creature edit boar --yield rations=30", "hunt start Army boar Wood --days 2 --modifier 20")
    assert gm("advance 30")["day"] == 11  # the kill of day 7 pays for three more days
