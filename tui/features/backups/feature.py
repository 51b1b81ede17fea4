"""The UI's actions for checks and backups."""

from rules.base.refusal import Refusal
from saves.backups import archive
from saves.backups.verification import check_with_backups
from saves.locations import path_from
from saves.store.journal import Damaged
from saves.store.layout import conflicted_copies
from tui.features.backups.wording import check_lines, checked_text
from tui.features.campaign.recovery import offer_recovery, recover_campaign
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.output import REPLACE
from tui.shell.state import UiState


def backup_form(ui: UiState) -> None:
    """Open the form that writes the campaign to one file."""

    def submit(v: Values) -> None:
        file = path_from(v["file"])
        ui.say(
            f"Backed up to {file.absolute()}: "
            f"{checked_text(archive.backup(ui.ledger.folder, file, v.checked('force')))}."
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
    """Look for damage, and offer to repair any that is known or found."""
    folder = ui.ledger.folder
    if ui.damage:
        offer_recovery(ui, folder, ui.damage)
        return
    try:
        ui.say(" ".join(check_lines(check_with_backups(folder), conflicted_copies(folder))))
    except Damaged as damage:
        offer_recovery(ui, folder, damage)
    except Refusal as refusal:
        repair = "Recover", "repair it now", lambda: recover_campaign(ui, folder)
        offer(ui, "The check found damage", [str(refusal)], repair, ("Leave it", "", lambda: None))


FEATURE = Feature(
    actions=[
        Action(
            "backup",
            "Backup: write the campaign to one file",
            backup_form,
            read_only=True,
            words="save copy zip",
        ),
        Action(
            "check",
            "Check the saved campaign, and recover it if it is damaged",
            check,
            read_only=True,
            words="verify repair",
        ),
    ]
)
