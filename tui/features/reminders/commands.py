"""Commands for reminders."""

from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.state.campaign import World
from rules.world import reminders
from rules.world.reminders import ReminderRequest
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of
from tui.cli.options import arg, number, opt, switch
from tui.text.reminders import reminder_listing


def reminder_json(world: World, reminder: Reminder) -> Json:
    text = world.render(reminders.reminder_text(world, reminder))
    return fields_of(reminder, "id day public stop retired") | {
        "text": text,
        "repeat": repeat_text(reminder.repeat),
    }


reminder = CommandGroup("reminder", "Reminders that come up as the days pass.")

_REMINDER = (
    opt("--on", "DAY", "The first day. By default, today."),
    opt("--repeat", "RULE", "Such as weekly, “every 10 days”, “first Monday”, “last day” or “full moon”."),
    switch("public", "Whether every party hears of it on its day. By default none does."),
    switch("stop", "Whether an advance stops there."),
)


@reminder.subcommand('reminder add "Pay the troops" --repeat monthly --stop', arg("text"), *_REMINDER)
def add_reminder(session: Session, request: ReminderRequest) -> Answer:
    """Add a reminder."""
    return session.ledger.do(reminders.add_reminder, request)


@reminder.subcommand(
    "reminder edit 1 --on +3", number("reminder"), opt("--text", "TEXT", "The new text."), *_REMINDER
)
def edit_reminder(session: Session, reminder: int, request: ReminderRequest) -> Answer:
    """Change a reminder."""
    return session.ledger.do(reminders.edit_reminder, reminder, request)


add_lifecycle_commands(reminder, reminders.REMINDERS)


@reminder.subcommand("reminder dismiss 1", number("number", required=False))
def dismiss(session: Session, number: int | None) -> Reply:
    """Dismiss a reminder that has come up. With no ID, dismiss all of them."""
    done = session.ledger.do(reminders.dismiss_reminders, number)
    return reply(done, dismissed=done.value)


@reminder.subcommand("reminder list")
def list_reminders(session: Session) -> Reply:
    """List the reminders and the scheduled items, soonest first."""
    world = session.world()
    return list_reply(world, reminder_listing(world), reminder_json)
