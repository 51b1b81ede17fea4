"""Drawing a form: its fields on the left, and a preview of the result on the right."""

from collections.abc import Sequence

from rules.base.refusal import Refusal
from tui.kit.dialogs import Owner, content_width
from tui.kit.editor import Editor
from tui.kit.fields import FieldState, Values
from tui.kit.form import Form, FormInput
from tui.text.lines import Line, OnClick, Span, beside, clipped, fit, muted, width_of, wrapped

_FEWEST_ROWS = {"note": 3, "lines": 11}  # of a field of several lines, which grows with its text
_MOST_ROWS = {"note": 12, "lines": 30}
_FIELD_WIDTHS = {"note": 58, "lines": 64, "path": 58, "many": 46}
_FIELD_WIDTH = 34
_PREVIEW_WIDTH, _DRAWING_WIDTH = 56, 84
_HINT_ROWS = 2


def _has_choices(state: FieldState) -> bool:
    if state.open_link is not None:
        return True
    return bool(state.field.choices) or state.field.kind == "path" or bool(state.field.new)


class FormDialog(FormInput):
    def __init__(self, ui: Owner, form: Form) -> None:
        super().__init__(ui, form)
        self.room = 0, 0  # the width and height that the preview has
        self._label_width = max((width_of(state.field.label) for state in self.all_states), default=0) + 4
        self._left_width = form.left
        self._top = 0
        self._spare_rows = 0
        self._computing = False
        self._preview: Sequence[Line] | None = None
        self._wrapped: tuple[object, int, Sequence[Line]] = (None, 0, [])
        self._preview_top = 0
        self._preview_page = 0  # the rows that PgDn moves, while the preview is too long to show
        self._room_offered = 0, 0
        self._width = self._height = self._hint_rows = 0

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown") and self._preview_page:
            self._preview_top += self._preview_page if key == "pagedown" else -self._preview_page
        else:
            super().press(key)

    def _rows_of(self, state: FieldState) -> int:
        kind = state.field.kind
        if kind not in _FEWEST_ROWS:
            return 1
        return max(min(state.editor.row_count, self._spare_rows, _MOST_ROWS[kind]), _FEWEST_ROWS[kind])

    def _choice_rows(self) -> int:
        """Return the rows that the focused field's choices need, with the rule above them."""
        state = self.current
        if state is None or not _has_choices(state) or self.outdated:
            return 0
        return min(len(state.suggestions(self.values)), self.form.choice_rows) + 1

    def _choose_width(self, room: int) -> None:
        form, hints = self.form, [state.field.hint for state in self.all_states]
        if form.preview:
            self._left_width = form.left + (0 if room < 100 else 10)
            wanted = self._left_width + 3 + (_DRAWING_WIDTH if form.drawing else _PREVIEW_WIDTH)
        else:
            fields = max(
                (_FIELD_WIDTHS.get(each.field.kind, _FIELD_WIDTH) for each in self.all_states), default=0
            )
            hint = min(max(map(len, hints), default=0) // _HINT_ROWS + 8, 76)
            wanted = max(self._label_width + fields, hint, content_width(form.intro, self.title))
        self._width = min(wanted, room)
        self._hint_rows = max([1, *(len(wrapped([hint], self._width)) for hint in set(hints))])

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Fit the content. It grows as that does, but never shrinks, so that it keeps still under typing."""
        if self._room_offered != (width, height):
            self._room_offered, self._height = (width, height), 0
            self._choose_width(width)
        form, width = self.form, self._width
        around = len(self._intro(width)) + max(self._hint_rows, len(self._foot(width)))
        self._spare_rows = height - around - len(self.states) - self._choice_rows()
        body = sum(map(self._rows_of, self.states)) + 1 + self._choice_rows()
        if form.preview:
            body = max(body, form.preview_rows if form.slow else 0)
        if form.preview and not form.drawing:
            body = max(body, len(self._preview_lines(width - self._left_width - 3)))
        self._height = max(self._height, around + body + 1)
        return width, min(self._height, height)

    def _intro(self, width: int) -> list[Line]:
        return [*wrapped(self.form.intro, width)[:6], ""] if self.form.intro else []

    def _input_rows(self, state: FieldState, width: int, focused: bool) -> list[list[Span]]:
        field = state.field
        if field.kind == "checkbox":
            box = Span("[x]" if self.shows_checked(state) else "[ ]", "caret" if focused else "")
            return [[box, muted(f" {field.blank}" if field.follows and not state.editor.text else "")]]
        blank = field.blank or (self.values[field.key] if field.kind == "pick" else "")
        editor = state.editor
        if state.moved is not None and state.open_link is None:
            editor = Editor(self.values[field.key])
        return editor.draw(width, self._rows_of(state), focused, blank)

    def _field_lines(self, place: int, width: int) -> list[Line]:
        state, focused, click = self.states[place], place == self.focus, OnClick(self.click_field, place)
        pointer = "›" if focused else " "
        label = Span(f"{pointer} {state.field.label}", "key" if focused else "label")
        if state.fault:
            label = Span(f"{pointer}!{state.field.label}", "bad")
        rows = self._input_rows(state, width - self._label_width, focused)
        lines = [[*fit(label if row is rows[0] else "", self._label_width), *row] for row in rows]
        return [[Span(text, role, click) for text, role, _ in line] for line in lines]

    def _button_line(self, width: int) -> Line:
        """Return the button, which is marked while Enter would press it, and the rule over the options."""
        state, click = self.current, OnClick(self.click_field, len(self.states))
        armed = self.next_field is None and not (state and state.field.kind == "lines")
        role = "key" if armed else "label"
        button = Span(f"[ {self.button}{' ↵' if armed else ''} ]", role if state else "cursor", click)
        line = [Span("  " if state else "› ", "key"), button]
        spare = width - width_of(line) - 1
        if self.main_count < len(self.states) and spare > 0:
            words = " options: Tab" if spare > 13 else ""
            line.append(Span(f" {words:─>{spare}}", "faint"))
        return line

    def _choice_lines(self, width: int, height: int) -> list[Line]:
        state = self.current
        if state is None or height < 0 or not self._choice_rows():
            return []
        height = max(height, 1)
        found, now = state.suggestions(self.values), state.highlight(self.values)
        top = (now or 0) // height * height
        caption = ""
        if len(found) > height:
            caption = f" {top + 1}-{min(top + height, len(found))} of {len(found):,}"
        elif not found and state.field.kind == "pick":
            caption = " no match"
        elif not found:
            return []
        lines: list[Line] = [Span(f"{caption:─>{width}}", "faint")]
        for place, choice in enumerate(found[top : top + height], top):
            remark = state.remark(choice, self.values)
            name = fit(f"{'›' if place == now else ' '} {choice}", width - min(len(remark), width // 2) - 1)
            click = OnClick(self.click_choice, place)
            row = fit([*name, muted(f" {remark}")], width)
            lines.append([Span(span.text, "cursor" if place == now else span.role, click) for span in row])
        return lines

    def _left_lines(self, width: int, height: int) -> list[Line]:
        """Return the fields and the button, scrolled to the focus, and then the focused field's choices."""
        blocks = [self._field_lines(place, width) for place in range(len(self.states))]
        blocks.insert(self.main_count, [self._button_line(width)])
        focus = self.focus + (self.focus >= self.main_count) if self.current else self.main_count
        lines = [line for block in blocks for line in block]
        room = min(len(lines), height - min(self._choice_rows(), 5))
        first = sum(map(len, blocks[:focus]))
        # One line beyond the focus stays in view, as the last line may be taken by the word "more".
        lowest = min(first + len(blocks[focus]) + 1, len(lines)) - room
        self._top = max(min(self._top, first, len(lines) - room), lowest)
        return [*clipped(lines[self._top :], room, "  ↓ more"), *self._choice_lines(width, height - room - 1)]

    def _compute_preview(self, values: Values) -> Sequence[Line] | Exception:
        assert self.form.preview
        try:
            return self.form.preview(values)
        except Refusal as refusal:
            return [Span(str(refusal), "warn")]
        except Exception as error:
            return error

    def _show_preview(self, result: Sequence[Line] | Exception) -> None:
        self._computing = False
        if not isinstance(result, Exception):
            self._preview = result
        elif not (self.stale or self.outdated):  # or else the campaign changed under it, which is no bug
            self._preview = [Span(self.ui.note_error(result), "bad")]

    def _preview_lines(self, width: int) -> Sequence[Line]:
        if self.outdated:
            return []
        if self.stale and not self._computing:
            self.stale = False
            if self.form.slow:
                self._computing, values = True, self.values.frozen()
                self.ui.host.background(lambda: self._compute_preview(values), self._show_preview)
            else:
                self._show_preview(self._compute_preview(self.values))
        if self._preview is None:
            return [muted("Working it out…")]
        if self._wrapped[0] is not self._preview or self._wrapped[1] != width:
            self._wrapped = self._preview, width, wrapped(self._preview, width)
        return self._wrapped[2]

    def _right_lines(self, width: int, height: int) -> list[Line]:
        """Return the part of the preview that is scrolled into view."""
        if self.form.drawing and self.room != (width, height):
            self.room, self.stale = (width, height), True
        rows = self._preview_lines(width)
        if len(rows) <= height:
            self._preview_top = self._preview_page = 0
            return list(rows)
        shown = self._preview_page = max(height - 1, 1)
        top = self._preview_top = max(min(self._preview_top, len(rows) - shown), 0)
        where = f"{top + 1}-{top + shown} of {len(rows):,} lines: PgUp, PgDn"
        return [*rows[top : top + shown], muted(where)]

    def _foot(self, width: int) -> list[Line]:
        """Return what is wrong, or else the hint of the focused field."""
        state = self.current
        if wrong := self.outdated or self.error or (state.fault if state else ""):
            return list(wrapped([Span(wrong, "bad")], width)[:5])
        faults = wrapped([Span(each.fault, "bad") for each in self.states if each.fault][:1], width)
        hint = wrapped([muted(state.field.hint)], width) if state and state.field.hint else []
        if faults and len(faults) + len(hint) > _HINT_ROWS:
            return [*faults[:5]]
        return [*faults, *hint]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        head, foot = self._intro(width), self._foot(width)
        foot += [""] * (self._hint_rows - len(foot))
        if height >= self._height:  # a form that is short of room gives up the gap first
            foot.insert(0, "")
        room = height - len(head) - len(foot)
        if not self.form.preview:
            return [*head, *clipped(self._left_lines(width, room), room), *foot]
        left = self._left_width
        body = beside(self._left_lines(left, room), self._right_lines(width - left - 3, room), left, room)
        return [*head, *body, *foot]
