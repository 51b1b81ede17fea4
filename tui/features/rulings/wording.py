"""Listings and descriptions of rulings."""

from rules.records.rulings import RULINGS, Ruling, Rulings
from rules.records.travel import Journey
from rules.state.campaign import World
from rules.world.places import map_in_use
from tui.text.lines import Line, Span, muted, title
from tui.text.listing import Listing


def _values(ruling: Ruling) -> str:
    values = ruling.values
    if not isinstance(values, range):
        return " or ".join(values)
    return f"{ruling.zero}, or 1 to {values[-1]}" if ruling.zero else f"{values[0]} to {values[-1]}"


def ruling_listing(world: World) -> Listing:
    """Return the rulings, without those for travel or weather unless these are in use."""
    travels = map_in_use(world) or world.next_id(Journey) > 1
    shown = [ruling for ruling in RULINGS.values() if travels or not ruling.travel]
    return Listing(
        ("Ruling", "Value", "May be"),
        [ruling for ruling in shown if world.rulings.weather == "on" or not ruling.weather],
        lambda ruling: (ruling.title, Span(str(ruling.value(world.rulings)), "key"), _values(ruling)),
        "",
        keywords=lambda ruling: ruling.name,
    )


def ruling_lines(world: World, ruling: Ruling) -> list[Line]:
    usual = f"Commands call it {ruling.name}. An empty world starts with {ruling.value(Rulings())}."
    return [title(f"{ruling.title}: {ruling.value(world.rulings)}"), ruling.reason, muted(usual)]
