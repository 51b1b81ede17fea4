"""Actions and their keys. They feed the footer, the palette and the help."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol, TypeVar

from rules.base.refusal import Refusal
from rules.base.text import unknown
from saves.locations import keys_file, own_keys
from tui.kit.dialogs import Hints

_ALSO = {"ctrl+p": "palette", "ctrl+c": "quit"}
_RESERVED = {*"12345678jk[]", "tab", "shift+tab", "ctrl+q"}
_RESERVED |= {"up", "down", "left", "right", "home", "end", "pageup", "pagedown"}


class Group(StrEnum):
    """The headings of the help, in order."""

    SEARCH = "The search"
    CHASE = "The chase"
    TIME = "Time"
    WORLD = "The world"
    MAP = "The map"
    JOURNAL = "The journal"
    ANY_PAGE = "On any page"
    FILES = "Files and settings"


class _Ui(Protocol):
    def require_today(self) -> None: ...


U = TypeVar("U", bound=_Ui)  # always UiState, which holds the actions and so cannot be imported here


class Action(NamedTuple, Generic[U]):
    group: Group
    rank: int  # its place in the group
    name: str  # as in keys.toml
    key: str
    label: str  # in the footer
    text: str  # in the palette and the help
    run: Callable[[U], object]
    looks: bool = False  # it changes nothing, so it works while the past is on view


def in_order(actions: Iterable[Action[U]]) -> dict[str, Action[U]]:
    ranked = sorted(actions, key=lambda action: (list(Group).index(action.group), action.rank))
    return {action.name: action for action in ranked}


class Actions(Generic[U]):
    def __init__(self, actions: dict[str, Action[U]]) -> None:
        self.all = actions
        self._keys = {name: action.key for name, action in actions.items()}

    def use_own_keys(self) -> None:
        """A key that the GM gives to one action is taken from the action that had it."""
        own = own_keys()
        for name, key in own.items():
            if name not in self.all:
                raise Refusal(
                    f"{keys_file()} is not used. {unknown('action', name, self.all, 'The help lists them.')}"
                )
            if key in _RESERVED or (key and list(own.values()).count(key) > 1):
                raise Refusal(f"{keys_file()} is not used: “{key}” is taken. Choose another key for {name}.")
        self._keys = {name: "" if key in own.values() else key for name, key in self._keys.items()} | own

    def key(self, name: str) -> str:
        return self._keys[name] or f"{self._keys['palette']}{name}"

    def hints(self, names: Sequence[str]) -> Hints:
        keys = ((self._keys[name].replace("escape", "esc"), name) for name in names)
        return [(key, self.all[name].label or name) for key, name in keys if key]

    def run(self, ui: U, name: str) -> None:
        if not self.all[name].looks:
            ui.require_today()
        self.all[name].run(ui)

    def press(self, ui: U, key: str) -> None:
        pressed = "space" if key == " " else key
        if name := next((name for name, own in self._keys.items() if own == pressed), _ALSO.get(key)):
            self.run(ui, name)
