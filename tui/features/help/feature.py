"""The actions for the help, the row menu and the last message. Their dialogs load when first opened."""

from tui.kit.dialogs import Reader
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.state import UiState


def _show_help(ui: UiState) -> None:
    from tui.features.help.screen import Help

    ui.open(Help(ui))


def _show_message(ui: UiState) -> None:
    ui.open(Reader(ui, "Message", ui.message or ui.last_message or ["There has been no message yet."]))


def _show_menu(ui: UiState) -> None:
    from tui.features.help.menu import Menu

    if ui.message_is_cut:
        _show_message(ui)
    else:
        ui.open(Menu(ui))


_GROUP = HelpSection.ANY_PAGE
FEATURE = Feature(
    actions=[
        Action(
            _GROUP,
            1,
            "menu",
            "Menu: what can be done to this row",
            _show_menu,
            key="m",
            label="menu",
            read_only=True,
        ),
        Action(
            _GROUP, 80, "message", "Show the last message", _show_message, label="message", read_only=True
        ),
        Action(
            _GROUP,
            85,
            "reopen",
            "Bring back the form that was cancelled",
            UiState.reopen,
            key="ctrl+z",
            read_only=True,
        ),
        Action(
            _GROUP, 95, "help", "Help", _show_help, key="?", label="help", read_only=True, words="keys manual"
        ),
    ]
)
