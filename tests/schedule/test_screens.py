"""The schedule, clocks, conditions and weather, by keyboard."""

from pathlib import Path

from rules.schedule import passing
from tests.drivers import playing


async def test_scheduling_a_raid_then_postponing_and_confirming_it(gm):
    async with playing(gm.folder) as player:
        await player.keys("r", "'Wood", "enter", "enter", "'+40")
        await player.sees("Schedule, in 40d", "11 Seed 1")
        await player.keys("enter")
        await player.sees("in 40 days", "Wood raided")
        await player.keys("n")
        await player.sees("Day 40", "Confirm", "Postpone", "Skip")
        await player.keys("down", "enter", "enter", "a", "'100", "enter")
        await player.sees("Day 50", "Confirm")
        await player.keys("escape", "a")  # it asks again, as the days cannot pass
        await player.keys("enter")
    assert [(raid["day"], raid["region"]) for raid in gm("raid list")] == [(50, "Wood")]


async def test_a_clock_takes_a_few_keys_to_make_and_one_to_tick(gm):
    async with playing(gm.folder) as player:
        await player.keys(":", "'clock", "enter", "'Flood", "enter", "'2", "enter", "enter")
        await player.keys("=")
        await player.sees("Flood ■· 1/2")
        await player.keys("=")
        await player.sees("Waiting on you", "■■ full")
        await player.keys("=")
        await player.sees("The clock of Flood is full")
        assert len(gm("tick list")) == 2
        await player.keys(":", "'wind back", "enter", "1", "ctrl+s")
        await player.sees("Flood ■· 1/2")
        assert "Waiting on you" not in await player.look()


async def test_a_rivals_find_asks_for_its_fate(gm):
    gm("party add Crows --size 4 --rival", "hunt start Crows Stag Wood --modifier +20")
    async with playing(gm.folder) as player:
        await player.keys("n", "enter")
        await player.sees("Day 90", "Crows", "killed", "escaped")
        await player.keys("enter")
    assert gm.count("Stag") == 0


async def test_a_long_advance_runs_behind_a_progress_bar(gm, monkeypatch):
    monkeypatch.setattr(passing, "_LONG", 10)
    gm("raid add Wood --on 1 --repeat monthly --auto")
    async with playing(gm.folder) as player:
        opened, ui = [], player.app.ui
        monkeypatch.setattr(
            ui, "open", lambda dialog, show=ui.open: (opened.append(dialog.title), show(dialog))
        )
        await player.keys("a", "'300", "enter")
        await player.sees("Day 300", "2 more automatic items")
    assert "Passing the days" in opened


async def test_weather_is_turned_on_and_set_and_a_condition_is_added(gm):
    async with playing(gm.folder) as player:
        await player.keys(":", "'weather", "enter", "enter")
        await player.keys(":", "'weather", "enter", "enter", "'red rain", "enter", " ", "enter")
        assert "red rain" in (await player.look()).splitlines()[0]
        await player.keys(":", "'add condition", "enter", "'Blight", "enter", "enter", "'Wood", "enter")
    assert gm("weather show")[0]["foul"] and gm("hunt plan Band boar Wood")["net"] == -2


async def test_a_calendar_with_weather_offers_to_turn_it_on(gm):
    Path("cal.json").write_text(
        '{"name": "Mine", "dynamic_data": {"year": 1, "timespan": 0, "day": 1}, "static_data": {'
        '"year_data": {"global_week": ["A", "B"],'
        '"timespans": [{"name": "One", "type": "month", "length": 30}]},'
        '"seasons": {"global_settings": {"enable_weather": true}}}}'
    )
    assert "“weather”" in gm("calendar set cal.json")["warnings"][-1]
    gm("undo")
    async with playing(gm.folder) as player:
        await player.keys("C", "tab", "'cal.json", "ctrl+s")
        await player.sees("Turn weather on?")
        await player.keys("enter")
    assert len(gm("weather show")) == 1
