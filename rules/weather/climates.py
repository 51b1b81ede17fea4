"""The weather that the seed gives. It depends only on the seed, the climate, the season and the day."""

from typing import NamedTuple

from rules.base.draws import draw
from rules.calendar.almanac import Almanac
from rules.world.seasons import season_word

SEASONS = ("spring", "summer", "autumn", "winter")
_BLOCK = 7  # days. Each block is cut in two places, into at most three spells


class Weather(NamedTuple):
    sky: str
    temperature: str
    foul: bool

    def __str__(self) -> str:
        return f"{self.sky}, {self.temperature}"


class _Season(NamedTuple):
    foul_percent: int
    fair_skies: str  # each is a list, in which a word that is repeated is more likely
    foul_skies: str
    temperatures: str  # three, from the coldest. A foul spell never has the warmest


_TABLES = {
    "temperate": (
        _Season(
            25, "clear,cloudy,breezy,showers,mist", "heavy rain,heavy rain,gale,hail", "chilly,cool,mild"
        ),
        _Season(10, "clear,clear,cloudy,breezy,showers", "thunderstorm,heavy rain", "mild,warm,hot"),
        _Season(
            30, "clear,cloudy,overcast,drizzle,mist", "heavy rain,heavy rain,gale,fog", "chilly,cool,mild"
        ),
        _Season(
            40, "clear,cloudy,overcast,overcast,mist", "snow,snow,sleet,gale,fog", "freezing,cold,chilly"
        ),
    ),
    "cold": (
        _Season(35, "clear,cloudy,overcast,windy", "snow,sleet,sleet,gale", "freezing,cold,chilly"),
        _Season(20, "clear,cloudy,breezy,drizzle,mist", "heavy rain,gale,fog", "chilly,cool,mild"),
        _Season(40, "clear,overcast,overcast,windy", "snow,sleet,gale,fog", "freezing,cold,chilly"),
        _Season(55, "clear,overcast,windy,flurries", "snow,heavy snow,blizzard", "bitter,freezing,cold"),
    ),
    "arid": (
        _Season(12, "clear,clear,clear,windy,haze", "dust storm,dust storm,cloudburst", "mild,warm,hot"),
        _Season(15, "clear,clear,clear,haze", "dust storm,burning wind", "hot,very hot,scorching"),
        _Season(8, "clear,clear,clear,breezy,haze", "dust storm,cloudburst", "mild,warm,hot"),
        _Season(8, "clear,clear,cloudy,windy", "dust storm,cloudburst", "chilly,cool,mild"),
    ),
    "tropical": (
        _Season(25, "clear,cloudy,showers,haze", "downpour,thunderstorm", "warm,hot,sweltering"),
        _Season(
            50, "cloudy,overcast,showers,showers", "downpour,downpour,thunderstorm", "warm,hot,sweltering"
        ),
        _Season(35, "clear,cloudy,showers,mist", "downpour,thunderstorm,gale", "warm,hot,sweltering"),
        _Season(10, "clear,clear,cloudy,breezy", "downpour,thunderstorm", "mild,warm,hot"),
    ),
}


def season_index(almanac: Almanac, day: int) -> int:
    """Return which of SEASONS a day is in. Other names go by their order, and no seasons count as spring."""
    name = almanac.season(day)
    if name is None:
        return 0
    for word in name.replace("-", " ").split():
        for index, season in enumerate(SEASONS):
            if season_word(word).endswith(season):  # "Midsummer" too
                return index
    in_order = [
        each.name for each in sorted(almanac.calendar.seasons, key=lambda each: (each.month, each.day))
    ]
    return (2 * in_order.index(name) + 1) * len(SEASONS) // (2 * len(in_order))


def _spell_start(seed: int, climate: str, day: int) -> int:
    """Return the first day of the spell that a day is in."""
    first = day - day % _BLOCK
    cuts = divmod(draw(seed, f"spells {climate}", first) % _BLOCK**2, _BLOCK)
    return max([first, *(first + cut for cut in cuts if first + cut <= day)])


def natural_weather(seed: int, climate: str, season: int, day: int) -> Weather:
    """Return a day's weather. A spell is foul or fair throughout, and its sky changes from day to day."""
    table = _TABLES[climate][season]
    warmth, percent = divmod(draw(seed, f"spell {climate}", _spell_start(seed, climate, day)), 100)
    foul = percent < table.foul_percent
    skies = (table.foul_skies if foul else table.fair_skies).split(",")
    temperatures = table.temperatures.split(",")[: 2 if foul else 3]
    sky = skies[draw(seed, f"sky {climate}", day) % len(skies)]
    return Weather(sky, temperatures[warmth % len(temperatures)], foul)
