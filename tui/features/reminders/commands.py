"""Commands for reminders."""

from typing import Any

import click

from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.state.campaign import World
from rules.world import reminders
from rules.world.reminders import ReminderRequest
from tui.cli.base import Json, Reply, Session, arg, command, fields_of, number, opt, reply, switch
from tui.cli.dated import add_lifecycle_commands
from tui.text.reminders import reminder_listing


def reminder_json(world: World, reminder: Reminder) -> Json:
    text = world.render(reminders.reminder_text(world, reminder))
    return fields_of(reminder, "id day public stop retired") | {
        "text": text,
        "repeat": repeat_text(reminder.repeat),
    }


reminder = click.Group("reminder", help="Reminders that come up as the days pass.")

_REMINDER = (
    opt("--on", "DAY", "The first day. By default, today."),
    opt("--repeat", "RULE", "Such as weekly, “every 10 days”, “first Monday”, “last day” or “full moon”."),
    switch("public", "Whether every party hears of it on its day. By default none does."),
    switch("stop", "Whether an advance stops there."),
)


@command('reminder add "Pay the troops" --repeat monthly --stop', arg("text"), *_REMINDER, under=reminder)
def add_reminder(session: Session, **fields: Any) -> Reply:
    """Add a reminder."""
    done = session.ledger.do(reminders.add_reminder, ReminderRequest(**fields))
    return reply(done, id=done.value.id)


@command(
    "reminder edit 1 --on +3",
    number("reminder"),
    opt("--text", "TEXT", "The new text."),
    *_REMINDER,
    under=reminder,
)
def edit_reminder(session: Session, reminder: int, **fields: Any) -> Reply:
    """Change a reminder."""
    return reply(session.ledger.do(reminders.edit_reminder, reminder, ReminderRequest(**fields)))


add_lifecycle_commands(reminder, reminders.REMINDERS)


@command("reminder dismiss 1", arg("number", type=int, required=False, metavar="[ID]"), under=reminder)
def dismiss(session: Session, number: int | None) -> Reply:
    """Dismiss a reminder that has come up. With no ID, dismiss all of them."""
    done = session.ledger.do(reminders.dismiss_reminders, number)
    return reply(done, dismissed=done.value)


@command("reminder list", under=reminder)
def list_reminders(session: Session) -> Reply:
    """List the reminders and the scheduled items, soonest first."""
    world = session.world()
    listing = reminder_listing(world)
    return Reply([reminder_json(world, each) for each in listing.items], listing.lines())
