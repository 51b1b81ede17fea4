"""The one list of reminders and scheduled items."""

from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.state.campaign import World
from rules.story.links import Links
from rules.world.reminders import listed_reminders, next_day_of, reminder_text
from tui.text.lines import Line, Span, muted
from tui.text.listing import Listing


def next_text(world: World, reminder: Reminder) -> Line:
    """Return the date on which a reminder next falls, or its state if it has none."""
    if reminder.retired:
        return muted("struck out")
    day = next_day_of(world, reminder)
    if day is None:
        return muted("past")
    return Span("waiting", "warn") if reminder.move and day <= world.day else world.almanac.short(day)


def _handling(reminder: Reminder) -> str:
    if reminder.move:
        return "GM, to confirm" if reminder.stop else "GM, automatic"
    return f"{'public' if reminder.public else 'GM'}{', halts' if reminder.stop else ''}"


def reminder_listing(world: World) -> Listing:
    """Return the reminders and scheduled items, soonest first."""

    links = Links(world)

    def soon(reminder: Reminder) -> tuple[bool, bool, int]:
        day = next_day_of(world, reminder)
        return reminder.retired, day is None, -reminder.day if day is None else day

    def cells(each: Reminder) -> list[Line]:
        text = links.as_read(world.render(reminder_text(world, each)), each)
        return [str(each.id), next_text(world, each), repeat_text(each.repeat), _handling(each), text]

    return Listing(
        (">No.", "Next", "Repeats", "For", "What"),
        sorted(listed_reminders(world), key=soon),
        cells,
        "No reminders yet. A raid, kill or arrival with a later date is scheduled here too.",
        sort_keys={"Next": soon},
    )
