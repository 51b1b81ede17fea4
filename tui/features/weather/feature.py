"""Looking ahead at the weather, and setting it."""

from rules.play.settings import set_ruling
from rules.records.conditions import WeatherSetting
from rules.records.world import Region
from rules.state.turn import Turn
from rules.weather.climates import Weather
from rules.weather.days import setting_on
from rules.weather.settings import WEATHER_SETTINGS, WeatherRequest, amend_weather, forecast, set_weather
from rules.world.lifecycle import strike_out
from tui.features.weather.wording import forecast_listing
from tui.kit.dialogs import Chooser, offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.correcting import do_or_warn, toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.form_defaults import default_region
from tui.shell.pickers import day_field, pick
from tui.shell.state import UiState

_DAYS_SHOWN = 90


def weather_form(ui: UiState, day: int, region: int, old: WeatherSetting | None = None) -> None:
    """Open the form that sets a day's weather, or amends `old`."""

    def act(turn: Turn, v: Values) -> WeatherSetting:
        if old and not v.maybe("text"):
            return strike_out(turn, WEATHER_SETTINGS, old.id)
        request = v.changes(old).request(WeatherRequest)
        return amend_weather(turn, old.id, request) if old else set_weather(turn, request)

    if old:
        day, region = old.day, old.region
    until = ui.world.almanac.short(old.span[1]) if old and old.span[1] != day else ""
    hint = "Players read this." + (" Empty strikes it out." if old else "")
    fields = [
        Field("text", "Sky", old.text if old else "", hint=hint),
        checkbox(
            "foul", "Foul", "It counts for the foul-weather ruling.", bool(old and old.foul), extra=False
        ),
        day_field(ui, day, extra=True),
        day_field(ui, key="until", label="Until", value=until, blank="one day", extra=True),
        pick(ui, Region, region, blank="everywhere", extra=True),
    ]
    heading = "Amend the weather" if old else "Set the weather"
    ui.ask(Form(heading, fields, lambda v: do_or_warn(ui, lambda turn: act(turn, v)), about=[old]))


def offer_weather(ui: UiState, reason: str = "Weather is off.") -> None:
    """Offer to turn the weather on."""
    offer(
        ui,
        "Turn weather on?",
        [f"{reason} When on, each day has weather by its season and climate. It changes no roll."],
        ("Turn it on", "the climate is among the rulings", lambda: ui.do(set_ruling, "weather", "on")),
        ("Leave it off", "change nothing", lambda: None),
    )


def show_weather(ui: UiState) -> None:
    """List the coming days' weather where the cursor or the party is. Enter sets a day's."""

    def choose(row: tuple[int, Weather]) -> None:
        ui.require_today()
        old = setting_on(ui.world, row[0], place)
        weather_form(ui, row[0], place if isinstance(ui.subject, Region) else 0, old)

    if ui.world.rulings.weather != "on":
        ui.require_today()
        offer_weather(ui)
        return
    region = default_region(ui)
    place = region.id if region else 0
    days = forecast(ui.world.now, ui.chosen_day, _DAYS_SHOWN, place)
    heading = f"Weather in {region.name}" if region else "Weather"
    ui.open(Chooser(ui, heading, forecast_listing(ui.world, days), choose, "set it"))


FEATURE = Feature(
    actions=[
        Action(
            "weather",
            "Weather: look ahead, or set it",
            show_weather,
            read_only=True,
            on=(Region,),
            words="forecast rain snow storm climate",
            listed=lambda ui: ui.world.rulings.weather == "on",
        )
    ],
    kinds=[
        Kind(
            WeatherSetting,
            edit=lambda ui, old: weather_form(ui, old.day, old.region, old),
            retire=toggle_struck(WEATHER_SETTINGS),
        )
    ],
)
