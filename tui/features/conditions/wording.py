"""The list of conditions, and a condition's details."""

from rules.records.conditions import Condition, Lasting
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.conditions import days_text, scope_text
from tui.text.lines import Line, key_values, muted, signed, title
from tui.text.listing import Listing


def days_cell(world: World, record: Lasting) -> Line:
    """Return the days on which a condition or a weather setting holds, muted once they are over."""
    if record.retired:
        return muted("struck out")
    text = world.render(days_text(record))
    return muted(text) if record.until is not None and record.until < world.day else text


def condition_listing(world: World) -> Listing:
    """Return the conditions, newest first, with the struck out last."""

    def cells(each: Condition) -> list[Line]:
        scope = world.render(scope_text(each))
        return [str(each.id), each.label, signed(each.value), scope, days_cell(world, each)]

    return Listing(
        (">No.", "Condition", ">Value", "To", "Days"),
        sorted(world.all(Condition), key=lambda each: (each.retired, -each.day, -each.id)),
        cells,
        "No conditions yet. One is a standing modifier to Saves, such as a blight or a house rule.",
        sort_keys={"Days": lambda each: each.day},
    )


def condition_lines(world: World, condition: Condition, past: Past | None) -> list[Line]:
    about = key_values(
        ("Value", signed(condition.value)),
        ("To", world.render(scope_text(condition))),
        ("Days", days_cell(world, condition)),
    )
    return [title(f"Condition {condition.id}: {condition.label}"), *about]
