"""Lists of the weather, and of what the GM has set."""

from rules.records.conditions import WeatherSetting
from rules.records.world import Region
from rules.state.campaign import World
from rules.weather.climates import Weather
from tui.features.conditions.wording import days_cell
from tui.text.lines import Line, Span
from tui.text.listing import Listing


def forecast_listing(world: World, days: list[tuple[int, Weather]]) -> Listing:
    def cells(row: tuple[int, Weather]) -> list[Line]:
        day, weather = row
        foul = Span("foul" if weather.foul else "", "bad")
        return [str(day), world.almanac.short(day), weather.sky, weather.temperature, foul]

    return Listing((">Day", "Date", "Sky", "Temperature", ""), days, cells, "")


def setting_listing(world: World) -> Listing:
    """Return the weather that the GM has set, newest first."""

    def cells(each: WeatherSetting) -> list[Line]:
        where = world.require(Region, each.region).name if each.region else "everywhere"
        return [str(each.id), each.text + (" (foul)" if each.foul else ""), where, days_cell(world, each)]

    settings = sorted(world.all(WeatherSetting), key=lambda each: (each.retired, -each.day, -each.id))
    return Listing((">No.", "Weather", "Where", "Days"), settings, cells, "You have set no weather.")
