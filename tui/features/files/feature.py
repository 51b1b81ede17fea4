"""The import and export actions."""

from rules.base.text import choose
from rules.records.world import Party
from saves.exports.documents import EXPORTS, export
from saves.exports.formats import FORMATS
from saves.vault_export import VaultReport, export_vault
from tui.features.files.importing import import_form
from tui.features.files.vault_wording import vault_lines
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.progress import Progress
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature
from tui.shell.output import TO_FILE, copy_or_write
from tui.shell.pickers import pick
from tui.shell.state import UiState


def export_form(ui: UiState) -> None:
    """Open the form that exports a sheet, to a file or the clipboard."""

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
            ui.page.sheet_kind if ui.page.sheet_kind in EXPORTS else "",
            "pick",
            EXPORTS,
            "The chronicle is the whole campaign, always in Markdown.",
        ),
        Field("format", "Format", "", "pick", FORMATS),
        *TO_FILE,
    ]
    ui.ask(Form("Export", fields, submit, "Export", choice_rows=8))


def vault_form(ui: UiState) -> None:
    """Open the form that exports linked Markdown notes to a folder."""

    def submit(v: Values) -> None:
        def report(done: VaultReport) -> None:
            ui.message = vault_lines(done)

        campaign, folder, party = ui.ledger.campaign, v["folder"], v.maybe("party")
        Progress(ui, "Exporting the vault").run(
            lambda tick: export_vault(campaign, ui.past, folder, party, tick),
            report,
            lambda why: ui.say(why, "bad"),
        )

    hint = "Export there again to update it. Files that you have changed are left alone."
    fields = [
        Field("folder", "Folder", "", "path", hint=hint),
        pick(ui, Party, "", label="For players of", blank="none: it holds your secrets", extra=True),
    ]
    ui.ask(Form("Export a vault for Obsidian", fields, submit, "Export"))


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.FILES,
            10,
            "import",
            "Import: creatures, regions, tables, hunters, topics or a map",
            import_form,
            key="i",
            label="import",
            words="load csv spreadsheet file",
            aliases=("import-map",),
        ),
        Action(
            HelpSection.FILES,
            20,
            "export",
            "Export: a list, or the whole chronicle",
            export_form,
            key="X",
            label="export",
            read_only=True,
            words="save csv markdown print file",
        ),
        Action(
            HelpSection.FILES,
            22,
            "export-vault",
            "Export a vault: linked notes for Obsidian",
            vault_form,
            read_only=True,
            words="markdown wiki folder",
        ),
    ]
)
