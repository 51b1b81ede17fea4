"""The UI's actions for undo and redo."""

from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.JOURNAL,
            40,
            "undo",
            "Undo: take back the last action",
            lambda ui: ui.report(ui.ledger.undo()),
            key="u",
            label="undo",
            words="mistake revert oops",
        ),
        Action(
            HelpSection.JOURNAL,
            50,
            "redo",
            "Redo: put back what was undone",
            lambda ui: ui.report(ui.ledger.redo()),
            key="U",
            label="redo",
        ),
    ]
)
