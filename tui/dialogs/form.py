"""A form: fields on the left, and on the right what they would come to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.refusal import Refusal
from tui.dialogs.base import Dialog, Hints
from tui.dialogs.fields import Field, Slot, Values
from tui.widgets.editor import Editor
from tui.wording.lines import Line, Span, Tap, beside, clipped, fit, for_screen, muted, wrapped

if TYPE_CHECKING:
    from tui.desk import Desk

_TALL = {"note": 3, "lines": 11}
_CHOICES = 5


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
    choice_rows: int = _CHOICES


class FormDialog(Dialog):
    def __init__(self, desk: "Desk", form: Form) -> None:
        super().__init__(desk, form.title)
        self.form, self.slots = form, [Slot(field) for field in form.fields]
        self.values, self.error = Values(self.slots), ""
        self._preview: Sequence[Line] | None = None if form.slow or not form.preview else []
        self._stale, self._working, self._top = True, False, 0
        self._wrapped: tuple[object, int, Sequence[Line]] = (None, 0, [])
        keys = [*(field.key for field in form.fields), "button"]
        self.focus = len(self.slots)
        self._go(keys.index(form.start) if form.start else 0)

    @property
    def slot(self) -> Slot | None:
        return self.slots[self.focus] if self.focus < len(self.slots) else None

    def world_changed(self) -> None:
        self.values, self._stale = Values(self.slots), True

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
        self.error = self.desk.attempt(self, lambda: self.form.submit(self.values))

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

    def _shows_ticked(self, slot: Slot) -> bool:
        ruled, follows = self.values.ruled(slot.field.key), slot.field.follows
        try:
            return follows(self.values) if ruled is None and follows else bool(ruled)
        except Refusal:
            return False

    def _toggle(self, slot: Slot, key: str = " ") -> None:
        ticked = {"y": True, "n": False}.get(key, not self._shows_ticked(slot))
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

    def _type(self, slot: Slot, key: str) -> None:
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

    def _edit_outside(self, slot: Slot) -> None:
        try:
            slot.editor.set(self.desk.host.edit_outside(slot.editor.text).rstrip("\n"))
            self._changed()
        except Refusal as refusal:
            self.error = str(refusal)

    def paste(self, text: str) -> None:
        if self.slot and self.slot.field.kind != "tick":
            self.slot.editor.insert(text)
            self.slot.typing, self.slot.moved = True, None
            self._changed()

    def _click_field(self, place: int) -> None:
        self._go(place)
        if self.slot is None:
            self._submit()
        elif self.slot.field.kind == "tick":
            self._toggle(self.slot)

    def _click_choice(self, place: int) -> None:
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

    def _choice_rows(self) -> int:
        return (
            self.form.choice_rows + 1
            if any(s.field.choices or s.field.kind == "path" for s in self.slots)
            else 0
        )

    def size(self, width: int, height: int) -> tuple[int, int]:
        form = self.form
        width = min(width, 130 if form.preview else 90)
        left = sum(_TALL.get(slot.field.kind, 1) for slot in self.slots) + 1 + self._choice_rows()
        body = max(left, form.preview_rows + (4 if height > 30 else 0) if form.preview else 0)
        return width, min(len(self._intro(width)) + body + 2, height)

    def _intro(self, width: int) -> list[Line]:
        return [*wrapped(self.form.intro, width)[:6], ""] if self.form.intro else []

    def _field_lines(self, place: int, labels: int, width: int) -> list[Line]:
        slot, focused, click = self.slots[place], place == self.focus, Tap(self._click_field, place)
        field = slot.field
        if field.kind == "tick":
            source = "" if slot.editor.text or not field.follows else " as the party"
            rows = [
                [
                    Span("[x]" if self._shows_ticked(slot) else "[ ]", "caret" if focused else ""),
                    muted(source),
                ]
            ]
        else:
            blank = field.blank or (self.values[field.key] if field.kind == "pick" else "")
            shown = slot.editor if slot.moved is None else Editor(self.values[field.key])
            rows = shown.draw(width - labels, _TALL.get(field.kind, 1), focused, blank)
        label = Span(f"{'›' if focused else ' '} {field.label}", "key" if focused else "label")
        lines = [[*fit(label if row is rows[0] else "", labels), *row] for row in rows]
        return [[span._replace(click=click) for span in line] for line in lines]

    def _choice_lines(self, width: int, height: int) -> list[Line]:
        slot = self.slot
        if slot is None or height < 1 or not (slot.field.choices or slot.field.kind == "path"):
            return []
        found, now = slot.suggestions(self.values), slot.highlight(self.values)
        top = (now or 0) // height * height
        count = (
            f" {top + 1}-{min(top + height, len(found))} of {len(found):,} " if len(found) > height else ""
        )
        lines: list[Line] = [
            muted(f"{count:─>{width}}" if found or slot.field.kind != "pick" else f"{' no match ':─>{width}}")
        ]
        for place, choice in enumerate(found[top : top + height], top):
            remark = slot.field.remark(choice) if slot.field.remark else ""
            line = [
                *fit(f"{'›' if place == now else ' '} {choice}", width - min(len(remark), width // 2) - 1),
                muted(f" {remark}"),
            ]
            lines.append(
                [
                    Span(s.text, "cursor" if place == now else s.role, Tap(self._click_choice, place))
                    for s in fit(line, width)
                ]
            )
        return lines

    def _left(self, width: int, height: int) -> list[Line]:
        labels = max((len(slot.field.label) for slot in self.slots), default=0) + 4
        blocks = [self._field_lines(place, labels, width) for place in range(len(self.slots))]
        here = self.slot is None
        button = Span(
            f"[ {self.form.button} ]", "cursor" if here else "title", Tap(self._click_field, len(self.slots))
        )
        blocks.append([[Span("›" if here else " ", "key"), " " * (labels - 1), button]])
        lines = [line for block in blocks for line in block]
        room = min(len(lines), height - min(self._choice_rows(), 4))
        first = sum(map(len, blocks[: self.focus]))
        # One line beyond the focus stays in view, as the last line may be taken by the word "more".
        self._top = max(min(self._top, first), min(first + len(blocks[self.focus]) + 1, len(lines)) - room)
        return [*clipped(lines[self._top :], room, "  ↓ more"), *self._choice_lines(width, height - room - 1)]

    def _work_out(self, values: Values) -> Sequence[Line]:
        assert self.form.preview
        try:
            return self.form.preview(values)
        except Refusal as refusal:
            return [Span(for_screen(refusal), "warn")]

    def _worked_out(self, lines: Sequence[Line]) -> None:
        self._preview, self._working = lines, False

    def _right(self, width: int) -> Sequence[Line]:
        if self._stale and not self.form.slow:
            self._preview, self._stale = self._work_out(self.values), False
        elif self._stale and not self._working:
            self._stale, self._working, values = False, True, self.values.frozen()
            self.desk.host.background(lambda: self._work_out(values), self._worked_out)
        if self._preview is None:
            return [muted("Working it out…")]
        if self._wrapped[0] is not self._preview or self._wrapped[1] != width:
            self._wrapped = self._preview, width, wrapped(self._preview, width)
        return self._wrapped[2]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        note = Span(self.error, "bad") if self.error else muted(self.slot.field.hint if self.slot else "")
        foot = wrapped([note], width)[:5]
        head = self._intro(width)
        room = height - len(head) - max(len(foot), 2)
        if self.form.preview:
            left = 32 if width < 100 else 48
            body = beside(self._left(left, room), clipped(self._right(width - left - 3), room), left, room)
        else:
            body = clipped(self._left(width, room), room)
        return [*head, *body, *[""] * (2 - len(foot)), *foot]
