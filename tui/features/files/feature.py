"""The import and export actions."""

from dataclasses import replace

from rules.base.text import choose
from rules.records.world import Party
from saves.exports.documents import EXPORTS, export
from saves.exports.formats import FORMATS
from saves.vault_export import VaultReport, export_vault
from tui.features.files.importing import import_form
from tui.features.files.vault_wording import vault_lines
from tui.features.map import file_forms as map_forms
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.progress import Progress
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.output import TO_FILE, copy_or_write
from tui.shell.pickers import pick
from tui.shell.state import UiState


def _export_vault(ui: UiState, folder: str, party: str | None) -> None:
    def report(done: VaultReport) -> None:
        ui.message = vault_lines(done)

    campaign = ui.ledger.campaign
    Progress(ui, "Exporting the vault").run(
        lambda tick: export_vault(campaign, ui.past, folder, party, tick),
        report,
        lambda why: ui.say(why, "bad"),
    )


def _is_vault(values: Values) -> bool:
    return values["table"] == "vault"


def export_form(ui: UiState) -> None:
    """Open the form that exports a sheet, to a file or the clipboard."""

    def submit(v: Values) -> None:
        if v["table"] == "map":
            map_forms.export_form(ui)
            return
        if _is_vault(v):
            _export_vault(ui, v["folder"], v.maybe("party"))
            return
        what = choose("table", v["table"], {each: each for each in EXPORTS})
        form = choose("format", v["format"], {each: each for each in FORMATS})
        text = export(ui.ledger.campaign, ui.past, what, form)
        copy_or_write(ui, f"The {what} export was", text, v.maybe("file"), v.checked("force"))

    if ui.page.sheet_kind == "map":
        map_forms.export_form(ui)
        return
    sheet = ui.page.sheet_kind if ui.page.sheet_kind in EXPORTS else ""
    kinds = "The chronicle is the whole campaign in Markdown. A vault is linked notes for Obsidian."
    again = "Export there again to update it. Files that you have changed are left alone."
    of_a_file = [Field("format", "Format", "", "pick", FORMATS), *TO_FILE]
    fields = [
        Field("table", "Export", sheet, "pick", [*EXPORTS, "map", "vault"], kinds),
        *(replace(field, shown=lambda v: v["table"] in EXPORTS) for field in of_a_file),
        Field("folder", "Folder", "", "path", hint=again, shown=_is_vault),
        pick(
            ui,
            Party,
            "",
            label="For players of",
            blank="none: it holds your secrets",
            extra=True,
            shown=_is_vault,
        ),
    ]
    ui.ask(Form("Export", fields, submit, "Export", choice_rows=8))


def _import(ui: UiState) -> None:
    if ui.page.sheet_kind == "map":
        map_forms.import_form(ui)
    else:
        import_form(ui)


FEATURE = Feature(
    actions=[
        Action(
            "import",
            "Import: creatures, regions, tables, hunters, topics or a map",
            _import,
            words="load csv spreadsheet file",
        ),
        Action(
            "export",
            "Export: a list, the map, the chronicle, or a vault for Obsidian",
            export_form,
            read_only=True,
            words="save csv markdown print file wiki folder svg",
        ),
    ]
)
