"""The offer to repair a campaign that is damaged, rolled back, or at odds with its backups."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rules.base.refusal import Refusal
from saves.store.journal import Damaged, Diverged
from saves.store.ledger import Ledger
from tui.kit.dialogs import Option, Reader, offer
from tui.shell.state import UiState
from tui.text.lines import Line, Span

if TYPE_CHECKING:
    from saves.backups.report import RecoveryPreview


def offer_recovery(ui: UiState, folder: Path, damage: Damaged) -> None:
    """Show the damage and ask what to do."""
    name = damage.path.relative_to(folder) if damage.path.is_relative_to(folder) else damage.path
    intro: list[Line] = [
        Span(f"{name} {damage.fault}.", "bad"),
        f"Nothing has been changed in {folder}",
    ]
    repair = partial(recover_campaign, ui, folder)
    title = "The campaign is damaged"
    options: list[Option] = [
        ("Recover", "repair it from the automatic backups, keeping the damaged file", repair)
    ]
    if isinstance(damage, Diverged) and (outlook := _preview(folder)):
        title = "The journal and another copy disagree"
        options = [("Recover", "take the longest history; any other is kept", repair)]
        intro += ["", f"Longest: {outlook.longest.text}"]
        if outlook.journal:
            intro.append(f"This journal: {outlook.journal.text}")
            keep = partial(recover_campaign, ui, folder, keep_journal=True)
            options.append(("Keep this journal", "if you rolled back on purpose; the other is kept", keep))
        intro += [f"Another: {other.text}" for other in outlook.others]
    offer(
        ui,
        title,
        intro,
        *options,
        ("Open another", "leave this one as it is", lambda: ui.actions.run(ui, "open")),
        ("Quit", "", ui.host.leave),
    )


def _preview(folder: Path) -> "RecoveryPreview | None":
    from saves.backups.recovery import preview_recovery  # late, to keep it out of the first frame

    try:
        return preview_recovery(folder)
    except Refusal:  # the recovery itself will say why
        return None


def recover_campaign(ui: UiState, folder: Path, keep_journal: bool = False) -> None:
    """Repair a campaign and open it."""
    from saves.backups.recovery import recover

    is_open = ui.ready and ui.ledger.folder == folder
    if is_open:
        ui.ledger.journal.save_seen_entries()
    done = recover(folder, keep_journal)
    # A form that was refused for the damage still holds what the GM typed.
    waiting = list(ui.dialogs) if is_open else []
    ui.use(Ledger(folder))
    ui.dialogs += waiting
    lines = list(done.lines())
    ui.say(lines[0])
    if len(lines) > 1:
        ui.open(Reader(ui, "Recovered", lines))
