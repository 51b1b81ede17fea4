"""Loading the features, which waits until the first frame is on screen."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec

from tui.shell.actions import Action
from tui.shell.feature import KIND_BY_TYPE, Feature
from tui.shell.keymap import ADDITIONS, KEYS
from tui.shell.pages import Page
from tui.shell.state import UiState


class Features:
    """`actions` and `pages` are filled in place, so their holders see what is loaded later."""

    def __init__(self, names: Sequence[str], *first_pages: Callable[[UiState], Page]) -> None:
        self._names = names
        self.actions: dict[str, Action[UiState]] = {}
        self.pages = list(first_pages)

    def load_all(self) -> None:
        if self.actions:
            return
        from tui.shell.row_actions import ROW_ACTIONS

        modules = [f"tui.features.{name}.feature" for name in self._names]
        features: list[Feature] = [import_module(module).FEATURE for module in modules if find_spec(module)]
        KIND_BY_TYPE.update({kind.of: kind for feature in features for kind in feature.kinds})
        self.pages[:] = [page for feature in features for page in feature.pages]
        actions = [*ROW_ACTIONS, *(action for feature in features for action in feature.actions)]
        actions.sort(key=lambda action: [*KEYS, *ADDITIONS].index(action.name))
        self.actions.update({action.name: action for action in actions})
