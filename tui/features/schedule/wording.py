"""Descriptions of scheduled items."""

from rules.base.draws import chance_text
from rules.base.text import plural
from rules.calendar.repeats import repeat_text
from rules.records.schedule import Move
from rules.records.world import Reminder
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.scheduled import Due, move_text, next_due
from tui.text.lines import Line, Span, key_values, muted, title
from tui.text.phrases import day_text


def when_text(world: World, due: Due | None) -> Line:
    """Return an item's next day, and how far off it is."""
    if due is None:
        return muted("nothing more to come")
    if due.day <= world.now.day:
        return Span(f"{day_text(world, due.day)}: waiting", "warn")
    return f"{day_text(world, due.day)}, in {plural(due.day - world.day, 'day')}"


def item_lines(world: World, item: Reminder, move: Move) -> list[Line]:
    """Return the details of a scheduled item."""
    about = key_values(
        ("Next", muted("struck out") if item.retired else when_text(world, next_due(world, item))),
        ("Repeats", "" if item.repeat.kind == "once" else repeat_text(item.repeat)),
        ("Chance", chance_text(move.chance)),
        ("Lasts", "" if move.siege_days is None else plural(move.siege_days, "day")),
        ("Advance", "halts for you to confirm it" if item.stop else "records it, reports it and goes on"),
        ("Seen by", "every party, once it has happened" if move.public else "the GM alone"),
        ("Notes", move.notes),
    )
    return [title(f"Scheduled item {item.id}"), world.render(move_text(move)), "", *about]


def due_lines(world: World, due: Due, past: Past | None) -> list[Line]:
    heading, _, *rest = item_lines(world, due.item, due.move)
    return [heading, world.render(due.text), *rest]
