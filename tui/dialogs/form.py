"""A form, and what each key does in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.base.refusal import Refusal
from tui.dialogs.base import Dialog, Hints
from tui.dialogs.fields import Field, FieldState, Values
from tui.dialogs.form_view import FormView
from tui.wording.lines import Line

if TYPE_CHECKING:
    from tui.state import UiState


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
    start: str = ""  # the field to begin on, or "button"
    choice_rows: int = 5
    left: int = 32  # the width of the fields beside a preview, at 80 columns


class FormDialog(Dialog):
    def __init__(self, ui: "UiState", form: Form) -> None:
        super().__init__(ui, form.title)
        self.form, self.slots = form, [FieldState(field) for field in form.fields]
        self.values, self.error = Values(self.slots), ""
        self.view = FormView(self)
        keys = [*(field.key for field in form.fields), "button"]
        self.focus = len(self.slots)
        self._go(keys.index(form.start) if form.start else 0)

    @property
    def slot(self) -> FieldState | None:
        return self.slots[self.focus] if self.focus < len(self.slots) else None

    def world_changed(self) -> None:
        self.values, self.view.stale = Values(self.slots), True

    def _changed(self) -> None:
        self.error = ""
        self.world_changed()

    def _go(self, place: int) -> None:
        if self.slot:
            self.slot.settle(self.values)
        self.focus = place % (len(self.slots) + 1)
        if self.slot:
            self.slot.editor.selected = self.slot.field.kind in ("text", "pick", "open") and bool(
                self.slot.editor.text
            )

    def _submit(self) -> None:
        self.error = self.ui.attempt(self, lambda: self.form.submit(self.values))

    def _enter(self) -> None:
        slot = self.slot
        if slot is None:
            return self._submit()
        kind, chose = (
            slot.field.kind,
            slot.moved is not None or (slot.typing and slot.highlight(self.values) is not None),
        )
        if kind == "lines":
            slot.editor.insert("\n")
        elif kind == "many" and chose:
            slot.settle(self.values)
            slot.editor.insert("; ")
        elif kind == "path" and chose and self.values[slot.field.key].endswith("/"):
            slot.settle(self.values)
        elif (
            kind == "pick" and slot.typing and slot.editor.text.strip() and not (chose or slot.field.lenient)
        ):
            self.error = (
                f"No {slot.field.label.lower()} matches “{slot.editor.text}”. "
                f"Type part of a name from the list."
            )
            return None
        else:
            ahead = (
                place for place in range(self.focus + 1, len(self.slots)) if not self.slots[place].field.extra
            )
            place = next(ahead, len(self.slots))
            if place == len(self.slots) and not self.form.confirm:
                return self._submit()
            self._go(place)
        return self._changed()

    def _arrow(self, step: int) -> None:
        slot = self.slot
        if slot and (found := slot.suggestions(self.values)):
            now = slot.highlight(self.values)
            slot.moved = (0 if step > 0 else len(found) - 1) if now is None else (now + step) % len(found)
            self._changed()
        elif not (slot and slot.editor.step_line(step)):
            self._go(self.focus + step)

    def shows_ticked(self, slot: FieldState) -> bool:
        ruled, follows = self.values.ruled(slot.field.key), slot.field.follows
        try:
            return follows(self.values) if ruled is None and follows else bool(ruled)
        except Refusal:
            return False

    def _toggle(self, slot: FieldState, key: str = " ") -> None:
        ticked = {"y": True, "n": False}.get(key, not self.shows_ticked(slot))
        slot.editor.set("" if key == "backspace" and slot.field.follows else "yes" if ticked else "no")
        self._changed()

    def press(self, key: str) -> None:
        slot = self.slot
        if key == "enter":
            self._enter()
        elif key == "ctrl+s" or (key == " " and slot is None):
            self._submit()
        elif key in ("up", "down"):
            self._arrow(1 if key == "down" else -1)
        elif (
            key == "tab"
            and slot
            and slot.field.kind == "path"
            and slot.typing
            and slot.suggestions(self.values)
        ):
            slot.moved = slot.moved or 0
            slot.settle(Values(self.slots))
            self._changed()
        elif key in ("tab", "shift+tab"):
            self._go(self.focus + (1 if key == "tab" else -1))
        elif key == "escape" or slot is None:
            super().press(key)
        elif slot.field.kind == "tick":
            if key in (" ", "x", "y", "n", "left", "right", "backspace"):
                self._toggle(slot, key)
        elif key == "ctrl+e" and slot.editor.multiline:
            self._edit_outside(slot)
        else:
            self._type(slot, key)

    def _type(self, slot: FieldState, key: str) -> None:
        editor = slot.editor
        if slot.field.kind == "many" and len(key) == 1 and editor.caret == len(editor.text):
            if key in ",;":
                slot.settle(self.values)
            elif not slot.typing and editor.text.strip()[-1:] not in ",;":
                editor.insert("; ")  # a letter after a finished name starts the next
        before = slot.editor.text
        if slot.editor.press(key) and slot.editor.text != before:
            slot.typing, slot.moved = True, None
            self._changed()
        elif len(key) == 1:
            slot.typing = True

    def _edit_outside(self, slot: FieldState) -> None:
        try:
            slot.editor.set(self.ui.host.edit_outside(slot.editor.text).rstrip("\n"))
            self._changed()
        except Refusal as refusal:
            self.error = str(refusal)

    def paste(self, text: str) -> None:
        if self.slot and self.slot.field.kind != "tick":
            self.slot.editor.insert(text)
            self.slot.typing, self.slot.moved = True, None
            self._changed()

    def click_field(self, place: int) -> None:
        self._go(place)
        if self.slot is None:
            self._submit()
        elif self.slot.field.kind == "tick":
            self._toggle(self.slot)

    def click_choice(self, place: int) -> None:
        if self.slot:
            self.slot.moved = place
            self._changed()
            self._enter()

    def hints(self) -> Hints:
        slot, button = self.slot, self.form.button.lower()
        if slot is None:
            return [("enter", button), ("tab", "fields"), ("esc", "cancel")]
        kind = slot.field.kind
        last = not self.form.confirm and all(each.field.extra for each in self.slots[self.focus + 1 :])
        own = (
            [("space", "tick")]
            if kind == "tick"
            else [("ctrl+e", "$EDITOR")]
            if slot.editor.multiline
            else []
        )
        own += [("↑↓", "choose")] * (kind in ("pick", "open", "many", "path"))
        enter = "new line" if kind == "lines" else button if last else "next"
        more = [("tab", "field")] * (len(self.slots) > 1) + [("ctrl+s", button)] * (enter != button)
        return [*own, ("enter", enter), *more, ("esc", "cancel")]

    def size(self, width: int, height: int) -> tuple[int, int]:
        return self.view.size(width, height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.view.draw(width, height)
