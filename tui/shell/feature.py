"""What a feature declares to the UI."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules.base.record import Named
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.naming import restore, retire
from tui.shell.actions import Action
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line

T = TypeVar("T")


@dataclass(frozen=True)
class Kind(Generic[T]):
    """How one type of thing is shown, and what the keys that work on any page do to it."""

    of: type[T]
    describe: Callable[[Campaign, T, Past | None], list[Line]] = lambda *_: []
    edit: Callable[[UiState, T], object] | None = None
    retire: Callable[[UiState, T], object] | None = None
    edit_many: Callable[[UiState, list[T]], object] | None = None
    history: bool = False  # `describe` says more given the past, which is read in the background
    offers: Callable[[T], str] = lambda _: ""  # the actions in the footer of its description
    open: Callable[[UiState, T], object] | None = None  # what Enter does in place of describing it
    waiting: Callable[[Campaign], Iterable[T]] | None = None  # if given, `open` is only for these
    stands_for: Callable[[UiState, T], object] | None = None  # what is edited or retired in its place
    heading: str = ""  # by default, the type's name


class Feature(NamedTuple):
    actions: Sequence[Action[UiState]] = ()
    pages: Sequence[Callable[[UiState], Page]] = ()
    kinds: Sequence[Kind[Any]] = ()


def retire_named(ui: UiState, record: Named) -> None:
    ui.do(restore if record.retired else retire, type(record), record.name)
