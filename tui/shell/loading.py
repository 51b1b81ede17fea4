"""Loading the features: a few for the first frame, and the rest once it is on screen."""

from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.util import find_spec

from tui.shell.actions import Action, in_order
from tui.shell.feature import Feature
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.shell.subjects import Subjects

# Those whose keys Today names. One that is missing here costs only time: asking for it loads them all.
_FIRST = ("campaign", "today", "journal", "notes", "undo", "raids", "search", "dice", "calendar", "help")


class Features:
    """`actions`, `pages` and `subjects` are filled in place, so those who hold them see the rest arrive."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._complete = False
        self.actions: dict[str, Action[UiState]] = {}
        self.pages: list[Callable[[UiState], Page]] = []
        self.subjects = Subjects(self.load_all)
        self._load([name for name in names if name in _FIRST])

    def load_all(self) -> None:
        if not self._complete:
            self._complete = True
            self._load(self._names)

    def _load(self, names: Sequence[str]) -> None:
        modules = [f"tui.features.{name}.feature" for name in names]
        features: list[Feature] = [import_module(module).FEATURE for module in modules if find_spec(module)]
        self.subjects.learn(kind for feature in features for kind in feature.kinds)
        self.pages[:] = [page for feature in features for page in feature.pages]
        actions = [*self.subjects.actions(), *(action for feature in features for action in feature.actions)]
        self.actions.clear()
        self.actions.update(in_order(actions))
