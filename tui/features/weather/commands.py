"""Commands for the weather."""

from rules.records.conditions import WeatherSetting
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.days import typed_day
from rules.weather.settings import WEATHER_SETTINGS, WeatherRequest, amend_weather, forecast, set_weather
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.options import AS_OF, arg, number, opt, switch
from tui.features.weather.wording import forecast_listing, setting_listing

weather = CommandGroup("weather", "The weather of any day, and setting it.")

_SETTING = (
    switch("foul", "Whether it counts as foul."),
    opt("--on", "DAY", "The first day. By default, today."),
    opt("--until", "DAY", "The last day. By default it is for one day."),
    opt("--region --in region", "REGION", "Limit it to this region."),
)


def _setting_json(world: World, each: WeatherSetting) -> Json:
    return fields_of(each, "id text foul day until retired") | names_of(world, each, region=Region)


@weather.subcommand(
    "weather show --days 7",
    opt("--on", "DAY", "The first day, past or to come. By default, today."),
    opt("--days", "N", "How many days.", default=1),
    opt("--region --in region", "REGION", "Use this region's climate instead of the campaign's."),
)
def show(session: Session, on: str | None, days: int, region: str | None) -> Reply:
    """Show the weather of a day or of several."""
    world = session.world()
    place = world.named(Region, region, retired=True).id if region else 0
    found = forecast(world, typed_day(world, on, "near"), days, place)
    return Reply(
        [{"day": day, **each._asdict()} for day, each in found], forecast_listing(world, found).lines()
    )


@weather.subcommand("weather set blizzard --foul --until +2", arg("text"), *_SETTING)
def set_days(session: Session, request: WeatherRequest) -> Answer:
    """Set the sky for a day or a span. No other day changes."""
    return session.ledger.do(set_weather, request)


@weather.subcommand(
    "weather edit 1 --no-foul", number("record"), opt("--text", "TEXT", "The new text."), *_SETTING
)
def edit(session: Session, record: int, request: WeatherRequest) -> Answer:
    """Correct weather that you have set."""
    return session.ledger.do(amend_weather, record, request)


add_lifecycle_commands(weather, WEATHER_SETTINGS)


@weather.subcommand("weather list", AS_OF)
def list_settings(session: Session, on: str | None) -> Reply:
    """List the weather that you have set, newest first."""
    world = session.world(on)
    return list_reply(world, setting_listing(world), _setting_json)
