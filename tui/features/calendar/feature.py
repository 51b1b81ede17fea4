"""The UI's actions and pages for the clock and the calendar."""

from tui.features.calendar.chooser import calendar_form
from tui.features.calendar.forms import advance_form, go_form, past_form
from tui.features.calendar.pages import MonthPage
from tui.shell.actions import Action
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action("advance", "Advance: pass some days", advance_form, words="time pass skip wait rest"),
        Action("go", "Go to a date: show it on the calendar", go_form, read_only=True, words="jump day"),
        Action(
            "past",
            "View the past: the world on an earlier day",
            past_form,
            read_only=True,
            words="history ago rewind",
        ),
        Action(
            "calendar",
            "Calendar: choose, import or edit one",
            calendar_form,
            words="months week seasons moons",
        ),
    ],
    pages=[MonthPage],
)
