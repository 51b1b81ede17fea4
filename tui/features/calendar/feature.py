"""The UI's actions and pages for the clock and the calendar."""

from tui.features.calendar.forms import advance_form, go_form, past_form
from tui.features.calendar.pages import MonthPage
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.state import UiState


def _choose(ui: UiState) -> None:
    from tui.features.calendar.chooser import calendar_form  # late, as the first frame loads this file

    calendar_form(ui)


def _edit(ui: UiState) -> None:
    from tui.features.calendar.editor import edit_calendar_in_use

    edit_calendar_in_use(ui)


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.TIME,
            10,
            "advance",
            "Advance: pass some days",
            advance_form,
            key="a",
            label="advance",
            words="time pass skip wait rest",
        ),
        Action(
            HelpSection.TIME,
            20,
            "go",
            "Go to a date: show it on the calendar",
            go_form,
            key="g",
            label="go to date",
            read_only=True,
            words="jump day",
        ),
        Action(
            HelpSection.TIME,
            30,
            "past",
            "View the past: the world on an earlier day",
            past_form,
            key="v",
            label="view past",
            read_only=True,
            words="history ago rewind",
        ),
        Action(
            HelpSection.TIME,
            50,
            "calendar",
            "Calendar: choose or import one",
            _choose,
            key="C",
            label="calendar",
            words="months",
        ),
        Action(
            HelpSection.TIME,
            55,
            "edit-calendar",
            "Edit the calendar: months, week, seasons, moons",
            _edit,
            label="edit calendar",
        ),
    ],
    pages=[MonthPage],
)
