"""Actions and their keys. The footer, the row menu, the palette and the help are made from them."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from rules.base.refusal import Missing, Refusal
from rules.base.text import unknown_name
from saves.locations import custom_keys, keys_file
from tui.kit.dialogs import Hints
from tui.shell.keymap import ADDITIONS, FORMER_NAMES, KEYS, LABELS

_SECOND_KEYS = {"ctrl+p": "palette", "ctrl+c": "quit"}
_RESERVED = {*"12345678jk[]", "tab", "shift+tab", "ctrl+q"}
_RESERVED |= {"up", "down", "left", "right", "home", "end", "pageup", "pagedown"}


class _Ui(Protocol):
    def require_today(self) -> None: ...
    def add_first(self, missing: Missing, then: Callable[[], object]) -> None: ...


U = TypeVar("U", bound=_Ui)  # always UiState, which holds the actions and so cannot be imported here


class Action(NamedTuple, Generic[U]):
    """Something that the GM can do, by a key or from the palette."""

    name: str  # as in keymap.py and keys.toml
    text: str  # in the palette, the menu and the help: "Title" or "Title: what it does"
    run: Callable[[U], object]
    read_only: bool = False  # it changes nothing, so it works while the past is on view
    on: tuple[type, ...] = ()  # the types of row whose menu lists it
    words: str = ""  # other words that find it in the palette
    listed: Callable[[U], object] | None = None  # if given, menus and the footer list it only while true


class Actions(Generic[U]):
    def __init__(self, actions: dict[str, Action[U]], load_all: Callable[[], object] = lambda: None) -> None:
        """`load_all` adds to `actions` those that are not there yet."""
        self._loaded = actions
        self._load_all = load_all
        self._own: dict[str, str] = {}  # the keys of keys.toml, by name
        self.latest = ""  # the name of the last action to have begun

    @property
    def all(self) -> dict[str, Action[U]]:
        self._load_all()
        return self._loaded

    def _key(self, name: str) -> str:
        usual = KEYS.get(name, "")
        return self._own.get(name, "" if usual in self._own.values() else usual)

    def use_own_keys(self) -> None:
        """Read keys.toml. A key that it gives to one action is taken from the action that had it."""
        own = custom_keys()
        for name, key in own.items():
            if name not in (*KEYS, *ADDITIONS, *FORMER_NAMES):
                raise Refusal(
                    f"{keys_file()} is not used. {unknown_name('action', name, KEYS, 'The help lists them.')}"
                )
            if key in _RESERVED or (key and list(own.values()).count(key) > 1):
                raise Refusal(f"{keys_file()} is not used: “{key}” is taken. Choose another key for {name}.")
        self._own = own

    def applying_to(self, subject: object) -> list[Action[U]]:
        """Return the actions that the subject's row menu lists."""
        return [action for action in self.all.values() if isinstance(subject, action.on)]

    def is_listed(self, ui: U, name: str) -> bool:
        """Tell whether an action is of use here. The palette, the help and its key have it regardless."""
        action = self._loaded.get(name)
        return action is None or action.listed is None or bool(action.listed(ui))

    def bound_key(self, name: str) -> str:
        """Return an action's key as the screen names it, or "" if it has none."""
        return self._key(name).replace("escape", "esc")

    def key(self, name: str) -> str:
        """Return what to press for an action: its key, or else the palette's key and its name."""
        return self._key(name) or f"{self._key('palette')}{name}"

    def hints(self, names: Sequence[str]) -> Hints:
        """Return the key and label of each of these actions that has a key."""
        keys = ((self.bound_key(name), name) for name in names)
        return [(key, LABELS.get(name, name)) for key, name in keys if key]

    def run(self, ui: U, name: str) -> None:
        """Run an action. If it needs a party, say, and there is none, open the form that adds one first."""
        self.latest = name
        if not self.all[name].read_only:
            ui.require_today()
        try:
            self.all[name].run(ui)
        except Missing as missing:
            ui.add_first(missing, then=lambda: self.run(ui, name))

    def press(self, ui: U, key: str) -> None:
        pressed = "space" if key == " " else key
        bound = (name for name in (*self._own, *KEYS) if self._key(name) == pressed)
        if name := next(bound, _SECOND_KEYS.get(key)):
            self.run(ui, FORMER_NAMES.get(name, name))
