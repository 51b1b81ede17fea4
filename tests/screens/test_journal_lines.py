"""A key on a line of the journal acts on the thing that the line tells of."""

from tests.drivers import playing


def lay_a_road(gm):
    gm("map new 4x1", "hex set 0101 --region Wood", "hex set 0401 --region Fen", "party place Band 0101")


async def test_the_line_of_a_hunt_with_a_journey_strikes_out_the_hunt(gm):
    lay_a_road(gm)
    gm("travel start Rivals Fen --days 2", "hunt start Band boar Fen --travel")
    gm("hunt abandon 1")
    async with playing(gm.folder) as player:
        await player.keys("6", "x")
    assert gm("hunt show 1")["retired"]
    assert [gm(f"travel show {number}")["retired"] for number in (1, 2)] == [False, True]  # its own goes too


async def test_the_line_of_a_journey_to_a_hunt_strikes_out_the_journey(gm):
    lay_a_road(gm)
    gm("hunt start Rivals boar Wood", "hunt start Band boar Fen --travel", "travel stop Band")
    async with playing(gm.folder) as player:
        await player.keys("6", "x")
    assert (gm("hunt show 2")["retired"], gm("travel show 1")["retired"]) == (False, True)
