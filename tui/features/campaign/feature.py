"""The UI's actions for the campaign as a whole."""

from collections.abc import Sequence

from rules.base.text import clean_name
from saves.locations import save_preferences
from tui.features.campaign.forms import restore_form, welcome
from tui.features.campaign.recovery import offer_recovery
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.state import UiState
from tui.text.lines import Line


def rename_form(ui: UiState) -> None:
    from rules.play.settings import rename_campaign

    ui.ask(
        Form(
            "Rename the campaign",
            [Field("name", "Name", ui.world.name, check=clean_name)],
            lambda v: ui.do(rename_campaign, v["name"]),
        )
    )


class ThemeDialog(FormDialog):
    """Shows each theme as the cursor reaches it. Esc puts the old one back."""

    dims_page = False

    def __init__(self, ui: UiState) -> None:
        self._themes, theme, ascii = ui.host.look()
        self._kept = theme, ascii
        fields = [
            Field("theme", "Theme", theme, "pick", self._themes, "The screen shows each as you move."),
            Field("ascii", "ASCII", ascii, "tick", hint="Draw with ASCII characters only.", extra=True),
        ]
        form = Form("Theme", fields, self._keep, "Use it", fleeting=True, choice_rows=10)
        super().__init__(ui, form)

    def _keep(self, values: Values) -> None:
        self._kept = values["theme"], values.ticked("ascii")
        self.ui.host.set_look(*self._kept)
        save_preferences(theme=self._kept[0], ascii=self._kept[1])

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self.values["theme"] in self._themes:
            self.ui.host.set_look(self.values["theme"], self.values.ticked("ascii"))
        return super().draw(width, height)

    def press(self, key: str) -> None:
        super().press(key)
        if key == "escape":
            self.ui.host.set_look(*self._kept)


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.FILES,
            40,
            "restore",
            "Restore a backup: as a new campaign",
            restore_form,
            read_only=True,
        ),
        Action(
            HelpSection.FILES, 60, "recover", "Recover a damaged campaign", offer_recovery, read_only=True
        ),
        Action(
            HelpSection.FILES,
            70,
            "open",
            "Open or make another campaign",
            welcome,
            key="O",
            label="campaigns",
            read_only=True,
            words="new load switch",
        ),
        Action(HelpSection.FILES, 80, "rename", "Rename the campaign", rename_form),
        Action(
            HelpSection.FILES,
            90,
            "theme",
            "Theme: colours, and ASCII mode",
            lambda ui: ui.open(ThemeDialog(ui)),
            key="T",
            label="theme",
            read_only=True,
            words="colours colors dark light appearance settings",
        ),
        Action(
            HelpSection.FILES,
            120,
            "quit",
            "Quit: everything is already saved",
            lambda ui: ui.host.leave(),
            key="q",
            label="quit",
            read_only=True,
            words="exit close leave",
        ),
    ]
)
