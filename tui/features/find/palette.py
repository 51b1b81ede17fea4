"""The palette: one box that finds actions, pages, things and text."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from time import sleep
from typing import NamedTuple

from rules.base.fuzzy import Match, Query, words_of
from rules.base.refusal import Refusal
from rules.play.text_search import Found, SearchIndex, excerpt, found_in_journal, rank
from rules.state.campaign import World
from rules.state.entries import Entry
from rules.state.journal_lines import journal_lines
from tui.features.dice.forms import is_dice_request, run_dice_request
from tui.features.help.sections import sections_in_use
from tui.kit.dialogs import Dialog, Hints
from tui.kit.editor import Editor
from tui.kit.rows import Rows
from tui.shell.actions import Action
from tui.shell.descriptions import describe_in_full
from tui.shell.detail_page import show
from tui.shell.feature import kind_of
from tui.shell.keymap import FORMER_NAMES, LABELS
from tui.shell.state import UiState
from tui.text.lines import Line, Span, clipped, muted, wrapped
from tui.text.listing import Listing

_MOST_THINGS, _MOST_LINES = 100, 40
_LONGEST_QUERY = 400
_PAUSE_SECONDS = 0.15  # in typing, before the journal is searched
_last_index: list[tuple[World, Future[SearchIndex]]] = []
_TIP = "A name, an action, words from a note, or dice: roll 2d6+1, odds 5k3 20"


class Result(NamedTuple):
    kind: str
    name: str
    about: Callable[[], str]  # worked out only for the rows that are drawn
    run: Callable[[], object]
    key: str = ""
    subject: object = None


def _cells(result: Result) -> list[Line]:
    about = result.about()
    text: list[str | Span] = [result.name, muted(f": {about}" if result.name and about else about)]
    return [muted(result.kind), Span(result.key, "key"), text]


def _index_in_background(world: World) -> Future[SearchIndex]:
    """Start indexing, so that it is done by the time a letter is typed. The last index is used again."""
    if not (_last_index and _last_index[0][0] is world):
        pool = ThreadPoolExecutor(1)
        _last_index[:] = [(world, pool.submit(SearchIndex, world))]
        pool.shutdown(wait=False)
    return _last_index[0][1]


class Palette(Dialog):
    ui: UiState
    takes_text = True

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Go to anything")
        self._editor = Editor()
        self._error = ""
        self._index = _index_in_background(ui.world)
        self._commands = list(self._actions_and_pages())
        self._results: list[Result] = []
        self._query = Query("")
        self._journal_read_for: Query | None = self._query
        self._reading = False
        self._rows = Rows(self._listing(), lambda: self.press("enter"))
        self._search()

    def _run(self, name: str) -> None:
        """Run an action. If it was found by one of its options, as a note is by "prep", choose that."""
        self.ui.actions.run(self.ui, name)
        if self.ui.dialogs:
            words = {word for word in self._query.words if len(word) > 3 and word not in name}
            self.ui.dialogs[-1].preselect(words)

    def _action_result(self, action: Action[UiState]) -> Result:
        name, _, about = action.text.partition(": ")
        run = partial(self._run, action.name)
        return Result("do", name, lambda: about, run, self.ui.actions.bound_key(action.name))

    def _actions_and_pages(self) -> Iterator[tuple[Result, list[str], str]]:
        """Yield each with the names that it goes by, and its keywords."""
        ui = self.ui
        for action in ui.actions.all.values():
            if action.name != "palette":
                result = self._action_result(action)
                keywords = words_of(
                    f"{action.text} {action.name} {LABELS.get(action.name, '')} {action.words}"
                )
                former = (old for old, new in FORMER_NAMES.items() if new == action.name)
                yield result, [*map(words_of, (result.name, action.name, *former))], keywords
        for page in ui.pages.all:
            section = "" if page.section == page.name else f"in {page.section}"
            result = Result("page", page.name, partial(str, section), partial(ui.pages.show, page.name))
            yield result, [words_of(page.name)], words_of(f"go to page {page.section} {page.words}")

    def _found_result(self, found: Found) -> Result:
        retired = " (retired)" if getattr(found.subject, "retired", False) else ""
        about = partial(excerpt, found.text, self._query)
        return Result(
            found.kind,
            found.name + retired,
            about,
            partial(show, self.ui, found.subject),
            subject=found.subject,
        )

    def _ranked(self, query: Query) -> Iterator[tuple[float, Result]]:
        for result, (name, *other_names), keywords in self._commands:
            match = query.match(name, keywords)
            if any(query.match(other) is Match.EXACT for other in other_names):
                yield Match.EXACT, result  # the screen gives an action that has no key as ":name"
            elif match is not None:
                yield match, result
        for found in self._index.result().find(query, _MOST_THINGS):
            yield rank(found.match), self._found_result(found)

    def _search(self) -> None:
        text = self._editor.text[:_LONGEST_QUERY].strip()
        self._query = Query(text)
        if not text:
            actions = (action for section in sections_in_use(self.ui).values() for action in section)
            self._results = [self._action_result(action) for action in actions if action.name != "palette"]
            self._results += [result for result, _, _ in self._commands if result.kind == "page"]
        else:
            self._results = [
                result for _, result in sorted(self._ranked(self._query), key=lambda pair: pair[0])
            ]
        if is_dice_request(text):
            roll = partial(run_dice_request, self.ui, text)
            self._results.insert(0, Result("dice", text, lambda: "", roll))
        self._rows.load(self._listing(), follow=False)

    def _listing(self) -> Listing:
        empty = "Looking in the journal…" if self._journal_pending else "Nothing matches. Try fewer letters."
        return Listing(("", "", ""), self._results, _cells, empty)

    @property
    def _journal_pending(self) -> bool:
        return self._journal_read_for is not self._query and len("".join(self._query.words)) > 2

    def _read_journal(self) -> None:
        """In a thread, prepare the best result's page and search the journal, until the query changes."""
        query, world, past = self._query, self.ui.past_view or self.ui.ledger.campaign, self.ui.past

        world, best = self.ui.world, self._rows.subject

        def outdated() -> bool:
            return query is not self._query or self not in self.ui.dialogs

        def read() -> list[Entry]:
            sleep(_PAUSE_SECONDS)
            if outdated():
                return []
            if best and kind_of(best.subject).history:
                describe_in_full(world, best.subject, past)
            lines = journal_lines(world, past, search=" ".join(query.words), stop=outdated)
            try:
                return [entry.detached() for entry in islice(lines, _MOST_LINES)]
            except Refusal as refusal:
                self._error = str(refusal)
                return []

        def take(entries: list[Entry]) -> None:
            self._reading = False
            if not outdated():
                self._journal_read_for = query
                self._results += [self._found_result(found_in_journal(world, entry)) for entry in entries]
                self._rows.load(self._listing())

        self._reading = True
        self.ui.host.background(read, take)

    def world_changed(self) -> None:
        self._index = _index_in_background(self.ui.world)
        self._search()

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 96), min(height, 20 if height > 26 else 15)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self._journal_pending and not self._reading:
            self._read_journal()
        [typed] = self._editor.draw(width - 2, 1, True, _TIP)
        error = wrapped([Span(self._error, "bad")], width)[:3] if self._error else []
        room = height - 2 - len(error)
        rows = clipped(self._rows.draw(width, room), room)
        return [[Span(": ", "key"), *typed], Span("─" * width, "soft border"), *rows, *error]

    def hints(self) -> Hints:
        return [("↑↓", "move"), ("enter", "go"), ("esc", "back")]

    def press(self, key: str) -> None:
        self._error = ""
        before = self._editor.text
        if key == "enter":
            if result := self._rows.subject:
                self._error = self.ui.attempt(self, result.run)
        elif key in ("up", "down", "pageup", "pagedown"):
            self._rows.press(key)
        elif key in ("tab", "shift+tab"):
            self._rows.press("down" if key == "tab" else "up")
        elif not self._editor.press(key):
            super().press(key)
        elif self._editor.text != before:
            self._search()

    def paste(self, text: str) -> None:
        self._editor.insert(text[:_LONGEST_QUERY])
        self._search()
