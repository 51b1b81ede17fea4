"""A form, and what each key does in it.

Enter follows one rule: it moves down through the fields above the button, and on the last of them it submits.
The optional fields are below the button, and Tab reaches them.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from rules.base import limits
from rules.base.refusal import Refusal
from tui.kit.dialogs import Dialog, Hints, Owner
from tui.kit.fields import Field, FieldState, Values
from tui.text.lines import Line


@dataclass
class Form:
    title: str
    fields: Sequence[Field]
    submit: Callable[[Values], object]
    button: str | Callable[[Values], str] = "Save"
    intro: Sequence[Line] = ()
    preview: Callable[[Values], Sequence[Line]] | None = None
    about: Sequence[object] = ()  # the records that it opened on. It cannot be saved once one is undone
    slow: bool = False  # the preview is computed in another thread
    preview_rows: int = 0  # the rows kept for a slow preview before it arrives, or those of a drawing
    drawing: bool = False  # the preview fills `FormDialog.room`, so it is computed again when that changes
    fleeting: bool = False  # once cancelled, it is not worth bringing back
    start: str = ""  # the key of the field to begin on, or "button"
    choice_rows: int = 5  # the most choices that are listed at once
    left: int = 32  # the width of the fields beside a preview, at 80 columns


class FormInput(Dialog):
    """The state of a form and its handling of keys. FormDialog adds the drawing."""

    takes_text = True

    def __init__(self, ui: Owner, form: Form) -> None:
        super().__init__(ui, form.title, form.about)
        self.form = form
        self.all_states = [
            FieldState(field, ui.link_names) for field in sorted(form.fields, key=lambda field: field.extra)
        ]
        self.states = self._shown_states()
        self.values, self.error = Values(self.states), ""
        self.stale = True  # the preview is older than what is typed
        self._touched = False
        keys = [*(state.field.key for state in self.states), "button"]
        self.focus = keys.index(form.start) if form.start else 0
        self._unseen = set(range(self.focus, self.main_count))
        self._focus_on(self.focus)

    def _shown_states(self) -> list[FieldState]:
        values = Values(self.all_states)
        return [each for each in self.all_states if each.field.shown is None or each.field.shown(values)]

    def _show_and_hide(self) -> None:
        """Bring in the fields that now apply, and take out those that do not. The focus keeps its field."""
        before, current, shown = self.states, self.current, self._shown_states()
        if shown != before:
            seen = [state for place, state in enumerate(before) if place not in self._unseen]
            self.states = shown
            self._unseen = {place for place in range(self.main_count) if shown[place] not in seen}
            self.focus = shown.index(current) if current and current in shown else len(shown)

    @property
    def main_count(self) -> int:
        """The number of fields above the button."""
        return sum(not state.field.extra for state in self.states)

    @property
    def current(self) -> FieldState | None:
        """The field with the focus, or None on the button."""
        return self.states[self.focus] if self.focus < len(self.states) else None

    @property
    def button(self) -> str:
        button = self.form.button
        return button if isinstance(button, str) else button(self.values)

    @property
    def holds_typing(self) -> bool:
        changed = (state.editor.text != state.initial or state.moved is not None for state in self.states)
        return self._touched and not self.form.fleeting and any(changed)

    @property
    def next_field(self) -> int | None:
        """The position of the field that Enter moves to, or None if Enter submits."""
        if self.focus + 1 < self.main_count:
            return self.focus + 1
        return min(self._unseen, default=None) if self.current else None

    def fill(self, texts: dict[str, str]) -> None:
        """Put text into fields by key, as if it had been typed."""
        for state in self.states:
            if state.field.key in texts:
                state.editor.set(texts[state.field.key])
                self._edited(state)

    def preselect(self, words: Collection[str]) -> None:
        for state in self.states:
            if state.field.kind == "checkbox" and state.field.label.casefold().split()[-1] in words:
                state.editor.set("yes")
                self._changed()

    def world_changed(self) -> None:
        self.values, self.stale = Values(self.states), True

    def _changed(self) -> None:
        self.error = ""
        self._show_and_hide()
        self.world_changed()

    def _edited(self, state: FieldState) -> None:
        state.fault = ""
        self._touched = True
        self._changed()

    def _accept_current(self) -> None:
        if state := self.current:
            state.accept(self.values)
            if state.field.resolve:
                self.world_changed()

    def _go(self, place: int) -> None:
        self._accept_current()
        for state in self.states:
            if (state is self.current or state.fault) and not self.outdated:
                state.validate(self.values)
        self._focus_on(place % (len(self.states) + 1))

    def _focus_on(self, place: int) -> None:
        self.focus = place
        self._unseen.discard(place)
        if state := self.current:
            state.editor.selected = state.field.kind in ("text", "pick", "open") and bool(state.editor.text)

    def _submit(self) -> None:
        def save() -> None:
            try:
                for state in self.states:
                    if message := state.wrong_pick(self.values):
                        raise Refusal(message, field=state.field.key)
                self.form.submit(self.values)
                texts = [state for state in self.states if "[[" in state.editor.text]
                if texts:
                    self.ui.offer_topics([(state.editor.text, state.initial) for state in texts])
            except Refusal as refusal:
                refusals.append(refusal)
                raise

        refusals: list[Refusal] = []
        if self.current and self.current.field.resolve:
            self._accept_current()
        self.error = self.ui.attempt(self, save)
        if refusals and not self.outdated and (state := self._at_fault(refusals[0])):
            self._accept_current()
            self._focus_on(self.states.index(state))

    def _at_fault(self, refusal: Refusal) -> FieldState | None:
        """Return the field that a refusal concerns, or else the first that is invalid in itself."""
        for state in self.states:
            state.validate(self.values)
        blamed = max(self.states, key=lambda state: state.blame(refusal, self.values), default=None)
        if blamed and any(blamed.blame(refusal, self.values)):
            blamed.fault = self.error
            return blamed
        return next((state for state in self.states if state.fault), None)

    def _enter_within(self, state: FieldState) -> bool:
        """Handle an Enter that has work to do inside the field. Return whether it had."""
        kind = state.field.kind
        chose = state.moved is not None or (state.typing and state.highlight(self.values) is not None)
        if state.complete_link(self.values):
            pass
        elif kind == "lines":
            state.editor.insert("\n")
        elif kind == "many" and chose:
            state.accept(self.values)
            state.editor.insert("; ")
        elif kind == "path" and chose and self.values[state.field.key].endswith("/"):
            state.accept(self.values)
        elif message := state.wrong_pick(self.values):
            self.error = state.fault = message
            return True
        else:
            return False
        self._edited(state)
        return True

    def _enter(self) -> None:
        if self.current and self._enter_within(self.current):
            return
        if self.next_field is None:
            self._submit()
        else:
            self._go(self.next_field)
            self._changed()

    def _arrow(self, step: int) -> None:
        state = self.current
        if state and (found := state.suggestions(self.values)):
            now = state.highlight(self.values)
            state.moved = (0 if step > 0 else len(found) - 1) if now is None else (now + step) % len(found)
            self._edited(state)
        elif not (state and state.editor.step_row(step)):
            self._go(self.focus + step)

    def shows_checked(self, state: FieldState) -> bool:
        checked, follows = self.values.check_state(state.field.key), state.field.follows
        if checked is not None or follows is None or self.outdated:
            return bool(checked)
        try:
            return follows(self.values)
        except Refusal:
            return False

    def _toggle(self, state: FieldState, key: str = " ") -> None:
        if key == "backspace" and state.field.follows:
            state.editor.set("")
        else:
            checked = {"y": True, "n": False}.get(key, not self.shows_checked(state))
            state.editor.set("yes" if checked else "no")
        self._edited(state)

    def _tab(self) -> None:
        """Complete a half-typed path, or else move to the next field."""
        state = self.current
        if state and state.field.kind == "path" and state.typing and state.suggestions(self.values):
            state.moved = state.moved or 0
            state.accept(Values(self.states))
            self._changed()
        else:
            self._go(self.focus + 1)

    def press(self, key: str) -> None:
        state = self.current
        if key == "tab" and state and state.complete_link(self.values):
            self._edited(state)
        elif key == "escape" and state and state.open_link is not None:
            state.typing, state.moved = False, None
        elif key == "enter":
            self._enter()
        elif key == "ctrl+s" or (key == " " and state is None):
            self._submit()
        elif key in ("up", "down"):
            self._arrow(1 if key == "down" else -1)
        elif key == "tab":
            self._tab()
        elif key == "shift+tab":
            self._go(self.focus - 1)
        elif key == "escape" and self.holds_typing:
            self.ui.cancel(self)
        elif key == "escape" or state is None:
            super().press(key)
        elif state.field.kind == "checkbox":
            if key in (" ", "x", "y", "n", "left", "right", "backspace"):
                self._toggle(state, key)
        elif key == "ctrl+e" and state.editor.multiline:
            self._edit_outside(state)
        else:
            self._type(self._field_for(state, key), key)

    def _field_for(self, state: FieldState, key: str) -> FieldState:
        """Return the field that a key goes to. A total typed at a pick moves on to its own field."""
        if not key.isdigit() or state.field.kind != "pick" or state.typing:
            return state
        below = range(self.focus, self.main_count)
        place = next((place for place in below if self.states[place].field.takes_digits), None)
        if place is None or any(key in choice for choice in state.choices(self.values)):
            return state
        self._unseen -= set(range(place))
        self._go(place)
        return self.states[place]

    def _type(self, state: FieldState, key: str) -> None:
        editor = state.editor
        if state.field.kind == "many" and len(key) == 1 and editor.at_end:
            if key in ",;":
                state.accept(self.values)
            elif not state.typing and editor.text.strip()[-1:] not in ",;":
                editor.insert("; ")  # a letter after a finished name starts the next
        before = state.editor.text
        if state.editor.press(key) and state.editor.text != before:
            state.typing, state.moved = True, None
            self._edited(state)
        elif len(key) == 1:
            state.typing = True

    def _edit_outside(self, state: FieldState) -> None:
        text, error = self.ui.host.edit_outside(state.editor.text)
        if text != state.editor.text:
            state.editor.set(text)
            self._edited(state)
        self.error = error and f"{error} Your text is kept."

    def paste(self, text: str) -> None:
        if len(text) > limits.PASTE:
            self.error = f"That paste has {len(text):,} characters. Paste at most {limits.PASTE:,}."
        elif self.current and self.current.field.kind != "checkbox":
            self.current.editor.insert(text)
            self.current.typing, self.current.moved = True, None
            self._edited(self.current)

    def click_field(self, place: int) -> None:
        self._go(place)
        if self.current is None:
            self._submit()
        elif self.current.field.kind == "checkbox":
            self._toggle(self.current)

    def click_choice(self, place: int) -> None:
        if self.current:
            self.current.moved = place
            self._changed()
            self._enter()

    def hints(self) -> Hints:
        state, button = self.current, self.button.partition(",")[0].lower()
        if state is None:
            return [("enter", button), ("tab", "fields"), ("esc", "cancel")]
        if state.open_link is not None:
            return [("↑↓", "choose"), ("enter", "link to it"), ("esc", "no link")]
        kind = state.field.kind
        last = self.next_field is None
        own: Hints = []
        if kind == "checkbox":
            own = [("space", "check")]
        elif kind == "note":
            own = [("ctrl+j", "new line"), ("ctrl+e", "$EDITOR")]
        elif kind == "lines":
            own = [("ctrl+e", "$EDITOR")]
        elif kind != "text":
            own = [("↑↓", "choose")]
        enter = button if last else "next"
        hints = [*own, ("enter", "new line" if kind == "lines" else enter)]
        if len(self.states) > 1:
            options_next = self.focus + 1 == self.main_count < len(self.states)
            hints.append(("tab", "options" if options_next else "field"))
        if kind == "lines" or not last:
            hints.append(("ctrl+s", button))
        return [*hints, ("esc", "cancel")]
