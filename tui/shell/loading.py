"""Loading the features: a few for the first frame, and the rest once it is on screen."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec

from tui.shell.actions import Action
from tui.shell.feature import KIND_BY_TYPE, Feature
from tui.shell.keymap import ADDITIONS, KEYS
from tui.shell.pages import Page
from tui.shell.row_actions import ROW_ACTIONS
from tui.shell.state import UiState

# The features whose keys Today shows. Leaving one out only costs time: asking for its action loads them all.
_FIRST = ("campaign", "today", "notes", "undo", "raids", "search", "dice", "calendar", "help", "find")


class Features:
    """`actions` and `pages` are filled in place, so their holders see the features that load later."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._complete = False
        self.actions: dict[str, Action[UiState]] = {}
        self.pages: list[Callable[[UiState], Page]] = []
        self._load([name for name in names if name in _FIRST])

    def load_all(self) -> None:
        if not self._complete:
            self._complete = True
            self._load(self._names)

    def _load(self, names: Sequence[str]) -> None:
        modules = [f"tui.features.{name}.feature" for name in names]
        features: list[Feature] = [import_module(module).FEATURE for module in modules if find_spec(module)]
        KIND_BY_TYPE.update({kind.of: kind for feature in features for kind in feature.kinds})
        self.pages[:] = [page for feature in features for page in feature.pages]
        actions = [*ROW_ACTIONS, *(action for feature in features for action in feature.actions)]
        actions.sort(key=lambda action: [*KEYS, *ADDITIONS].index(action.name))
        self.actions.clear()
        self.actions.update({action.name: action for action in actions})
