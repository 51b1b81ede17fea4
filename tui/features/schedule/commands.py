"""Commands for the schedule. Items are added by the commands for raids and populations."""

from typing import Any

from rules.base.draws import chance_text
from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.schedule import due_items
from rules.schedule.items import ItemRequest, amend_item
from rules.state.campaign import World
from rules.world.reminders import REMINDERS, next_day_of, reminder_text, upcoming_reminders
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json
from tui.cli.options import many, number, opt, switch
from tui.text.reminders import reminder_listing

schedule = CommandGroup("schedule", "Raids, liftings, takes and arrivals that are yet to come.")

DAY_OR_LATER = opt("--on", "DAY", "An earlier day, or a later one to schedule it.")
TIMING = (
    opt("--repeat", "RULE", "For what is scheduled: such as weekly, “every 10 days” or “full moon”."),
    opt("--chance", "CHANCE", "The chance that it happens each time, such as 1/3 or 25%."),
    switch("auto", "Whether it happens without halting the advance. By default it waits for you."),
)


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


@schedule.subcommand("schedule list")
def list_items(session: Session) -> Reply:
    """List what is waiting or still to come, reminders included, soonest first."""
    world = session.world()
    items = upcoming_reminders(world)
    listing = reminder_listing(world)._replace(items=items, empty="Nothing is scheduled.")
    return list_reply(world, listing, _item_json)


@schedule.subcommand("schedule confirm 1", number("item", required=False))
def confirm(session: Session, item: int | None) -> Reply:
    """Confirm that a waiting item happens. With no ID, confirm all of them."""
    done = session.ledger.do(due_items.confirm, item)
    return reply(done, confirmed=[due.item.id for due in done.value])


@schedule.subcommand(
    "schedule postpone 1 --to +10", number("item"), opt("--to", "DAY", "A later day.", required=True)
)
def postpone(session: Session, item: int, to: str) -> Reply:
    """Move an item's next occurrence to a later day."""
    done = session.ledger.do(due_items.postpone, item, to)
    return reply(done, id=item, day=done.value.day)


@schedule.subcommand("schedule skip 1", number("item", required=False))
def skip(session: Session, item: int | None) -> Reply:
    """Skip an item's next occurrence. With no ID, skip all that are waiting."""
    done = session.ledger.do(due_items.skip, item)
    return reply(done, skipped=[due.item.id for due in done.value])


@schedule.subcommand(
    "schedule edit 1 --repeat yearly --auto",
    number("item"),
    opt("--on", "DAY", "A new first day."),
    *TIMING,
    many("--region --in regions", "REGION", "Where. Of several, one is drawn."),
    opt("--kind", "KIND", "For a raid: raided, pillaged or besieged."),
    opt("--notes", "TEXT", "For a raid: private text that players never see."),
    switch("public", "Whether every party hears of a raid."),
    opt("--count", "N", "For a take or an arrival: how many creatures."),
)
def edit(session: Session, item: int, request: ItemRequest) -> Answer:
    """Change an item's future occurrences."""
    return session.ledger.do(amend_item, item, request)


add_lifecycle_commands(schedule, REMINDERS)
