"""The kind for a scheduled item that is due. Items are listed with the reminders."""

from rules.world.scheduled import Due
from tui.features.schedule.forms import decide
from tui.features.schedule.wording import due_lines
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    kinds=[
        Kind(
            Due,
            due_lines,
            open=decide,
            stands_for=lambda ui, due: due.item,
            heading="Scheduled",
            open_text="Confirm, postpone or skip",
        )
    ],
)
