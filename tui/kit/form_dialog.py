"""Drawing a form: its fields on the left, and on the right what they would come to."""

from collections.abc import Sequence

from rules.base.refusal import Refusal
from tui.kit.dialogs import Owner
from tui.kit.editor import Editor
from tui.kit.fields import FieldState, Values
from tui.kit.form import Form, FormInput
from tui.text.lines import Line, OnClick, Span, beside, clipped, fit, for_screen, muted, wrapped

_SHORTEST = {"note": 3, "lines": 11}
_TALLEST = {"note": 12, "lines": 30}


def _has_choices(state: FieldState) -> bool:
    return bool(state.field.choices) or state.field.kind == "path" or bool(state.field.new)


class FormDialog(FormInput):
    def __init__(self, ui: Owner, form: Form) -> None:
        super().__init__(ui, form)
        self._working, self._top = False, 0
        self._preview: Sequence[Line] | None = None
        self._wrapped: tuple[object, int, Sequence[Line]] = (None, 0, [])
        self._preview_top = 0
        self._preview_page = 0  # the rows that PgDn moves, while the preview is too long to show
        self._spare_rows = 0

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown") and self._preview_page:
            self._preview_top += self._preview_page if key == "pagedown" else -self._preview_page
        else:
            super().press(key)

    def _rows_of(self, state: FieldState) -> int:
        """A box of several lines grows with its text."""
        kind = state.field.kind
        if kind not in _SHORTEST:
            return 1
        return max(min(state.editor.row_count, self._spare_rows, _TALLEST[kind]), _SHORTEST[kind])

    def _choice_rows(self) -> int:
        return self.form.choice_rows + 1 if any(map(_has_choices, self.states)) else 0

    def size(self, width: int, height: int) -> tuple[int, int]:
        form = self.form
        width = min(width, 130 if form.preview else 90)
        around = len(self._intro(width)) + len(self.states) + self._choice_rows() + 2
        self._spare_rows = height - around
        left = sum(map(self._rows_of, self.states)) + 1 + self._choice_rows()
        body = max(left, form.preview_rows + (4 if height > 30 else 0) if form.preview else 0)
        return width, min(len(self._intro(width)) + body + 2, height)

    def _intro(self, width: int) -> list[Line]:
        return [*wrapped(self.form.intro, width)[:6], ""] if self.form.intro else []

    def _field_lines(self, place: int, labels: int, width: int) -> list[Line]:
        state, focused, click = (self.states[place], place == self.focus, OnClick(self.click_field, place))
        field = state.field
        if field.kind == "tick":
            source = "" if state.editor.text or not field.follows else f" {field.blank}"
            rows = [
                [
                    Span("[x]" if self.shows_ticked(state) else "[ ]", "caret" if focused else ""),
                    muted(source),
                ]
            ]
        else:
            blank = field.blank or (self.values[field.key] if field.kind == "pick" else "")
            shown = state.editor if state.moved is None else Editor(self.values[field.key])
            rows = shown.draw(width - labels, self._rows_of(state), focused, blank)
        label = Span(f"{'›' if focused else ' '} {field.label}", "key" if focused else "label")
        if state.fault:
            label = Span(f"{'›' if focused else ' '}!{field.label}", "bad")
        lines = [[*fit(label if row is rows[0] else "", labels), *row] for row in rows]
        return [[Span(text, role, click) for text, role, _ in line] for line in lines]

    def _choice_lines(self, width: int, height: int) -> list[Line]:
        state = self.current
        if state is None or height < 1 or not _has_choices(state):
            return []
        found, now = state.suggestions(self.values), state.highlight(self.values)
        top = (now or 0) // height * height
        count = (
            f" {top + 1}-{min(top + height, len(found))} of {len(found):,} " if len(found) > height else ""
        )
        lines: list[Line] = [
            muted(
                f"{count:─>{width}}" if found or state.field.kind != "pick" else f"{' no match ':─>{width}}"
            )
        ]
        for place, choice in enumerate(found[top : top + height], top):
            remark = state.remark(choice, self.values)
            line = [
                *fit(f"{'›' if place == now else ' '} {choice}", width - min(len(remark), width // 2) - 1),
                muted(f" {remark}"),
            ]
            lines.append(
                [
                    Span(s.text, "cursor" if place == now else s.role, OnClick(self.click_choice, place))
                    for s in fit(line, width)
                ]
            )
        return lines

    def _left(self, width: int, height: int) -> list[Line]:
        labels = max((len(state.field.label) for state in self.states), default=0) + 4
        blocks = [self._field_lines(place, labels, width) for place in range(len(self.states))]
        here = self.current is None
        button = Span(
            f"[ {self.form.button} ]",
            "cursor" if here else "title",
            OnClick(self.click_field, len(self.states)),
        )
        blocks.append([[Span("›" if here else " ", "key"), " " * (labels - 1), button]])
        lines = [line for block in blocks for line in block]
        choosing = self.current is not None and _has_choices(self.current)
        room = min(len(lines), height - (min(self._choice_rows(), 4) if choosing else 0))
        first = sum(map(len, blocks[: self.focus]))
        # One line beyond the focus stays in view, as the last line may be taken by the word "more".
        lowest = min(first + len(blocks[self.focus]) + 1, len(lines)) - room
        self._top = max(min(self._top, first, len(lines) - room), lowest)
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
        if self.stale and not self.form.slow:
            self._preview, self.stale = self._work_out(self.values), False
        elif self.stale and not self._working:
            self.stale, self._working, values = False, True, self.values.frozen()
            self.ui.host.background(lambda: self._work_out(values), self._worked_out)
        if self._preview is None:
            return [muted("Working it out…")]
        if self._wrapped[0] is not self._preview or self._wrapped[1] != width:
            self._wrapped = self._preview, width, wrapped(self._preview, width)
        return self._wrapped[2]

    def _scrolled(self, width: int, height: int) -> list[Line]:
        rows = self._right(width)
        if len(rows) <= height:
            self._preview_top = self._preview_page = 0
            return list(rows)
        shown = self._preview_page = max(height - 1, 1)
        top = self._preview_top = max(min(self._preview_top, len(rows) - shown), 0)
        where = f"{top + 1}-{top + shown} of {len(rows):,} lines: PgUp, PgDn"
        return [*rows[top : top + shown], muted(where)]

    def _foot(self, width: int) -> list[Line]:
        """What is wrong, and then what the field under the cursor wants."""
        state = self.current
        if wrong := self.error or (state.fault if state else ""):
            return list(wrapped([Span(wrong, "bad")], width))
        marked = wrapped([Span(each.fault, "bad") for each in self.states if each.fault][:1], width)
        hint = wrapped([muted(state.field.hint)], width) if state and state.field.hint else []
        return list(marked if marked and len(marked) + len(hint) > 2 else marked + hint)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        foot = self._foot(width)[:5]
        head = self._intro(width)
        room = height - len(head) - max(len(foot), 2)
        if self.form.preview:
            left = self.form.left + (0 if width < 100 else 16)
            body = beside(self._left(left, room), self._scrolled(width - left - 3, room), left, room)
        else:
            body = clipped(self._left(width, room), room)
        return [*head, *body, *[""] * (2 - len(foot)), *foot]
