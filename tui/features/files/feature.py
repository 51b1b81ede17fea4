"""The import and export actions."""

from rules.base.text import choose
from saves.exports.documents import EXPORTS, export
from saves.exports.formats import FORMATS
from tui.features.files.importing import import_form
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.output import TO_FILE, copy_or_write
from tui.shell.state import UiState


def export_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        what = choose("table", v["table"], {each: each for each in EXPORTS})
        form = choose("format", v["format"], {each: each for each in FORMATS})
        copy_or_write(
            ui,
            f"The {what} export was",
            export(ui.ledger.campaign, ui.past, what, form),
            v.maybe("file"),
            v.ticked("force"),
        )

    fields = [
        Field(
            "table",
            "Export",
            ui.page.table if ui.page.table in EXPORTS else "",
            "pick",
            EXPORTS,
            "The chronicle is the whole campaign, always in Markdown.",
        ),
        Field("format", "Format", "", "pick", FORMATS),
        *TO_FILE,
    ]
    ui.ask(Form("Export", fields, submit, "Export", choice_rows=8))


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.FILES,
            10,
            "import",
            "i",
            "import",
            "Import: creatures, regions, tables, hunters, topics or a map",
            import_form,
            words="load csv spreadsheet file",
            aliases=("import-map",),
        ),
        Action(
            HelpSection.FILES,
            20,
            "export",
            "X",
            "export",
            "Export: a list, or the whole chronicle",
            export_form,
            looks=True,
            words="save csv markdown print file",
        ),
    ]
)
