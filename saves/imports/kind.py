"""What a kind of thing declares in order to be imported and exported."""

from collections.abc import Callable
from typing import NamedTuple

from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from saves.cells import Grid
from saves.imports.headers import Headers
from saves.imports.layout import SheetLayout
from saves.imports.report import ImportReport, ImportRequest, Progress


class ImportKind(NamedTuple):
    name: str  # as typed after `import` and `export`
    headers: Headers
    read: Callable[[Turn, list[SheetLayout], ImportRequest, ImportReport, Progress], None]
    write: Callable[[Campaign, Past], Grid]  # what it writes imports again unchanged
    check: Callable[[SheetLayout, ImportReport], SheetLayout]  # drops the guesses that do not fit
