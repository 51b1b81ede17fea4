"""The fields that schedule something, and the dialogs for an item that is scheduled."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules.base.draws import chance_text, parse_chance
from rules.base.refusal import Refusal
from rules.calendar.repeats import parse_repeat, repeat_text
from rules.records.schedule import Move, RaidKind
from rules.records.world import Region, Reminder
from rules.schedule import due_items
from rules.schedule.items import ItemRequest, Timing, amend_item
from rules.state.days import typed_day
from rules.world.scheduled import Due, next_due, waiting_items
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.pickers import count_field, day_field, pick_many
from tui.shell.state import UiState
from tui.text.lines import Line, Span, title
from tui.text.phrases import day_text

DAY_OR_LATER = "A day, a date, or 2w ago. A later one, such as +40, schedules it."


def repeat_field(ui: UiState, old: Reminder | None) -> Field:
    """Return a field for how a reminder or a scheduled item repeats."""
    almanac = ui.world.almanac
    moons = [f"{phase} {moon.name}" for moon in almanac.calendar.moons for phase in ("full", "new")]
    first_weekday = f"first {almanac.calendar.weekdays[0]}"
    return Field(
        "repeat",
        "Repeats",
        repeat_text(old.repeat) if old and old.repeat.kind != "once" else "",
        "open",
        ["every 10 days", "weekly", "monthly", "yearly", first_weekday, "last day of the month", *moons],
        "Pick one, or type your own, as in every 3 days, or last and a weekday.",
        "once",
        check=partial(parse_repeat, almanac),
    )


def chance_field(old: Reminder | None, extra: bool = True) -> Field:
    """Return a field for the chance that a scheduled item happens each time."""
    typed = chance_text(old.move.chance) if old and old.move else ""
    hint = "Each time, such as 1/3 or 25%."
    return Field("chance", "Chance", typed, blank="certain", hint=hint, check=parse_chance, extra=extra)


def has_date(values: Values) -> bool:
    return bool(values.maybe("on"))


def timing_fields(ui: UiState, old: Reminder | None = None) -> list[Field]:
    """Return the fields for how an item recurs. A form that records has them once it is dated."""
    hint = "On its day it happens and is reported, without halting the advance."
    auto = checkbox("auto", "Automatic", hint, bool(old and not old.stop), extra=False)
    fields = [repeat_field(ui, old), chance_field(old, extra=False), auto]
    return fields if old else [replace(field, extra=True, shown=has_date) for field in fields]


def typed_timing(values: Values, old: object = None) -> Timing:
    return values.changes(old).request(Timing)


def days_ahead(ui: UiState, values: Values) -> int:
    """Return how many days after the world's the typed date is, or 0 if it is not a later one."""
    try:
        day = typed_day(ui.world, values["on"], "future" if typed_timing(values).given else "past")
    except Refusal:
        return 0
    return max(day - ui.world.now.day, 0)


def schedule_button(ui: UiState, usual: str) -> Callable[[Values], str]:
    """Return a button that says Schedule, and how far off, once a later date is typed."""
    return lambda values: f"Schedule, in {days:,}d" if (days := days_ahead(ui, values)) else usual


def item_form(ui: UiState, old: Reminder, move: Move) -> None:
    """Open the form that changes what is still to come of an item."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(ItemRequest, timing=typed_timing(v, old))
        ui.do(amend_item, old.id, request)

    fields = [
        day_field(ui, old.day, label="First day", hint="A later day, such as +40."),
        *timing_fields(ui, old),
        pick_many(ui, Region, "regions", "Regions", move.regions, hint="Of several, one is drawn each time."),
    ]
    if move.creature:
        fields.append(count_field(move.count, least=1))
    if move.kind == "raid":
        fields += [
            Field("kind", "Kind", move.raid_kind, "pick", [kind.value for kind in RaidKind]),
            checkbox("public", "Public", "Once it has happened.", move.public),
            Field("notes", "Notes", move.notes, blank="none", hint="For you alone.", extra=True),
        ]
    ui.ask(Form("Edit a scheduled item", fields, submit, about=[old]))


def _postpone_form(ui: UiState, due: Due) -> None:
    def submit(v: Values) -> None:
        ui.do(due_items.postpone, due.item.id, v["to"])
        offer_waiting(ui)

    def preview(v: Values) -> list[Line]:
        day = ui.ledger.preview(due_items.postpone, due.item.id, v["to"]).value.day
        return [title(f"To {day_text(ui.world, day)}")]

    field = Field(
        "to", "To", f"+{due.day - ui.world.now.day + 10}", hint="Days from today, such as +10, or a date."
    )
    ui.ask(Form("Postpone", [field], submit, "Postpone", [ui.world.render(due.text)], preview))


def decide(ui: UiState, due: Due) -> None:
    """Ask whether the next time of an item is confirmed, postponed or skipped."""

    def then(action: Callable[..., object]) -> None:
        ui.do(action, due.item.id)
        offer_waiting(ui)

    ui.require_today()
    due = next_due(ui.world.now, due.item) or due
    choices = [
        ("Postpone", "it comes up again on a later day", lambda: _postpone_form(ui, due)),
        ("Skip", "it does not happen this time", lambda: then(due_items.skip)),
    ]
    intro: list[Line] = [title(ui.world.render(due.text)), day_text(ui.world, due.day)]
    if due.day <= ui.world.now.day:
        if why := ui.ledger.preview(due_items.obstacle, due).value:
            intro.append(Span(f"It cannot happen: {ui.world.render(why)}.", "warn"))
        else:
            choices.insert(
                0, ("Confirm", "it happens, as an ordinary fact of its day", lambda: then(due_items.confirm))
            )
    offer(ui, "Scheduled", [*intro, *filter(None, [due.move.notes])], *choices, about=[due.item])


def offer_waiting(ui: UiState) -> bool:
    """Ask about the first item that waits, unless those playing are behind. Tell whether there was one."""
    waiting = waiting_items(ui.world)
    if waiting:
        decide(ui, waiting[0])
    return bool(waiting)


def decide_next(ui: UiState, item: Reminder) -> None:
    """Ask about the next time that an item falls."""
    if due := next_due(ui.world, item):
        decide(ui, due)
