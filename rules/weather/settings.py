"""Setting the weather for a day or a span, and looking it up."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import escape_refs, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_name
from rules.records.conditions import WeatherSetting
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.weather.climates import Weather
from rules.weather.days import weather_on
from rules.world.conditions import days_text, with_span_and_region
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or

_OFF = "Weather is off on {}. To use it, set the ruling “weather” to on."


class WeatherRequest(NamedTuple):
    text: str | None = None
    foul: bool | None = None
    on: str | None = None
    until: str | None = None  # empty means the one day
    region: str | None = None  # empty means everywhere


def setting_text(setting: WeatherSetting) -> str:
    """Return a setting as journal text."""
    where = f"in {ref(Region, setting.region)}" if setting.region else "everywhere"
    return f"{escape_refs(setting.text)}{' (foul)' if setting.foul else ''} {where}, {days_text(setting)}"


def _announce(turn: Turn, setting: WeatherSetting, verb: str) -> None:
    text = f"Weather setting {setting.id} {verb.lower()}: {setting_text(setting)}"
    turn.say("world", text, on=min(setting.day, turn.campaign.day))


WEATHER_SETTINGS = Lifecycle(WeatherSetting, _announce)


def _apply_request(turn: Turn, old: WeatherSetting, request: WeatherRequest) -> WeatherSetting:
    one_day = replace(old, until=None) if old.until == old.day else old
    new = with_span_and_region(turn, one_day, request.on, request.until, request.region)
    if turn.world_on(new.day).rulings.weather != "on":
        raise Refusal(_OFF.format(turn.dated(new.day)))
    return replace(
        new,
        text=clean_name(given_or(request.text, old.text), "weather"),
        foul=given_or(request.foul, old.foul),
        until=given_or(new.until, new.day),
    )


def set_weather(turn: Turn, request: WeatherRequest) -> WeatherSetting:
    """Set the sky of some days. Where two settings overlap, the one that was entered last holds."""
    blank = WeatherSetting(id=turn.campaign.next_id(WeatherSetting), day=turn.today, text="")
    setting = turn.put(_apply_request(turn, blank, request))
    turn.say("world", f"Weather set: {setting_text(setting)}", on=min(setting.day, turn.campaign.day))
    return setting


def amend_weather(turn: Turn, number: int, request: WeatherRequest) -> WeatherSetting:
    return amend(turn, WEATHER_SETTINGS, number, lambda old: _apply_request(turn, old, request))


def forecast(world: World, first: int, days: int, region: int = 0) -> list[tuple[int, Weather]]:
    """Return the weather of those of some days on which it is on."""
    check_range(days, 1, limits.WEATHER_DAYS, "The days of weather")
    each_day = ((day, weather_on(world, day, region)) for day in range(first, first + days))
    if found := [(day, weather) for day, weather in each_day if weather]:
        return found
    raise Refusal(_OFF.format(world.almanac.dated(first)))
