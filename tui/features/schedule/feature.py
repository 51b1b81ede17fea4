"""The actions on scheduled items. They are listed with the reminders."""

from rules.records.world import Reminder
from rules.world.scheduled import Due
from tui.features.schedule.forms import decide, decide_chosen
from tui.features.schedule.wording import due_lines
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.TIME,
            44,
            "decide-scheduled",
            "Confirm, postpone or skip: a scheduled raid, take or arrival",
            decide_chosen,
            on=(Reminder,),
            words="schedule delay",
        )
    ],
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
