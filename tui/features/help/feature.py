"""The actions for the help, the row menu and the last message."""

from tui.features.help.menu import Menu
from tui.features.help.screen import Help
from tui.kit.dialogs import Reader
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.state import UiState


def _show_message(ui: UiState) -> None:
    ui.open(Reader(ui, "Message", ui.message or ui.last_message or ["There has been no message yet."]))


def _show_menu(ui: UiState) -> None:

    if ui.message_is_cut:
        _show_message(ui)
    else:
        ui.open(Menu(ui))


FEATURE = Feature(
    actions=[
        Action("menu", "Menu: what can be done to this row", _show_menu, read_only=True),
        Action("message", "Show the last message", _show_message, read_only=True),
        Action("reopen", "Bring back the form that was cancelled", UiState.reopen, read_only=True),
        Action(
            "help",
            "Help, with the legend on the map",
            lambda ui: ui.open(Help(ui)),
            read_only=True,
            words="keys manual",
        ),
    ]
)
