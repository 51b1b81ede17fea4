"""Words for import and export."""

from saves.imports.tally import Tally
from tui.text.lines import Line, muted, title


def tally_text(tally: Tally) -> str:
    return f"{tally.added:,} added, {tally.updated:,} updated, {tally.unchanged:,} unchanged"


def tally_lines(tally: Tally) -> list[Line]:
    more = tally.added + tally.updated + tally.unchanged - len(tally.preview)
    return [
        title(tally_text(tally)),
        *map(muted, tally.readings[:3]),
        *tally.preview,
        *[muted(f"and {more:,} more")] * bool(more),
    ]
