"""Moving one hex at a time."""

from random import Random

import pytest

from saves.store.ledger import Ledger


def where(reply):
    return reply["hex"], reply["day"], reply["miles_left"]


def test_three_clear_hexes_and_a_rough_one(plain):
    plain("hex set 0305 --terrain rough")
    assert where(plain("travel step Band s s s")) == ("0304", 1, 6)
    assert where(plain("travel step Band south")) == ("0305", 2, 18)
    [run] = plain("travel list")
    assert (run["route"], run["miles"], run["days"]) == (["0301", "0302", "0303", "0304", "0305"], 30, 2)
    assert plain("party show Band --on 1")["hex"] == "0304"
    assert (plain("status")["day"], plain("party show Rivals")["day"]) == (2, 2)


def test_undo_takes_back_one_step_and_a_run_is_struck_out_whole(plain):
    plain("travel step Band s s s s s", "undo")
    assert (plain("party show Band")["hex"], plain("status")["day"]) == ("0305", 1)
    assert plain("redo", "party show Band")["hex"] == "0306"
    assert plain("travel retire 1", "party show Band")["hex"] == "0301"
    assert where(plain("travel restore 1", "travel step Band s")) == ("0307", 2, 12)
    (plain.folder / "history.cache").unlink(missing_ok=True)
    assert len(plain("travel show 1")["route"]) == 7


def test_a_new_pace_counts_from_the_next_march_and_a_loss_does_not_end_a_run(plain):
    plain("travel step Band s", "party lose Band 1", "travel step Band s")
    assert len(plain("travel list")) == 1
    assert where(plain("party edit Band --pace 10", "travel step Band s s")) == ("0305", 1, 0)
    assert where(plain("travel step Band s")) == ("0306", 2, 4)


def test_steps_past_a_waiting_item_are_refused_before_any_is_taken(plain):
    plain("raid add Fen --on 1", "travel step Band s")
    plain.refused("travel step Band s s s s", "is waiting")
    assert where(plain("travel step Band s s s")) == ("0305", 1, 0)


def test_other_time_ends_a_run(plain):
    assert where(plain("travel step Band s", "advance 1", "travel step Band s")) == ("0303", 3, 18)
    assert len(plain("travel list")) == 2


def test_a_party_that_splits_off_between_steps_stays_there_and_no_mile_is_lost(plain):
    plain("travel step Band s", "party split Band Scouts --size 1")
    assert where(plain("travel step Band s s")) == ("0304", 1, 6)
    assert plain("party show Scouts")["hex"] == "0302"


def test_a_step_that_cannot_be_taken_is_refused_and_costs_nothing(plain):
    plain("hex set 0303 --terrain water")
    plain.refused("travel step Band n", "map ends north")
    plain.refused("travel step Band s s", "0303 is water", "boats")
    plain.refused("travel step Band e", "n ne se s sw nw")
    assert (plain("status")["day"], plain("travel list")) == (0, [])
    plain("hunt start Band boar Wood")
    plain.refused("travel step Band s", "out after boar")


def test_boats_enter_water_at_its_width(plain):
    plain("hex set 0103 0503 --line --terrain water", "party edit Band --boats", "advance 1")
    assert plain("travel plan Band 0305")["miles"] == 24
    assert where(plain("travel step Band s s")) == ("0303", 2, 12)
    plain("party edit Band --no-boats --on 0")
    assert [(each["kind"], each["cause"]) for each in plain("doubt list")] == [("journey", "route")]


def test_the_line_to_read_aloud_has_every_direction_and_no_secret(plain):
    plain("hex set 0302 --name Tomb --secret --notes 'A wight' --text 'A mossy door'")
    plain("hex set 0303 --terrain swamp --name Mill", "hex set 0402 --name Den --secret")
    step = plain("travel step Band s")
    assert [(each["direction"], each["hex"]) for each in step["sees"]] == [
        ("n", "0301"), ("ne", "0401"), ("se", "0402"), ("s", "0303"), ("sw", "0202"), ("nw", "0201")
    ]  # fmt: skip
    assert "South: swamp with Mill" in step["read_aloud"]
    assert not any(word in step["read_aloud"] for word in ("Tomb", "wight", "mossy", "Den"))
    assert step["key"] == {"name": "Tomb", "secret": True, "notes": "A wight"}
    assert "A mossy door" in plain("hex discover 0302 --party Band", "travel step Band s n")["read_aloud"]


def test_pointed_tops_have_east_and_west(gm):
    gm("map new 3x3 --pointed", "party place Band 0102")
    assert [each["direction"] for each in gm("travel step Band e")["sees"]] == [
        "ne",
        "e",
        "se",
        "sw",
        "w",
        "nw",
    ]
    gm.refused("travel step Band n", "ne e se sw w nw")


def test_a_save_halts_a_long_step_and_the_same_step_goes_on(plain):
    plain("party edit Band --pace 6", "hex set 0302 --terrain heavy", "hunt start Rivals boar Fen --days 1")
    step = plain("travel step Band s s")
    assert (where(step)[:2], step["steps"], step["halted"][0]["kind"]) == (("0301", 1), 0, "save")
    plain("hunt abandon 1")
    plain.refused("travel step Band se", "on the way")
    assert where(plain("travel step Band s")) == ("0302", 3, 0)


def test_each_day_of_a_run_can_bring_one_encounter(plain):
    plain("table add forest --dice 1d2 --row '1-2 2 boar'", "ruling set travel-encounters 1")
    first = plain("travel step Band s s")
    assert (first["hex"], first["halted"][0]["kind"]) == ("0302", "encounter")
    assert plain("travel step Band s s s")["halted"] == []
    assert [each["name"] for each in plain("knowledge Band")["creatures"]] == ["boar"]


@pytest.mark.parametrize("seed", range(3))
def test_a_run_takes_the_days_of_a_journey_by_the_same_hexes(gm, seed):
    rng = Random(seed)
    multipliers = {"clear": 1, "rough": 2, "heavy": 3, "extreme": 5}
    lands, pace = rng.choices(list(multipliers), k=6), rng.choice([10, 24, 40])
    gm("map new 1x7", f"party edit Band --pace {pace}", "party place Band 0101")
    gm(*(f"hex set 01{row:02} --terrain {land}" for row, land in enumerate(lands, 2)))
    days, miles = gm("travel plan Band 0107")["days"], 6 * sum(map(multipliers.get, lands))
    assert where(gm("travel step Band s s s s s s")) == ("0107", days, days * pace - miles)


def test_a_late_step_stores_no_more_than_an_early_one(plain):
    sizes = []
    for direction in "sn" * 12:
        plain(f"travel step Band {direction}")
        sizes.append(len(Ledger(plain.folder).head.packed))
    assert max(sizes[-4:]) <= max(sizes[:4])
