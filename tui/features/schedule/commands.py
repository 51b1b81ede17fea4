"""Commands for the schedule. Items are added by the commands for raids and populations."""

from typing import Any

import click

from rules.base.draws import chance_text
from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.schedule import due_items
from rules.schedule.items import ItemRequest, Timing, amend_item
from rules.state.campaign import World
from rules.world.reminders import REMINDERS, next_day_of, reminder_text, upcoming_reminders
from saves.store.ledger import Done
from tui.cli.base import Json, Reply, Session, arg, command, many, number, opt, reply, switch
from tui.cli.dated import add_lifecycle_commands
from tui.text.reminders import reminder_listing

schedule = click.Group("schedule", help="Raids, liftings, takes and arrivals that are yet to come.")

DAY_OR_LATER = opt("--on", "DAY", "An earlier day, or a later one to schedule it.")
TIMING = (
    opt("--repeat", "RULE", "For what is scheduled: such as weekly, “every 10 days” or “full moon”."),
    opt("--chance", "CHANCE", "The chance that it happens each time, such as 1/3 or 25%."),
    switch("auto", "Whether it happens without halting the advance. By default it waits for you."),
)
_OPTIONAL_ID = arg("number", type=int, required=False, metavar="[ID]")


def pop_timing(fields: dict[str, Any]) -> Timing:
    """Take the values of the TIMING options out of a command's parameters."""
    return Timing(fields.pop("repeat"), fields.pop("chance"), fields.pop("auto"))


def scheduled_reply(done: Done[Any], item: Reminder) -> Reply:
    return reply(done, scheduled=item.id, day=item.day)


def _item_json(world: World, item: Reminder) -> Json:
    day = next_day_of(world, item)
    return {
        "id": item.id,
        "day": day,
        "text": world.render(reminder_text(world, item)),
        "waiting": bool(item.move) and day is not None and day <= world.day,
        "kind": item.move.kind if item.move else "reminder",
        "repeat": repeat_text(item.repeat),
        "chance": (chance_text(item.move.chance) or None) if item.move else None,
        "auto": not item.stop,
    }


@command("schedule list", under=schedule)
def list_items(session: Session) -> Reply:
    """List what is waiting or still to come, reminders included, soonest first."""
    world = session.world()
    items = upcoming_reminders(world)
    listing = reminder_listing(world)._replace(items=items, empty="Nothing is scheduled.")
    return Reply([_item_json(world, item) for item in items], listing.lines())


@command("schedule confirm 1", _OPTIONAL_ID, under=schedule)
def confirm(session: Session, number: int | None) -> Reply:
    """Confirm that a waiting item happens. With no ID, confirm all of them."""
    done = session.ledger.do(due_items.confirm, number)
    return reply(done, confirmed=[due.item.id for due in done.value])


@command(
    "schedule postpone 1 --to +10",
    number("item"),
    opt("--to", "DAY", "A later day.", required=True),
    under=schedule,
)
def postpone(session: Session, item: int, to: str) -> Reply:
    """Move an item's next occurrence to a later day."""
    done = session.ledger.do(due_items.postpone, item, to)
    return reply(done, id=item, day=done.value.day)


@command("schedule skip 1", _OPTIONAL_ID, under=schedule)
def skip(session: Session, number: int | None) -> Reply:
    """Skip an item's next occurrence. With no ID, skip all that are waiting."""
    done = session.ledger.do(due_items.skip, number)
    return reply(done, skipped=[due.item.id for due in done.value])


@command(
    "schedule edit 1 --repeat yearly --auto",
    number("item"),
    opt("--on", "DAY", "A new first day."),
    *TIMING,
    many("--region --in regions", "REGION", "Where. Of several, one is drawn."),
    opt("--kind", "KIND", "For a raid: raided, pillaged or besieged."),
    opt("--notes", "TEXT", "For a raid: private text that players never see."),
    switch("public", "Whether every party hears of a raid."),
    opt("--count", "N", "For a take or an arrival: how many creatures."),
    under=schedule,
)
def edit(session: Session, item: int, **fields: Any) -> Reply:
    """Change an item's future occurrences."""
    timing = pop_timing(fields)
    return reply(session.ledger.do(amend_item, item, ItemRequest(timing=timing, **fields)))


add_lifecycle_commands(schedule, REMINDERS)
