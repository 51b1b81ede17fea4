"""Words for checks and backups."""

from rules.base.text import plural
from saves.backups.audit import Checked


def checked_text(checked: Checked) -> str:
    return f"{plural(checked.entries, 'entry', 'entries')} in {plural(checked.files, 'file')}"
