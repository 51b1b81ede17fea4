"""A form, and what each key does in it."""

from collections.abc import Callable, Sequence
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
    button: str = "Save"
    intro: Sequence[Line] = ()
    preview: Callable[[Values], Sequence[Line]] | None = None
    preview_rows: int = 16
    slow: bool = False  # the preview is worked out in the background
    confirm: bool = False  # Enter stops on the button, so that the preview can be read first
    fleeting: bool = False  # once cancelled, it is not worth bringing back
    start: str = ""  # the field to begin on, or "button"
    choice_rows: int = 5
    left: int = 32  # the width of the fields beside a preview, at 80 columns


class FormInput(Dialog):
    """What is typed in a form, and what each key does. FormDialog adds the drawing."""

    def __init__(self, ui: Owner, form: Form) -> None:
        super().__init__(ui, form.title)
        self.form, self.states = form, [FieldState(field) for field in form.fields]
        self.values, self.error = Values(self.states), ""
        self.stale = True  # the preview is older than what is typed
        self._touched = False
        keys = [*(field.key for field in form.fields), "button"]
        self.focus = len(self.states)
        self._go(keys.index(form.start) if form.start else 0)

    @property
    def current(self) -> FieldState | None:
        return self.states[self.focus] if self.focus < len(self.states) else None

    @property
    def _worth_keeping(self) -> bool:
        changed = (state.editor.text != state.first or state.moved is not None for state in self.states)
        return self._touched and not self.form.fleeting and any(changed)

    def world_changed(self) -> None:
        self.values, self.stale = Values(self.states), True

    def _changed(self) -> None:
        self.error = ""
        self.world_changed()

    def _edited(self, state: FieldState) -> None:
        state.fault = ""
        self._touched = True
        self._changed()

    def _go(self, place: int) -> None:
        if left := self.current:
            left.settle(self.values)
            for state in self.states:
                if state is left or state.fault:
                    state.judge(self.values)
        self._focus_on(place % (len(self.states) + 1))

    def _focus_on(self, place: int) -> None:
        self.focus = place
        if state := self.current:
            state.editor.selected = state.field.kind in ("text", "pick", "open") and bool(state.editor.text)

    def _submit(self) -> None:
        self.error = self.ui.attempt(self, lambda: self.form.submit(self.values))
        if self.error and (state := self._at_fault()):
            if self.current:
                self.current.settle(self.values)
            self._focus_on(self.states.index(state))

    def _at_fault(self) -> FieldState | None:
        """The field that the refusal points at, or else the first that is bad in itself."""
        for state in self.states:
            state.judge(self.values)
        blamed = max(
            self.states,
            key=lambda state: (state.fault == self.error, state.named_in(self.error, self.values)),
            default=None,
        )
        if blamed and (blamed.fault == self.error or blamed.named_in(self.error, self.values)):
            blamed.fault = self.error
            return blamed
        return next((state for state in self.states if state.fault), None)

    def _enter(self) -> None:
        state = self.current
        if state is None:
            return self._submit()
        kind = state.field.kind
        chose = state.moved is not None or (state.typing and state.highlight(self.values) is not None)
        if kind == "lines":
            state.editor.insert("\n")
        elif kind == "many" and chose:
            state.settle(self.values)
            state.editor.insert("; ")
        elif kind == "path" and chose and self.values[state.field.key].endswith("/"):
            state.settle(self.values)
        elif (
            kind == "pick"
            and state.typing
            and state.editor.text.strip()
            and not (chose or state.field.lenient)
        ):
            state.judge(self.values)
            self.error = state.fault
            return None
        else:
            ahead = (
                place
                for place in range(self.focus + 1, len(self.states))
                if not self.states[place].field.extra
            )
            place = next(ahead, len(self.states))
            if place == len(self.states) and not self.form.confirm:
                return self._submit()
            self._go(place)
        return self._changed()

    def _arrow(self, step: int) -> None:
        state = self.current
        if state and (found := state.suggestions(self.values)):
            now = state.highlight(self.values)
            state.moved = (0 if step > 0 else len(found) - 1) if now is None else (now + step) % len(found)
            self._edited(state)
        elif not (state and state.editor.step_row(step)):
            self._go(self.focus + step)

    def shows_ticked(self, state: FieldState) -> bool:
        ruled, follows = self.values.ruled(state.field.key), state.field.follows
        try:
            return follows(self.values) if ruled is None and follows else bool(ruled)
        except Refusal:
            return False

    def _toggle(self, state: FieldState, key: str = " ") -> None:
        ticked = {"y": True, "n": False}.get(key, not self.shows_ticked(state))
        state.editor.set("" if key == "backspace" and state.field.follows else "yes" if ticked else "no")
        self._edited(state)

    def press(self, key: str) -> None:
        state = self.current
        if key == "enter":
            self._enter()
        elif key == "ctrl+s" or (key == " " and state is None):
            self._submit()
        elif key in ("up", "down"):
            self._arrow(1 if key == "down" else -1)
        elif (
            key == "tab"
            and state
            and state.field.kind == "path"
            and state.typing
            and state.suggestions(self.values)
        ):
            state.moved = state.moved or 0
            state.settle(Values(self.states))
            self._changed()
        elif key in ("tab", "shift+tab"):
            self._go(self.focus + (1 if key == "tab" else -1))
        elif key == "escape" and self._worth_keeping:
            self.ui.cancel(self)
        elif key == "escape" or state is None:
            super().press(key)
        elif state.field.kind == "tick":
            if key in (" ", "x", "y", "n", "left", "right", "backspace"):
                self._toggle(state, key)
        elif key == "ctrl+e" and state.editor.multiline:
            self._edit_outside(state)
        else:
            self._type(state, key)

    def _type(self, state: FieldState, key: str) -> None:
        editor = state.editor
        if state.field.kind == "many" and len(key) == 1 and editor.at_end:
            if key in ",;":
                state.settle(self.values)
            elif not state.typing and editor.text.strip()[-1:] not in ",;":
                editor.insert("; ")  # a letter after a finished name starts the next
        before = state.editor.text
        if state.editor.press(key) and state.editor.text != before:
            state.typing, state.moved = True, None
            self._edited(state)
        elif len(key) == 1:
            state.typing = True

    def _edit_outside(self, state: FieldState) -> None:
        text, trouble = self.ui.host.edit_outside(state.editor.text)
        if text != state.editor.text:
            state.editor.set(text)
            self._edited(state)
        self.error = trouble and f"{trouble} Your text is kept."

    def paste(self, text: str) -> None:
        if len(text) > limits.PASTE:
            self.error = f"That paste has {len(text):,} characters. Paste at most {limits.PASTE:,}."
        elif self.current and self.current.field.kind != "tick":
            self.current.editor.insert(text)
            self.current.typing, self.current.moved = True, None
            self._edited(self.current)

    def click_field(self, place: int) -> None:
        self._go(place)
        if self.current is None:
            self._submit()
        elif self.current.field.kind == "tick":
            self._toggle(self.current)

    def click_choice(self, place: int) -> None:
        if self.current:
            self.current.moved = place
            self._changed()
            self._enter()

    def hints(self) -> Hints:
        state, button = self.current, self.form.button.lower()
        if state is None:
            return [("enter", button), ("tab", "fields"), ("esc", "cancel")]
        kind = state.field.kind
        last = not self.form.confirm and all(each.field.extra for each in self.states[self.focus + 1 :])
        own: Hints = []
        if kind == "tick":
            own = [("space", "tick")]
        elif kind == "note":
            own = [("ctrl+j", "new line"), ("ctrl+e", "$EDITOR")]
        elif kind == "lines":
            own = [("ctrl+e", "$EDITOR")]
        elif kind != "text":
            own = [("↑↓", "choose")]
        enter = button if last else "next"
        hints = [*own, ("enter", "new line" if kind == "lines" else enter)]
        if len(self.states) > 1:
            hints.append(("tab", "field"))
        if kind == "lines" or not last:
            hints.append(("ctrl+s", button))
        return [*hints, ("esc", "cancel")]
