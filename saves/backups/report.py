"""What a recovery did, and how the GM is told."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from saves.backups.plan import HistorySummary

LISTED = 6  # files


class RecoveryPreview(NamedTuple):
    """The histories that a recovery would choose among."""

    longest: HistorySummary
    journal: HistorySummary | None  # where that is not the longest
    others: list[HistorySummary]


class KeptHistory(NamedTuple):
    """A history in a file that `restore` opens."""

    path: Path
    ending: HistorySummary

    @property
    def command(self) -> str:
        return f"gamewarden restore {shlex.quote(str(self.path))} NEW-FOLDER"


class Recovered(NamedTuple):
    ending: HistorySummary
    repaired: list[str]
    whole: bool  # nothing is known to be lost
    kept: Path | None  # the folder of what was replaced
    rivals: list[KeptHistory]
    as_it_stood: KeptHistory | None  # for a GM who had rolled back on purpose
    stranded: list[int]

    @property
    def entries(self) -> int:
        return self.ending.entries

    @property
    def text(self) -> str:
        return " ".join(self.lines())

    def lines(self) -> Iterator[str]:
        """Yield the report for the GM."""
        if not (self.repaired or self.rivals):
            yield "The campaign is sound. There was nothing to recover."
            return
        if self.repaired:
            more = f" and {len(self.repaired) - LISTED} more" if self.repaired[LISTED:] else ""
            yield f"Repaired {', '.join(self.repaired[:LISTED])}{more}."
        yield f"The campaign now holds {self.ending.text}."
        if self.stranded:
            yield (
                f"Entries {self.stranded[0]:,} to {self.stranded[-1]:,} join no sound history, and are set "
                "aside. If git or a syncing service has the missing files, put them back and recover again."
            )
        elif not self.whole:
            yield "No copy shows whether more came after, so check the journal's last lines."
        for rival in self.rivals:
            yield f"Another history is kept: {rival.ending.text}."
            yield f"To open it as a campaign of its own: {rival.command}"
        if self.as_it_stood:
            yield f"Before, it held {self.as_it_stood.ending.text}."
            yield f"If you had rolled back on purpose, keep that one with: {self.as_it_stood.command}"
        if self.kept:
            yield f"Whatever was replaced is in {self.kept}."
