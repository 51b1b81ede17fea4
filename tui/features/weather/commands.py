"""Commands for the weather."""

from typing import Any

import click

from rules.records.conditions import WeatherSetting
from rules.records.world import Region
from rules.state.days import typed_day
from rules.weather.settings import WEATHER_SETTINGS, WeatherRequest, amend_weather, forecast, set_weather
from tui.cli.base import AS_OF, Json, Reply, Session, arg, command, fields_of, number, opt, reply, switch
from tui.cli.dated import add_lifecycle_commands
from tui.features.weather.wording import forecast_listing, setting_listing
from tui.text.phrases import record_name

weather = click.Group("weather", help="The weather of any day, and setting it.")

_SETTING = (
    switch("foul", "Whether it counts as foul."),
    opt("--on", "DAY", "The first day. By default, today."),
    opt("--until", "DAY", "The last day. By default it is for one day."),
    opt("--region --in region", "REGION", "Limit it to this region."),
)


@command(
    "weather show --days 7",
    opt("--on", "DAY", "The first day, past or to come. By default, today."),
    opt("--days", "N", "How many days.", default=1),
    opt("--region --in region", "REGION", "Use this region's climate instead of the campaign's."),
    under=weather,
)
def show(session: Session, on: str | None, days: int, region: str | None) -> Reply:
    """Show the weather of a day or of several."""
    world = session.world()
    place = world.named(Region, region, retired=True).id if region else 0
    found = forecast(world, typed_day(world, on, "near"), days, place)
    return Reply(
        [{"day": day, **each._asdict()} for day, each in found], forecast_listing(world, found).lines()
    )


@command("weather set blizzard --foul --until +2", arg("text"), *_SETTING, under=weather)
def set_days(session: Session, **fields: Any) -> Reply:
    """Set the sky for a day or a span. No other day changes."""
    done = session.ledger.do(set_weather, WeatherRequest(**fields))
    return reply(done, id=done.value.id)


@command(
    "weather edit 1 --no-foul",
    number("record"),
    opt("--text", "TEXT", "The new text."),
    *_SETTING,
    under=weather,
)
def edit(session: Session, record: int, **fields: Any) -> Reply:
    """Correct weather that you have set."""
    return reply(session.ledger.do(amend_weather, record, WeatherRequest(**fields)), id=record)


add_lifecycle_commands(weather, WEATHER_SETTINGS)


@command("weather list", AS_OF, under=weather)
def list_settings(session: Session, on: str | None) -> Reply:
    """List the weather that you have set, newest first."""
    world = session.world(on)

    def shape(each: WeatherSetting) -> Json:
        region = record_name(world, Region, each.region) or None
        return fields_of(each, "id text foul day until retired") | {"region": region}

    listing = setting_listing(world)
    return Reply(list(map(shape, listing.items)), listing.lines())
