"""The weather: its shares, its spells, and what the GM sets."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

import tui
from rules.base import draws
from rules.calendar.almanac import Almanac
from rules.calendar.model import Season
from rules.records.rulings import CLIMATES
from rules.weather.climates import SEASONS, natural_weather, season_index
from tests.drivers import playing

SUMMER, WINTER = SEASONS.index("summer"), SEASONS.index("winter")


def days_of(climate, season, count=4000):
    return [natural_weather(7, climate, season, day) for day in range(count)]


def test_a_temperate_summer_has_one_foul_day_in_ten_and_a_winter_four():
    summer, winter = (sum(day.foul for day in days_of("temperate", each)) / 4000 for each in (SUMMER, WINTER))
    assert abs(summer - 0.1) < 0.03 and abs(winter - 0.4) < 0.05


@pytest.mark.parametrize("climate", CLIMATES)
def test_it_comes_in_spells_and_never_snows_in_summer(climate):
    for season in range(4):
        days = days_of(climate, season, 2000)
        after = {foul: [b.foul for a, b in pairwise(days) if a.foul == foul] for foul in (True, False)}
        assert sum(after[True]) / len(after[True]) >= 1.5 * sum(after[False]) / len(after[False])
        wintry = [day for day in days if any(word in day.sky for word in ("snow", "sleet", "blizzard"))]
        assert not (wintry and season == SUMMER) and len({day.sky for day in days}) > 3


def test_seasons_go_by_their_names_or_else_by_their_order(empty):
    almanac = empty.ledger.campaign.almanac

    def indexes(*names):
        seasons = tuple(Season(name, month=3 * place) for place, name in enumerate(names))
        renamed = Almanac(replace(almanac.calendar, seasons=seasons[::-1]), almanac.offset)
        return [season_index(renamed, 90 * place + 5) for place in range(4)]

    assert indexes("Winter", "Spring", "High Summer", "Fall") == [3, 0, 1, 2]
    assert indexes("Sowing", "Sun", "Reaping", "Dark") == [0, 1, 2, 3]


def test_it_is_off_except_in_the_starter_world(glass, gm):
    assert set(glass("weather show")[0]) == {"day", "sky", "temperature", "foul"}
    gm.refused("weather show", "Weather is off")
    gm.refused("weather set rain", "Weather is off")
    assert gm("knowledge Band")["weather"] is None and gm("recap Band")["weather"] == []


def test_the_past_never_changes_and_a_setting_changes_no_other_day(gm):
    def week(flags=""):
        return gm(f"weather show --on 0 --days 40 {flags}")

    gm("ruling set weather on")
    ahead = week()
    gm("advance 20", "region edit Fen --climate arid")
    assert week() == week("--region Wood") == ahead
    assert week("--region Fen")[:20] == ahead[:20] and week("--region Fen")[20:] != ahead[20:]
    gm("weather set 'red rain' --foul --on 3 --until 4 --region Wood")
    changed = [day for day in week("--region Wood") if day not in ahead]
    assert [(day["day"], day["sky"], day["foul"]) for day in changed] == [
        (d, "red rain", True) for d in (3, 4)
    ]
    assert week() == ahead
    gm("weather retire 1", "ruling set climate arid")
    assert week("--region Wood") == week("--region Fen")
    gm.refused("ruling set climate damp", "temperate")
    gm.refused("region edit Fen --climate damp", "temperate")


def test_players_see_only_the_weather_of_their_own_days_and_places(gm):
    gm("ruling set weather on", "party place Band Wood", "advance 2", "advance 5 --party Rivals")
    gm("weather set drizzle --on 2 --region Wood", "weather set ELSEWHERE --on 2 --region Fen")
    gm("weather set LATER --on 3 --until 9")
    recap, sheet = gm("recap Band"), gm("knowledge Band")
    assert sheet["weather"].startswith("drizzle") and recap["weather"][-1]["text"].startswith("drizzle")
    assert not any(word in str((recap, sheet)) for word in ("ELSEWHERE", "LATER"))


def test_the_draws_are_splitmix64_so_that_no_release_changes_past_weather():
    # The first outputs of the reference generator from the state 0.
    outputs = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [draws._mix(step * 0x9E3779B97F4A7C15) for step in range(3)] == outputs


def test_a_new_climate_or_calendar_leaves_the_weather_of_earlier_days(glass):
    def shown(first):
        return [glass(f"weather show --on {day}")[0] for day in range(first, first + 10)]

    glass("advance 10")
    past, coming = shown(0), glass("weather show --days 20")
    for edit in (
        "calendar edit --season 'winter: 1 Thaw'",
        "calendar set gregorian",
        "ruling set climate arid",
    ):
        glass(edit)
        assert shown(0) == past and glass("weather show --days 20") != coming
        glass("undo")


async def test_the_screen_and_status_give_the_weather_where_the_party_is(glass, capsys):
    glass("evening --party Wardens", "weather set ashfall --region Elderwood")
    async with playing(glass.folder) as player:
        assert "ashfall" in (await player.look()).splitlines()[0]
    tui.main(["-c", str(glass.folder), "status"])
    assert "ashfall" in capsys.readouterr().out.splitlines()[0]
