"""The report of a vault export."""

from rules.base.text import first_few, plural
from saves.vault_export import VaultReport
from tui.text.lines import Line


def vault_lines(report: VaultReport) -> list[Line]:
    """Return what an export wrote, removed and left alone."""
    counts = f"{plural(len(report.written), 'note')} written, {len(report.unchanged):,} unchanged"
    if report.removed:
        counts += f", {len(report.removed):,} out of date and removed"
    lines: list[Line] = [f"Vault in {report.folder.absolute()}: {counts}."]
    if report.kept:
        lines.append(
            f"Left alone, as you changed them: {first_few(report.kept)}. Delete one to export it again."
        )
    return lines
