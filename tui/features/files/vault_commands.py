"""The command that exports a vault."""

from saves.vault_export import export_vault
from tui.cli.base import Reply, Session, command
from tui.cli.options import arg, opt
from tui.cli.progress import progress_bar
from tui.features.files.vault_wording import vault_lines


@command(
    "export vault notes",
    arg("folder"),
    opt("--party", "PARTY", "The edition for its players, with no secrets."),
)
def export_vault_folder(session: Session, folder: str, party: str | None) -> Reply:
    """Write linked Markdown notes for Obsidian. Files that you have changed there are left alone."""
    with progress_bar("Exporting") as progress:
        report = export_vault(session.world(), session.ledger.past, folder, party, progress)
    data = report._asdict() | {"folder": str(report.folder.resolve())}
    return Reply(data, vault_lines(report), saved=True)
