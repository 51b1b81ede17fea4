"""The list of conditions, and a condition's details."""

from rules.records.conditions import Condition, Lasting
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.conditions import days_text, scope_text
from tui.text.lines import Line, facts, muted, signed, title
from tui.text.listing import Listing


def days_cell(campaign: Campaign, record: Lasting) -> Line:
    """Return the days on which a condition or a weather setting holds, muted once they are over."""
    if record.retired:
        return muted("struck out")
    text = campaign.render(days_text(record))
    return muted(text) if record.until is not None and record.until < campaign.day else text


def condition_listing(campaign: Campaign) -> Listing:
    def cells(each: Condition) -> list[Line]:
        scope = campaign.render(scope_text(each))
        return [str(each.id), each.label, signed(each.value), scope, days_cell(campaign, each)]

    return Listing(
        (">No.", "Condition", ">Value", "To", "Days"),
        sorted(campaign.all(Condition), key=lambda each: (each.retired, -each.day, -each.id)),
        cells,
        "No conditions yet. One is a standing modifier to Saves, such as a blight or a house rule.",
        sort_keys={"Days": lambda each: each.day},
    )


def condition_lines(campaign: Campaign, condition: Condition, past: Past | None) -> list[Line]:
    about = facts(
        ("Value", signed(condition.value)),
        ("To", campaign.render(scope_text(condition))),
        ("Days", days_cell(campaign, condition)),
    )
    return [title(f"Condition {condition.id}: {condition.label}"), *about]
