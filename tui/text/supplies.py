"""A supply in a few words, for Today and the party's page."""

from rules.supplies.levels import Level, level_text
from tui.text.lines import Span

_LOW_DAYS = 3


def level_span(level: Level) -> Span:
    """Return a supply in a few words, coloured as it runs low."""
    if level.days_left is None or level.days_left > _LOW_DAYS:
        return Span(level_text(level))
    return Span(level_text(level), "warn" if level.days_left else "bad")
