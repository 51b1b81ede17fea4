"""A correction is held to the rules that the first entry was."""

from rules.records.world import Reminder
from tests.drivers import playing


def test_new_days_count_from_the_start_however_often_they_change(gm):
    gm("hunt start Band boar Wood --days 10", "advance 5")
    assert gm("hunt edit 1 --days 2")["due"] == 5
    assert gm("hunt edit 1 --days 10")["due"] == 10


def test_new_days_after_a_seven_count_from_that_save(gm):
    gm("hunt start Band boar Wood --days 10", "advance 10", "hunt save 1 --dice 4,4", "advance 3")
    assert gm("hunt edit 1 --days 1")["due"] == 13
    assert gm("hunt edit 1 --days 6")["due"] == 16


def test_a_party_that_is_given_an_older_hunt_still_repeats_its_own_last(gm):
    gm.hunt("2,3", "Band boar Wood")
    gm.hunt("2,3", "Rivals boar Fen")
    gm("hunt amend 1 --party Rivals")
    assert gm("hunt repeat Rivals")["region"] == "Fen"


def test_a_party_that_is_given_a_newer_hunt_repeats_that(gm):
    gm.hunt("2,3", "Rivals boar Fen")
    gm.hunt("2,3", "Band boar Wood")
    gm("hunt amend 2 --party Rivals")
    assert gm("hunt repeat Rivals")["region"] == "Wood"


def test_a_take_cannot_be_moved_past_its_partys_day(gm):
    gm("advance 10 --party Band", "population take boar 2 --in Wood --party Rivals")
    gm.refused("population amend 3 --on 8", "Rivals is on day 0")
    gm("population amend 3 --on 8 --party Band")
    gm.refused("population amend 3 --party Rivals", "Rivals is on day 0")


def test_a_uniques_range_follows_a_removal_that_is_struck_out_and_restored(gm):
    gm("advance 3", "population remove Stag --in Fen", "advance 3")
    assert "now 1 in the world" in gm("population retire 3")["text"]
    assert gm.count("Stag", "Fen") == gm.count("Stag", "Fen", on="4") == 1
    assert "now 1 in the world" in gm("population restore 3")["text"]
    assert (
        gm("population show Stag")["regions"] == gm("population show Stag --on 4")["regions"] == {"Wood": 1}
    )
    assert gm.count("Stag", "Fen", on="2") == 1


def test_a_longer_journey_cannot_push_its_hunt_into_the_next(gm):
    gm("map new 4x1", "hex set 0101 0201 --region Wood", "hex set 0301 0401 --region Fen")
    gm("party place Band 0101", "advance 10", "hunt start Band boar Wood --on 3", "hunt save 1 --dice 2,3")
    gm("hunt start Band boar Fen --travel --on 0")  # a day on the road, and a day's search
    gm.refused("travel amend 1 --days 3", "hunt 1", "overlaps day 3 (", "to day 4 (")
    gm("travel amend 1 --days 2")
    assert gm("hunt show 2")["due"] == 3
    gm("travel amend 1 --days 1")
    assert gm("hunt show 2")["due"] == 2


async def test_a_reminder_is_counted_from_the_tables_day(gm):
    gm("advance 5", "advance 35 --party Band", "evening --party Rivals")
    async with playing(gm.folder) as player:
        await player.keys("M", "'Toll", "enter", "'in 3 days", "ctrl+s")
    assert gm.ledger.campaign.require(Reminder, 1).day == 8


def test_what_was_under_way_is_not_restored_to_a_party_that_has_gone(gm):
    gm("map new 4x1", "hex set 0101 0201 --region Wood", "hex set 0301 0401 --region Fen")
    gm("hunt start Band boar Wood", "hunt retire 1")
    gm("party place Band 0101", "travel start Band 0401", "travel retire 1", "party retire Band")
    gm.refused("hunt restore 1", "Band is retired", "correct that first")
    gm.refused("travel restore 1", "Band is retired", "correct that first")
    gm("party restore Band", "hunt restore 1")


def test_a_later_removal_stands_when_an_earlier_one_is_struck_out(gm):
    gm("population remove Stag --in Fen", "advance 3", "population set Stag 1 --in Fen", "advance 3")
    gm("population remove Stag --in Fen", "advance 3", "population retire 3")
    assert gm("population show Stag")["regions"] == {"Wood": 1}
