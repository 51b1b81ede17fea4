"""What the UI has for the campaign as a whole."""

from rules.base.text import choose, clean_name
from tui.features.campaign.forms import restore_form, welcome
from tui.features.campaign.recovery import offer_recovery
from tui.kit.fields import Field
from tui.kit.form import Form
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.state import UiState


def rename_form(ui: UiState) -> None:
    from rules.play.settings import rename_campaign

    ui.ask(
        Form(
            "Rename the campaign",
            [Field("name", "Name", ui.campaign.name, check=clean_name)],
            lambda v: ui.do(rename_campaign, v["name"]),
        )
    )


def look_form(ui: UiState) -> None:
    themes, theme, ascii = ui.host.look()
    fields = [
        Field("theme", "Theme", theme, "pick", themes, "It is remembered."),
        Field("ascii", "ASCII", ascii, "tick", hint="Draw with ASCII characters only.", extra=True),
    ]
    known = {name: name for name in themes}
    ui.ask(
        Form(
            "Theme",
            fields,
            lambda v: ui.host.look(choose("theme", v["theme"], known), v.ticked("ascii")),
            "Use it",
            choice_rows=12,
        )
    )


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.FILES,
            40,
            "restore",
            "",
            "",
            "Restore a backup: as a new campaign",
            restore_form,
            looks=True,
        ),
        Action(
            HelpSection.FILES, 60, "recover", "", "", "Recover a damaged campaign", offer_recovery, looks=True
        ),
        Action(
            HelpSection.FILES,
            70,
            "open",
            "O",
            "campaigns",
            "Open or make another campaign",
            welcome,
            looks=True,
            words="new load switch",
        ),
        Action(HelpSection.FILES, 80, "rename", "", "", "Rename the campaign", rename_form),
        Action(
            HelpSection.FILES,
            90,
            "theme",
            "T",
            "theme",
            "Theme and ASCII mode",
            look_form,
            looks=True,
            words="colours colors dark light appearance settings",
        ),
        Action(
            HelpSection.FILES,
            120,
            "quit",
            "q",
            "quit",
            "Quit: everything is already saved",
            lambda ui: ui.host.leave(),
            looks=True,
            words="exit close leave",
        ),
    ]
)
