"""A season of three groups, played by keyboard alone."""

from tests.drivers import playing


class Table:
    def __init__(self, player):
        self.keys, self.sees, self.ui = player.keys, player.sees, player.app.ui

    async def seat(self, row, *seen):
        await self.keys("t", *"j" * row, "enter")
        await self.sees("Previously", *seen)
        await self.keys("escape")

    async def set_out(self, creature, region, *warned):
        await self.keys("h", f"'{creature}", "enter", f"'{region}")
        await self.sees(*warned)
        await self.keys("ctrl+s")

    async def kill(self):
        await self.keys("n", "'66", "enter", "ctrl+s")
        assert not self.ui.dialogs

    async def advance(self, days, *seen):
        await self.keys("a", f"'{days}", "enter")
        await self.sees(*seen)
        await self.keys("escape")


async def test_a_season_of_three_groups(gm):
    gm("party add Third --size 4", "ruling set regrowth off")
    for party in ("Band", "Rivals", "Third"):
        gm(f"party edit {party} --harpy --fact Stag --knows Stag")
    stag_days = gm("hunt plan Band Stag Wood")["days"]
    stag_date = "{day} {month} {year}".format_map(gm(f"date {stag_days}"))
    boar_days = gm("hunt plan Band boar Wood")["days"]
    async with playing(gm.folder) as player:
        table = Table(player)

        # Band runs far ahead, and kills the Stag.
        await table.seat(0, "Band")
        await table.advance(10)
        await table.set_out("stag", "wood")
        await table.kill()
        world = 10 + stag_days
        await table.keys("r", "'fen", "ctrl+s")

        # Rivals start from day 0, in a Fen that has not been raided yet.
        await table.seat(1, f"{world} days behind")
        await table.set_out("boar", "fen")
        await table.kill()
        await table.keys("4", "j", "N", "'They owe the miller", "shift+tab", "shift+tab", " ", "enter", "1")

        # Third is warned that Band found the Stag later, and gets there first.
        await table.seat(2, "not placed yet")
        await table.set_out("stag", "fen", "would put later play in doubt")
        await table.keys("n", "'66", "enter", "ctrl+s")
        await table.sees("in doubt")
        while table.ui.dialogs:
            await table.keys("enter")
        await table.sees(f"Day {stag_days} ", "10 days behind")

        # Rivals hear of it as they pass the day.
        await table.seat(1, "They owe the miller", "Rivals killed boar in Fen", "still to come")
        await table.advance(stag_days, f"Nearby, {stag_date}: Third killed Stag in Fen")
        await table.keys(":", "'split", "enter", "'Scouts", "enter", "2", "ctrl+s")
        await table.sees("Rivals, Scouts")

        # All catch up, and the Scouts join Third in the Fen.
        await table.keys("A", "end", "enter", "escape")
        await table.keys(":", "'merge", "enter", "'sco", "enter", "'thi", "enter", "L", "-")
        await table.sees("[Timeline]", "& split or merge", "R raid")
        assert "behind" not in await player.look()

    parties = {each["name"]: (each["day"], each["size"], each["region"]) for each in gm("party list")}
    assert parties == {"Band": (world, 4, "Wood"), "Rivals": (world, 2, "Fen"), "Third": (world, 6, "Fen")}
    assert [gm.count("boar", "Fen", on=str(day)) for day in (boar_days - 1, boar_days)] == [100, 99]
    assert [gm.count("Stag", on=str(day)) for day in (stag_days - 1, stag_days, world)] == [1, 0, 0]
    gm("check")
