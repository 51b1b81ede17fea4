"""The palette's action."""

from tui.features.find.palette import Palette
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.state import UiState


def _open_palette(ui: UiState) -> None:

    ui.open(Palette(ui))


def _filter(ui: UiState) -> None:
    if not ui.page.search():
        _open_palette(ui)


FEATURE = Feature(
    actions=[
        Action(
            "palette", "Go to anything: a name, a page, an action or any text", _open_palette, read_only=True
        ),
        Action(
            "search", "Search: this list, or else everything", _filter, read_only=True, words="find filter"
        ),
    ]
)
