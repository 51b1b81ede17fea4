"""The UI's actions for checks and backups."""

from saves.backups import archive
from saves.backups.verification import check_with_backups
from saves.locations import path_from
from saves.store.layout import conflicted_copies
from tui.features.backups.wording import check_lines, checked_text
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.output import REPLACE
from tui.shell.state import UiState


def backup_form(ui: UiState) -> None:
    """Open the form that writes the campaign to one file."""

    def submit(v: Values) -> None:
        file = path_from(v["file"])
        ui.say(
            f"Backed up to {file.absolute()}: "
            f"{checked_text(archive.backup(ui.ledger.folder, file, v.ticked('force')))}."
        )

    name = f"~/{ui.ledger.folder.resolve().name}-day-{ui.ledger.campaign.day}.zip"
    ui.ask(
        Form(
            "Back up",
            [Field("file", "To file", name, "path", hint="Keep it on another disk."), REPLACE],
            submit,
            "Back up",
        )
    )


def check(ui: UiState) -> None:
    folder = ui.ledger.folder
    ui.say(" ".join(check_lines(check_with_backups(folder), conflicted_copies(folder))))


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.FILES,
            30,
            "backup",
            "Backup: write the campaign to one file",
            backup_form,
            key="B",
            label="back up",
            read_only=True,
            words="save copy zip",
        ),
        Action(
            HelpSection.FILES,
            50,
            "check",
            "Check: look for damage in the saved campaign",
            check,
            read_only=True,
            words="verify",
        ),
    ]
)
