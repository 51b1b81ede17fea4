"""What a feature declares to the UI: its actions, its pages, and the kinds of thing that it shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rules.base.record import Named, Record
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.naming import restore, retire
from tui.shell.actions import Action
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line

T = TypeVar("T")


@dataclass(frozen=True)
class Kind(Generic[T]):
    """How one type of thing is shown and changed. It gives the type a detail page, a pane and a row menu."""

    of: type[T]
    describe: Callable[[World, T, Past | None], list[Line]] = lambda *_: []
    edit: Callable[[UiState, T], object] | None = None
    retire: Callable[[UiState, T], object] | None = None
    edit_many: Callable[[UiState, list[T]], object] | None = None
    history: bool = False  # `describe` reads the journal, so the detail pane calls it again in a thread
    open: Callable[[UiState, T], object] | None = None  # what Enter does instead of showing the detail page
    waiting: Callable[[World], Iterable[T]] | None = None  # if given, `open` applies only to these
    stands_for: Callable[[UiState, T], object] | None = None  # what is edited or retired instead
    go_to: Callable[[UiState, T], object] | None = None  # where a link leads, if not to the detail page
    heading: str = ""  # by default, the record's noun or the type's name
    open_text: str = "Take the decision"  # `open`, in the row menu
    retire_text: str = ""  # `retire`, in the row menu, if it does more than retire or strike out

    def title(self, subject: T) -> str:
        """Return what a frame or a menu calls the subject."""
        if isinstance(subject, Named):
            return subject.name
        return self.heading or (self.of.noun.capitalize() if issubclass(self.of, Record) else "Details")


class Feature(NamedTuple):
    actions: Sequence[Action[UiState]] = ()
    pages: Sequence[Callable[[UiState], Page]] = ()
    kinds: Sequence[Kind[Any]] = ()


KIND_BY_TYPE: dict[type[Any], Kind[Any]] = {}  # filled as the features are loaded
_UNKNOWN: Kind[Any] = Kind(object)


def kind_of(subject: object) -> Kind[Any]:
    """Return the subject's kind, or one that shows and does nothing."""
    return KIND_BY_TYPE.get(type(subject), _UNKNOWN)


def acted_on(ui: UiState, subject: object) -> object:
    """Return what editing or retiring the subject changes: for a journal line, the record that it reports."""
    stands_for = kind_of(subject).stands_for
    return stands_for(ui, subject) if stands_for else subject


def retire_named(ui: UiState, record: Named) -> None:
    """Retire a named record, or restore it if it is retired."""
    ui.do(restore if record.retired else retire, type(record), record.name)
