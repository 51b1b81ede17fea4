"""What the UI has for undo and redo."""

from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(HelpSection.JOURNAL, 40, "undo", "u", "undo", "Undo", lambda ui: ui.report(ui.ledger.undo())),
        Action(HelpSection.JOURNAL, 50, "redo", "U", "redo", "Redo", lambda ui: ui.report(ui.ledger.redo())),
    ]
)
