"""The fields of a form, and their values."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from rules.base import limits
from rules.base.refusal import Refusal, check_range, named_fields, parse_int
from rules.base.text import closest_names, name_order, search_key
from saves.cells import joined, split
from tui.kit.editor import Editor

# pick: one of the choices. open: any text, with suggestions. many: a list of the choices.
# note: long text. lines: long text in which Enter starts a new line.
FieldKind = Literal["text", "pick", "open", "many", "checkbox", "note", "lines", "path"]
_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_LISTED = 6  # the most choices that a refusal lists


@dataclass
class Field:
    key: str
    label: str
    value: str | int | bool | None = ""
    kind: FieldKind = "text"
    choices: Sequence[str] | Callable[["Values"], Sequence[str]] = ()
    hint: str = ""
    blank: str = ""  # what leaving it empty means. A pick without this starts on its first choice
    lenient: bool = False  # a pick that also accepts text which matches no choice
    literal: Callable[[str], object] | None = None  # whether typed text is a choice that is not listed
    existing: bool = False  # a path to read, so a few letters pick a file. A path to write is taken as typed
    extra: bool = False  # optional: it is drawn below the button, where Tab reaches it and Enter does not
    follows: Callable[["Values"], bool] | None = None  # what a checkbox shows until the GM sets it
    remark: Callable[[str], str] | None = None  # a few words beside each choice
    new: str = ""  # for an open field, a noun: the start of a choice picks it, and a last row makes a new one
    between: tuple[int, int] | None = None  # the lowest and highest whole number that it may hold
    check: Callable[[str], object] | None = None  # raises a Refusal if the text is not valid
    takes_digits: bool = False  # a number that is typed at a pick above it comes here
    resolve: Callable[[str], str] | None = None  # rewrites the text as the field is left, as by rolling 1d6
    shown: Callable[["Values"], object] | None = None  # while false, it is left out and reads as empty


def checkbox(
    key: str, label: str, hint: str = "", checked: bool | None = False, extra: bool = True, **more: Any
) -> Field:
    """Return a field for yes or no. Unlike other fields, it is optional by default."""
    return Field(key, label, checked, "checkbox", hint=hint, extra=extra, **more)


def _matching(choices: Sequence[tuple[str, str]], typed: str) -> Sequence[str]:
    """Return the choices that hold the typed text: the best match first."""
    wanted = search_key(typed)
    same: list[str] = []
    starts: list[str] = []
    words: list[str] = []
    rest: list[str] = []
    for text, choice in choices:
        if (place := text.find(wanted)) > 0:
            (words if f" {wanted}" in text else rest).append(choice)
        elif text == wanted:
            same.append(choice)
        elif place == 0:
            starts.append(choice)
    exact = closest_names(typed, same)
    return exact + [choice for choice in same if choice not in exact] + starts + words + rest


def _paths(typed: str) -> list[str]:
    """Return the paths that complete the typed text."""
    folder, slash, start = typed.rpartition("/")
    try:
        with os.scandir(os.path.expanduser(folder + slash) or ".") as found:  # noqa: PTH111
            names = [
                each.name + "/" * each.is_dir()
                for each in found
                if search_key(each.name).startswith(search_key(start))
            ]
    except (OSError, ValueError):
        return []
    return [folder + slash + name for name in sorted(names, key=name_order) if start or name[0] != "."]


class FieldState:
    """A field while it is being filled in."""

    def __init__(self, field: Field, link_names: Callable[[], Mapping[str, str]] = dict) -> None:
        """`link_names` gives the names that [[ offers, each with a remark."""
        self._link_names = cache(link_names)
        self._link_choices = cache(lambda: list(self._link_names()))
        value = field.value
        if isinstance(value, bool):
            value = "yes" if value else "no"
        self.field = field
        self.initial = "" if value is None else str(value)
        self.editor = Editor(self.initial, field.kind in ("note", "lines"))
        self.moved: int | None = None  # the choice that the arrows have reached
        self.typing = False
        self.fault = ""  # what was wrong with it when it was left
        self._found: tuple[object, str, Sequence[str]] = (None, "", ())
        self._search_keys: list[tuple[str, str]] = []

    @property
    def open_link(self) -> str | None:
        """What has been typed after a [[ that is not yet closed, or None if no link is being typed."""
        if not self.typing or self.field.kind not in ("text", "note", "lines"):
            return None
        match = _OPEN_LINK.search(self.editor.before_caret[-2 * limits.NAME :])
        return match[1] if match else None

    def complete_link(self, values: "Values") -> bool:
        """Finish an open link with the highlighted name, and return whether there was one."""
        typed, place = self.open_link, self.highlight(values)
        if typed is None or place is None:
            return False
        self.editor.complete(len(typed), f"{self.suggestions(values)[place]}]]")
        self.moved = None
        return True

    def _typed(self) -> str:
        """Return the text being typed, which in a list is its last item."""
        if (link := self.open_link) is not None:
            return link
        text = self.editor.text
        if self.field.kind != "many":
            return text
        return "" if text.rstrip().endswith((",", ";")) or not self.typing else "".join(split(text)[-1:])

    def choices(self, values: "Values") -> Sequence[str]:
        if self.open_link is not None:
            return self._link_choices()
        choices = self.field.choices
        return choices(values) if callable(choices) else choices

    def suggestions(self, values: "Values") -> Sequence[str]:
        if self.field.kind == "path":
            return _paths(self.editor.text)
        choices, typed = self.choices(values), self._typed() if self.typing else ""
        if not typed.strip():
            return choices
        if self._found[0] is not choices:
            self._search_keys = [(search_key(choice), choice) for choice in choices]
        if self._found[0] is not choices or self._found[1] != typed:
            found = _matching(self._search_keys, typed)
            if self.field.literal and typed.strip() not in found and self.field.literal(typed):
                found = [typed.strip(), *found]
            takes_new = self.field.new or self.open_link is not None
            if takes_new and not (found and search_key(found[0]) == search_key(typed)):
                found = [*found, typed.strip()]
            self._found = choices, typed, found
        return self._found[2]

    def remark(self, choice: str, values: "Values") -> str:
        if self.open_link is not None:
            return self._link_names().get(choice, "new")
        if self.field.new and choice not in self.choices(values):
            return f"new {self.field.new}"
        return self.field.remark(choice) if self.field.remark else ""

    def highlight(self, values: "Values") -> int | None:
        """Return the position of the highlighted suggestion, if there is one."""
        found, kind, typed = self.suggestions(values), self.field.kind, self._typed().strip()
        if self.moved is not None and found:
            return min(self.moved, len(found) - 1)
        if found and self.open_link is not None:
            return 0
        if found and self.field.existing and self.typing and typed:
            return None if typed.endswith("/") or {typed, f"{typed}/"} & set(found) else 0
        if self.field.new and self.typing and typed:
            return 0 if search_key(found[0]).startswith(search_key(typed)) else len(found) - 1
        if not found or kind not in ("pick", "many"):
            return None
        if self.typing and typed:
            return 0
        if kind == "pick" and typed:
            return found.index(typed) if typed in found else None
        return 0 if kind == "pick" and not self.field.blank else None

    def value(self, values: "Values") -> str:
        text, kind = self.editor.text, self.field.kind
        if kind == "pick" and text and not self.typing and self.moved is None:
            return text
        place = self.highlight(values) if kind in ("pick", "open", "many", "path") else None
        if place is None:
            return text
        choice = self.suggestions(values)[place]
        if kind != "many":
            return choice
        finished = split(text)[:-1] if self._typed() else split(text)
        return joined(dict.fromkeys([*finished, choice]))

    def accept(self, values: "Values") -> None:
        """Replace what was typed with the highlighted choice, or with what `resolve` makes of it."""
        value = self.value(values)
        if self.field.resolve:
            value = self.field.resolve(value)
        if value != self.editor.text:
            self.editor.set(value)
        self.moved, self.typing = None, False

    def wrong_pick(self, values: "Values") -> str:
        """Return a message if this is a pick whose text is not among its choices."""
        field, text = self.field, values[self.field.key].strip()
        if field.kind != "pick" or field.lenient or text in ("", self.initial.strip()):
            return ""
        choices = self.choices(values)
        if text in choices or (field.literal and field.literal(text)):
            return ""
        remedy = "Type part of a name from the list."
        if 0 < len(choices) <= _LISTED:
            remedy = f"Choose from: {', '.join(choices)}."
        return f"“{text[:40]}” is not a choice for {field.label}. {remedy}"

    def validate(self, values: "Values") -> None:
        """Set `fault` to what is wrong with the field. This warns early, and the rules still check it."""
        field, text = self.field, values[self.field.key].strip()
        self.fault = self.wrong_pick(values)
        if self.fault or (not text and field.blank):
            return
        try:
            if field.between:
                check_range(values.needed(field.key), *field.between, field.label)
            if field.check:
                field.check(text)
        except Refusal as refusal:
            self.fault = str(refusal)

    def blame(self, refusal: Refusal, values: "Values") -> tuple[bool, ...]:
        """Return how surely a refusal concerns this field, as signs in order of strength."""
        text = search_key(values[self.field.key])
        items = split(text) if self.field.kind == "many" else [text]
        return (
            self.field.key in dict(named_fields(refusal)),
            self.fault == str(refusal),
            bool(refusal.value) and search_key(refusal.value) in items,
        )


R = TypeVar("R")


class Values:
    """The values of a form, read by key. A Refusal raised here is shown in the form."""

    def __init__(self, states: Sequence[FieldState]) -> None:
        self._states = {state.field.key: state for state in states}
        self._known: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self._known:
            self._known[key] = self._states[key].value(self) if key in self._states else ""
        return self._known[key]

    def frozen(self) -> "Values":
        """Work out every value now, so that another thread can read them safely."""
        for key in self._states:
            self[key]
        return self

    def maybe(self, key: str) -> str | None:
        """Return the text, or None if the field is empty."""
        return self[key].strip() or None

    def number(self, key: str) -> int | None:
        return self.needed(key) if self.maybe(key) else None

    def needed(self, key: str) -> int:
        try:
            return parse_int(self[key].replace(",", ""), self._states[key].field.label)
        except Refusal as refusal:
            raise Refusal(str(refusal), field=key) from None

    def check_state(self, key: str) -> bool | None:
        """Return the state of a checkbox, or None if it still follows its default."""
        return {"yes": True, "no": False}.get(self[key])

    def checked(self, key: str) -> bool:
        return self[key] == "yes"

    def listed(self, key: str) -> list[str]:
        return split(self[key])

    def changes(self, old: object) -> "Changes":
        """Return the fields that the GM changed in the record `old`, or all of them for a new record."""
        keys = {key for key, state in self._states.items() if old is None or self[key] != state.initial}
        return Changes(self, keys)


class Changes(NamedTuple):
    """A field that the GM left alone reads as None, so that another terminal's edit to it stands."""

    values: Values
    keys: set[str]

    def text(self, key: str) -> str | None:
        return self.values[key] if key in self.keys else None

    def number(self, key: str) -> int | None:
        return self.values.needed(key) if key in self.keys else None

    def checked(self, key: str) -> bool | None:
        return self.values.check_state(key) if key in self.keys else None

    def listed(self, key: str) -> list[str] | None:
        return self.values.listed(key) if key in self.keys else None

    def request(self, kind: type[R], **given: object) -> R:
        """Return a request of the changes, apart from the `given` values.

        Each of its attributes comes from the field of that key, and is read as its annotation says.
        """
        readers: dict[object, Callable[[str], object]] = {
            str | None: self.text,
            int | None: self.number,
            bool | None: self.checked,
            Sequence[str] | None: self.listed,
        }
        for key, annotation in kind.__annotations__.items():
            if key in self.keys and key not in given:
                given[key] = readers[annotation](key)
        return kind(**given)
