"""The UI's actions and pages for the timeline."""

from tui.features.timeline.page import TimelinePage
from tui.shell.actions import Action
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(
            "timeline",
            "Timeline: who is where, and when",
            lambda ui: ui.pages.show("Timeline"),
            read_only=True,
        )
    ],
    pages=[TimelinePage],
)
