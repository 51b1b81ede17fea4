"""The help: one screen of essentials, then every key, which can be searched."""

from collections.abc import Sequence

from rules.base.fuzzy import Match, Query, words_of
from saves.locations import keys_file
from tui.features.help.sections import sections_in_use
from tui.kit.dialogs import Dialog, Hints
from tui.kit.editor import Editor
from tui.kit.rows import rows_moved
from tui.shell.actions import Action
from tui.shell.state import UiState
from tui.text.lines import Line, Span, clipped, fit, muted, title, wrapped

MOVING = (
    ("1-8", "Go to a section; again for its next page"),
    ("tab", "Next page, panel, link or field"),
    ("↑↓ j k", "Move; also PgUp, PgDn, Home and End"),
    ("←→ [ ]", "On the calendar, a day or a month; Home is today"),
    ("ctrl+s", "Confirm a form from any field"),
    ("ctrl+j", "Start a new line in a note"),
    ("ctrl+←→", "Move by words; ctrl+w deletes one"),
    ("ctrl+z", "Undo typing; ctrl+y redoes it"),
    ("ctrl+e", "Write a long text in $EDITOR"),
    ("pgup/dn", "Scroll a form's preview"),
)
_SIX_KEYS = {
    "hunt": "Hunt: send a party out after a creature",
    "next": "Next: pass the days to the next decision, and take it",
    "note": "Note: write something down",
    "undo": "Undo, as far back as you like. Every action is saved at once",
    "menu": "Menu: what can be done to this row, with the keys",
    "palette": "Go to anything: type a name, an action or words from a note",
}
_OFTEN = {
    "details": "Open, or follow a link",
    "evening": "Begin an evening",
    "back": "Back",
    "repeat": "Repeat the last hunt",
    "add": "Add to this page",
    "advance": "Advance the days",
    "edit": "Edit or amend the row",
    "raid": "Record a raid",
    "search": "Search this list",
    "recap": "Recap for the players",
    "quit": "Quit",
    "dice": "Roll any dice",
}
_WIDTH, _HEIGHT = 76, 20


def _key_line(key: str, text: str) -> list[str | Span]:
    return [Span(f" {key:<9} ", "key"), text]


def _action_line(ui: UiState, action: Action[UiState]) -> Line:
    key, text = _key_line(ui.actions.bound_key(action.name), action.text)
    return [key, *fit(text, _WIDTH - 12 - len(action.name)), " ", muted(action.name)]


def _page_keys(ui: UiState) -> list[tuple[str, str]]:
    keys = ui.page.own_hints() + ui.page.other_keys()
    return [(key, label[:1].upper() + label[1:]) for key, label in keys]


def _first_screen(ui: UiState) -> list[Line]:
    often = [_key_line(ui.actions.key(name).replace("escape", "esc"), text) for name, text in _OFTEN.items()]
    often[:0] = [_key_line("1-8 tab", "Sections, and their pages"), _key_line("↑↓", "Move")]
    own = [_key_line(*each) for each in _page_keys(ui)] if ui.page.other_keys() else []
    return [
        *([title(f"On this page: {ui.page.name}"), *ui.page.legend(_WIDTH), *own, ""] if own else []),
        title("Six keys run a campaign"),
        *(_key_line(ui.actions.key(name), text) for name, text in _SIX_KEYS.items()),
        "",
        title("Often useful"),
        *([*fit(left, _WIDTH // 2), *right] for left, right in zip(often[::2], often[1::2], strict=True)),
        "",
        "In a form, type a few letters to pick a name. Real dice can be typed in.",
    ]


def _every_key(ui: UiState) -> list[Line]:
    lines: list[Line] = []
    for heading, group in sections_in_use(ui).items():
        lines += ["", title(heading), *(_action_line(ui, action) for action in group)]
    lines += ["", title("Getting about"), *(_key_line(*each) for each in MOVING), ""]
    return [*lines, muted(f'To change a key, use the name on the right, as in hunt = "z", in {keys_file()}')]


def _matching(ui: UiState, text: str) -> list[Line]:
    """Return the lines about the words, or about a key."""
    query = Query(text)
    entries = [(key, about, "", _key_line(key, about)) for key, about in [*_page_keys(ui), *MOVING]]
    ranked: list[tuple[Match, Line]] = []
    for key, about, keywords, line in [
        *(
            (ui.actions.bound_key(each.name), each.text, f"{each.name} {each.words}", _action_line(ui, each))
            for each in ui.actions.all.values()
        ),
        *entries,
    ]:
        match = Match.EXACT if key == text else query.match(words_of(about), words_of(keywords))
        if match is not None:
            ranked.append((match, line))
    ranked.sort(key=lambda pair: pair[0])
    return [line for _, line in ranked] or [muted(f"No key matches “{text}”.")]


class Help(Dialog):
    ui: UiState

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, "Help")
        self._all = wrapped([*_first_screen(ui), *_every_key(ui)], _WIDTH)
        self._search: Editor | None = None
        self._top = 0
        self._height = _HEIGHT - 1

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self._search is not None

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, _WIDTH), min(height, 2 * _HEIGHT)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        text = self._search.text.strip() if self._search else ""
        lines = _matching(self.ui, text) if text else self._all
        self._height = height - 1
        self._top = max(min(self._top, len(lines) - self._height), 0)
        last: Line = [
            Span("/", "key"),
            muted(" searches every key.  "),
            Span("↓", "key"),
            muted(" lists those in use."),
        ]
        if self._search:
            last = [Span("/ ", "key"), *self._search.draw(width - 2, 1, True, "what you want to do")[0]]
        return [*clipped(lines[self._top : self._top + self._height], self._height), last]

    def hints(self) -> Hints:
        return [*([] if self._search else [("/", "search")]), ("↑↓", "scroll"), ("esc", "back")]

    def press(self, key: str) -> None:
        if self._search and len(key) == 1:
            self._search.press(key)
            self._top = 0
        elif step := rows_moved("pagedown" if key == " " else key, self._height - 1):
            self._top = max(self._top + step, 0)
        elif key == "/":
            self._search = Editor()
        elif key in ("escape", "enter", "q", "?"):
            self.ui.close(self)
        elif self._search:
            self._search.press(key)
        else:
            self.ui.close(self)
            self.ui.press(key)
