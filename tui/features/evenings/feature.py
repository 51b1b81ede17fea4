"""What the UI has for evenings of play, and for parties that are behind."""

from tui.features.evenings.forms import catch_up, change_tables, evening_form, show_previously
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.GROUPS,
            30,
            "catch-up",
            "A",
            "catch up",
            "Catch up: bring parties to the world's day",
            catch_up,
        ),
        Action(
            HelpSection.JOURNAL,
            20,
            "evening",
            "b",
            "evening",
            "Begin an evening: mark the start of a session",
            evening_form,
            words="session new start game night",
        ),
        Action(
            HelpSection.GROUPS,
            10,
            "table",
            "t",
            "table",
            "Change tables: an evening for another group",
            change_tables,
            words="session switch",
        ),
        Action(
            HelpSection.GROUPS,
            20,
            "previously",
            "",
            "",
            "Previously: where this table left off",
            show_previously,
            words="last session",
        ),
    ]
)
