"""A form whose preview is a drawing."""

from tui.kit.form_dialog import FormDialog
from tui.text.lines import Line


class DrawnForm(FormDialog):
    """The preview is worked out again whenever its room changes."""

    room = 0, 0

    def _scrolled(self, width: int, height: int) -> list[Line]:
        if (width, height) != self.room:
            self.room, self.stale = (width, height), True
        return super()._scrolled(width, height)
