"""Listings and descriptions of reminders."""

from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.state.campaign import World
from tui.features.schedule.wording import item_lines
from tui.text.lines import Line, key_values, title
from tui.text.reminders import next_text


def reminder_lines(world: World, reminder: Reminder) -> list[Line]:
    """Return the details of a reminder or a scheduled item."""
    if reminder.move:
        return item_lines(world, reminder, reminder.move)
    about = key_values(
        ("First", world.almanac.short(reminder.day)),
        ("Next", next_text(world, reminder)),
        ("Repeats", repeat_text(reminder.repeat)),
        ("Seen by", "every party too, once it has fallen" if reminder.public else "the GM alone"),
        ("Advance", "stops here" if reminder.stop else "reports it and goes on"),
    )
    return [title(f"Reminder {reminder.id}"), reminder.text, "", *about]
