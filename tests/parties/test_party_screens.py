"""People and supplies by keyboard."""

from tests.drivers import playing


async def run(player, action):
    await player.keys(":", f"'{action}", "enter")


async def test_supplies_are_set_shown_and_spent(gm):
    async with playing(gm.folder) as player:
        await run(player, "Supplies: count")
        await player.keys("'Band", "enter", "'rations", "enter", "'36", "enter", "'1", "enter")
        await player.sees("rations for 9 days")
        await run(player, "Supplies: count")
        await player.keys("'Band", "enter", "'rat", "enter", "'-12", "ctrl+s")
        await player.sees("rations for 6 days")
    gm("advance 3")
    async with playing(gm.folder) as player:
        await player.keys("h", "'Band", "enter", "'Stag", "enter")
        await player.sees("would run out")
        await player.keys("escape", "4", "enter")
        await player.sees("12 rations", "4 a day, at 1 each", "day 3: 12")


async def test_a_loss_is_typed_with_its_sign(gm):
    async with playing(gm.folder) as player:
        await player.keys("4")
        await run(player, "Gain or lose")
        await player.keys("'-3", "enter")
        await player.sees("Players will read this")
        await player.keys("'Fever", "enter")
        await player.sees("Band lost 3 people: Fever (now 1)")
        await player.keys("e", "tab", "'+5", "ctrl+s")
    assert [row["kind"] for row in gm("party change list")] == ["loss", "gain"]
    assert gm("party show Band")["size"] == 6


async def test_a_member_is_asked_for_no_statistics_and_bait_takes_honey(gm):
    gm("creature edit Stag --wants honey")
    async with playing(gm.folder) as player:
        await player.keys("4")
        await run(player, "Member: name")
        assert "Perception" not in await player.look()
        await player.keys("'Emi", "enter", "enter", "'boar", "enter", "ctrl+s")
        await player.keys("e", *["tab"] * 5, "'honey", "enter", "ctrl+s")
        await player.keys("h", "tab", "'boar", "enter")
        await player.sees("hunting Fact (Emi)")
        await player.keys("escape")
        assert gm("party show Band")["bait"] == ["Stag"]
        await run(player, "Bait is used up")
        await player.keys("enter")
    assert gm("party show Band")["bait"] == []


async def test_a_captive_is_ransomed_in_one_form(gm):
    gm("population take Stag 1 --in Wood --party Band --captured")
    async with playing(gm.folder) as player:
        await run(player, "Give captives")
        await player.keys("enter", "'giv", "enter", "'the duke", "enter", "'200 silver", "enter")
        await player.sees("200 silver")
        await player.keys("3", "/", "'Stag", "enter", "enter")
        await player.sees("held by the duke")


async def test_today_and_the_timeline_show_each_detachment(gm):
    gm("party edit Band --size 31", "hunt start Band Stag Fen --size 5", "hunt start Band boar Wood --days 9")
    async with playing(gm.folder) as player:
        await player.sees("5 after Stag in Fen", "26 after boar in Wood", "31 people, none free")
        await player.keys("h", "'Band", "tab", "'boar", "tab", "'Fen", "tab")
        await player.sees("Band is already out after Stag")
        assert "26 go" not in await player.look()
        await player.keys("escape")
        await run(player, "Timeline")
        await player.sees("detachment", "Fen: Stag", "Wood: boar")
        await player.keys("1", "u")
        await player.sees("31 people, 26 free")


async def test_the_best_game_leads_to_a_forage(gm):
    gm("supply set Band rations 8 --each 1", "creature edit boar --yield rations=30")
    async with playing(gm.folder) as player:
        await run(player, "Best game")
        await player.keys("'Band", "enter", "tab", "'rat", "enter")
        await player.sees("Which game brings Band the most rations?")
        await player.keys("enter")
        await player.sees("Or supplies")


async def test_a_campaign_without_them_sees_no_new_field(gm):
    forms = {"Or kills": ["f"], "Wants": ["3", "e"], "Perception": [":", "'Add hunter", "enter"]}
    async with playing(gm.folder, (160, 48)) as player:
        for field, keys in forms.items():
            await player.keys(*keys)
            screen = await player.look()
            assert field in screen
            assert not any(word in screen for word in ("Or supplies", "Yields", "Facts about"))
            await player.keys("escape")
