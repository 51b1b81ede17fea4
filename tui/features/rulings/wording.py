"""Words for rulings."""

from rules.records.rulings import RULINGS, Ruling, Rulings
from rules.state.campaign import Campaign
from tui.text.lines import Line, Span, muted, title
from tui.text.listing import Listing


def _values(ruling: Ruling) -> str:
    values = ruling.values
    return f"{values[0]} to {values[-1]}" if isinstance(values, range) else " or ".join(values)


def ruling_listing(campaign: Campaign) -> Listing:
    return Listing(
        ("Ruling", "Value", "May be"),
        list(RULINGS.values()),
        lambda ruling: (ruling.name, Span(str(ruling.value(campaign.rulings)), "key"), _values(ruling)),
        "",
    )


def ruling_lines(campaign: Campaign, ruling: Ruling) -> list[Line]:
    usual = f"  (an empty world starts with {ruling.value(Rulings())})"
    return [[title(f"{ruling.name}: {ruling.value(campaign.rulings)}"), muted(usual)], ruling.reason]
