"""The weather of a day and a place, by that day's rulings and climate and by what the GM has set."""

from rules.base.links import without_links
from rules.calendar.almanac import Almanac
from rules.derived.edits import Edit
from rules.derived.registry import CALENDARS
from rules.records.conditions import WeatherSetting
from rules.records.world import CalendarInUse, Region
from rules.state.active_group import playing_group
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on
from rules.weather.climates import Weather, natural_weather, season_index
from rules.world.places import place_of


def setting_on(campaign: Campaign, day: int, region: int) -> WeatherSetting | None:
    """Return what the GM has set for a day and a place. Of several, it is the one that was entered last."""
    settings = (each for each in campaign.now.all(WeatherSetting) if each.holds(day, region))
    return max(settings, key=lambda each: each.id, default=None)


def _almanac_of(campaign: Campaign, day: int) -> Almanac:
    """Return the calendar that a day was played by, so that new seasons do not change past weather."""
    if day < campaign.now.day:
        for row in campaign.index().timeline(CALENDARS).rows:
            if day < row.day and isinstance(row.value, Edit) and isinstance(row.value.before, CalendarInUse):
                return Almanac(row.value.before.calendar, row.value.before.offset)
    return campaign.almanac


def weather_on(world: World, day: int, region: int = 0) -> Weather | None:
    """Return the weather in a region, or with none in the campaign's climate. None while weather is off."""
    then = world if day >= world.day else world_on(world, day)
    if then.rulings.weather != "on":
        return None
    climate = (then.require(Region, region).climate if region else "") or then.rulings.climate
    natural = natural_weather(world.seed, climate, season_index(_almanac_of(world, day), day), day)
    setting = setting_on(world, day, region)
    return natural._replace(sky=without_links(setting.text), foul=setting.foul) if setting else natural


def _varies_by_region(campaign: Campaign) -> bool:
    """Tell whether the weather of a region may ever differ from the campaign's, so that places matter."""
    if any(setting.region for setting in campaign.now.all(WeatherSetting)):
        return True
    return any(region.climate for region in campaign.all(Region))


def playing_group_weather(world: World) -> Weather | None:
    """Return the day's weather where the first of those who are playing is."""
    parties, region = playing_group(world).parties, 0
    if parties and world.rulings.weather == "on" and _varies_by_region(world):
        region = place_of(world, parties[0], world.day).region
    return weather_on(world, world.day, region)


def foul_days(world: World, first: int, last: int, region: int) -> int:
    """Return how many of these days were foul in a region."""
    days = (weather_on(world, day, region) for day in range(first, last + 1))
    return sum(1 for weather in days if weather and weather.foul)
