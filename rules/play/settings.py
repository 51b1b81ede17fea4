"""Changing a campaign's name and its rulings."""

from msgspec.structs import replace

from rules.base.record import escape_refs
from rules.base.text import choose, clean_name
from rules.records.rulings import RULINGS, Rulings
from rules.records.world import Title
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.naming import warn_if_edited_later


def rename_campaign(turn: Turn, name: str) -> Title:
    """Give the campaign a new name."""
    title = Title(clean_name(name, "campaign's name"))
    if title != turn.campaign.get(Title):
        turn.say("world", f"The campaign is now called {escape_refs(title.name)}")
    return turn.put(title)


def set_ruling(turn: Turn, name: str, value: str, on: str | None = None) -> Rulings:
    """Change a ruling from a day on, and return the rulings of that day."""
    ruling = choose("ruling", name, RULINGS)
    turn.move_to(played_day(turn.world, on, "A ruling"))
    old = turn.world.rulings
    new = replace(old, **{ruling.field: ruling.parse(value)})
    if new != old:
        turn.say("ruling", f"Ruling {ruling.name} changed from {ruling.value(old)} to {ruling.value(new)}")
    warn_if_edited_later(turn, old, new)
    if ruling.weather and new.weather != "on":
        turn.warn("Weather is off, so this has no effect until the ruling “weather” is on.")
    return turn.put(new, was=old)
