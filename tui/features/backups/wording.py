"""Listings and descriptions of checks and backups."""

from collections.abc import Sequence
from pathlib import Path

from rules.base.text import plural
from saves.backups.integrity import Checked


def checked_text(checked: Checked) -> str:
    return f"{plural(checked.entries, 'entry', 'entries')} in {plural(checked.files, 'file')}"


def check_lines(checked: Checked, conflicted: Sequence[Path]) -> list[str]:
    """Return the report of a check that found no damage."""
    lines = [f"The campaign is sound: {checked_text(checked)}."]
    if conflicted:
        lines.append(
            f"A syncing service left {conflicted[0]}. Its entries are all kept, so you can delete it."
        )
    return lines
