"""The UI's actions for the campaign as a whole."""

from collections.abc import Sequence

from saves.locations import save_preferences
from tui.features.campaign.forms import welcome
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.state import UiState
from tui.text.lines import Line


class ThemeDialog(FormDialog):
    """Shows each theme as the cursor reaches it. Esc puts the old one back."""

    dims_page = False

    def __init__(self, ui: UiState) -> None:
        self._themes, theme, ascii = ui.host.look()
        self._kept = theme, ascii
        fields = [
            Field("theme", "Theme", theme, "pick", self._themes, "The screen shows each as you move."),
            checkbox("ascii", "ASCII", "Draw with ASCII characters only.", ascii),
        ]
        form = Form("Theme", fields, self._keep, "Use it", fleeting=True, choice_rows=10)
        super().__init__(ui, form)

    def _keep(self, values: Values) -> None:
        self._kept = values["theme"], values.checked("ascii")
        self.ui.host.set_look(*self._kept)
        save_preferences(theme=self._kept[0], ascii=self._kept[1])

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self.values["theme"] in self._themes:
            self.ui.host.set_look(self.values["theme"], self.values.checked("ascii"))
        return super().draw(width, height)

    def press(self, key: str) -> None:
        super().press(key)
        if key == "escape":
            self.ui.host.set_look(*self._kept)


FEATURE = Feature(
    actions=[
        Action(
            "open",
            "Campaigns: open, make or rename one, or restore a backup",
            welcome,
            read_only=True,
            words="new load switch another",
        ),
        Action(
            "theme",
            "Theme: colours, and ASCII mode",
            lambda ui: ui.open(ThemeDialog(ui)),
            read_only=True,
            words="colours colors dark light appearance settings",
        ),
        Action(
            "quit",
            "Quit: everything is already saved",
            lambda ui: ui.host.leave(),
            read_only=True,
            words="exit close leave",
        ),
    ]
)
