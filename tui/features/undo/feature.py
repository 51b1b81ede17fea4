"""The UI's actions for undo and redo."""

from tui.shell.actions import Action
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(
            "undo",
            "Undo: take back the last action",
            lambda ui: ui.report(ui.ledger.undo()),
            words="mistake revert oops",
        ),
        Action("redo", "Redo: put back what was undone", lambda ui: ui.report(ui.ledger.redo())),
    ]
)
