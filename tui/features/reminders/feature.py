"""The UI's actions and pages for reminders."""

from rules.calendar.repeats import repeat_text
from rules.records.unfinished import PassedReminder
from rules.records.world import Reminder
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world import reminders
from rules.world.reminders import ReminderRequest
from rules.world.scheduled import next_of_each
from tui.features.schedule.forms import decide_next, item_form, repeat_field
from tui.features.schedule.wording import item_lines
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.pickers import day_field
from tui.shell.state import UiState
from tui.text.lines import Line, key_values, title
from tui.text.listing import Listing
from tui.text.reminders import next_text, reminder_listing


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


def reminder_form(ui: UiState, old: Reminder | None = None) -> None:
    """Open the form that adds a reminder, or edits `old`. A scheduled item opens its own form."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(ReminderRequest)
        if old:
            ui.do(reminders.edit_reminder, old.id, request)
        else:
            ui.do(reminders.add_reminder, request)

    if old and old.move:
        item_form(ui, old, old.move)
        return
    fields = [
        Field("text", "Reminder", old.text if old else ""),
        day_field(ui, old.day if old else max(ui.chosen_day, ui.world.day)),
        repeat_field(ui, old),
        checkbox(
            "stop",
            "Stop the clock",
            "Advancing the days stops when it reaches this one.",
            bool(old and old.stop),
            extra=False,
        ),
        checkbox(
            "public", "Public", "Every party hears of it on its day.", bool(old and old.public), extra=False
        ),
    ]
    ui.ask(Form("Edit reminder" if old else "Add a reminder", fields, submit, about=[old]))


def _dismiss(ui: UiState, passed: PassedReminder) -> None:
    ui.do(reminders.dismiss_reminders, passed.reminder)


def _passed_lines(world: World, passed: PassedReminder, past: Past | None) -> list[Line]:
    return reminder_lines(world, world.require(Reminder, passed.reminder))


class RemindersPage(ListPage):
    name = "Reminders"
    section = Section.CALENDAR
    add_action = "reminder"
    words = "schedule scheduled future plans confirm postpone skip delay"
    hints = "add edit retire search undo"

    def listing(self, world: World) -> Listing:
        return reminder_listing(world)


FEATURE = Feature(
    actions=[
        Action(
            "reminder",
            "Add reminder: once or repeating",
            reminder_form,
            words="new create remind schedule alarm deadline",
        ),
    ],
    pages=[RemindersPage],
    kinds=[
        Kind(
            Reminder,
            lambda world, reminder, _: reminder_lines(world, reminder),
            reminder_form,
            toggle_struck(reminders.REMINDERS),
            open=decide_next,
            waiting=lambda world: [due.item for due in next_of_each(world)],
            open_text="Confirm, postpone or skip",
        ),
        Kind(
            PassedReminder,
            _passed_lines,
            retire=_dismiss,
            open=_dismiss,
            waiting=reminders.waiting_reminders,
            heading="Reminder",
            open_text="Dismiss",
            retire_text="Dismiss",
        ),
    ],
)
