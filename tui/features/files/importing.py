"""Importing a file: pick it, see how it was understood, correct that, and confirm."""

from dataclasses import replace

from rules.base.text import choose
from saves.imports.action import import_sheets
from saves.imports.kinds import KINDS
from saves.imports.layout import SeveralTables, pick_sheets, understand
from saves.imports.reading import read_sheets
from saves.imports.tally import Fill, Tally
from saves.sheets.sheet import Sheet
from saves.store.ledger import Done
from tui.features.creatures.forms import RARITIES
from tui.features.files.wording import tally_lines
from tui.features.regions.forms import terrain_field
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.kit.progress import Progress
from tui.shell.pickers import biomes
from tui.shell.state import UiState
from tui.text.lines import Line, Span, for_screen
from tui.text.listing import Listing


def import_form(ui: UiState, kind: str = "", file: str = "", error: str = "") -> None:
    def read(v: Values) -> None:
        kind, file = choose("kind of import", v["kind"], {each: each for each in KINDS}), v["file"].strip()
        Progress(ui, "Reading").run(
            lambda _: read_sheets(file),
            lambda sheets: _pick_table(ui, kind, sheets),
            lambda why: import_form(ui, kind, file, why),
        )

    if not kind and ui.page.table in KINDS:
        kind = ui.page.table
    fields = [
        Field(
            "kind",
            "Import",
            kind,
            "pick",
            list(KINDS),
            "Bring regions first, so that creatures have somewhere to live.",
        ),
        Field(
            "file",
            "File",
            file,
            "path",
            hint="CSV, TSV, xlsx, Markdown or Foundry JSON. Tab completes the path.",
            existing=True,
        ),
    ]
    intro = [Span(error, "bad")] if error else []
    ui.ask(Form("Import", fields, read, "Read it", intro, start="file" if kind else "", choice_rows=8))


def _pick_table(ui: UiState, kind: str, sheets: list[Sheet]) -> None:
    try:
        pick_sheets(KINDS[kind].headers, sheets, None)
    except SeveralTables as several:
        rows = [
            *(
                (str(n), label, " | ".join(sheet.rows[0].cells))
                for n, (label, sheet) in enumerate(zip(several.labels, sheets, strict=True), 1)
            ),
            ("all", "All of them", ""),
        ]
        listing = Listing(("Table", "First row"), rows, lambda row: row[1:], "")
        ui.open(Chooser(ui, "Which table?", listing, lambda row: _review(ui, kind, sheets, row[0])))
    else:
        _review(ui, kind, sheets, None)


def _fill_fields(ui: UiState, kind: str) -> list[Field]:
    hint = "For rows that have none."
    if kind == "creatures":
        return [Field("rarity", "Fill rarity", "", "pick", RARITIES, hint, "none")]
    if kind == "regions":
        terrain = replace(terrain_field(blank="none"), label="Fill terrain", hint=hint)
        return [Field("biome", "Fill biome", "", "open", biomes(ui), hint, "none"), terrain]
    return [
        Field(
            "biome",
            "For biome",
            "",
            "open",
            biomes(ui),
            "Fumbles roll on the table named for the biome.",
            "its own title",
        )
    ]


def _review(ui: UiState, kind: str, sheets: list[Sheet], table: str | None) -> None:
    layout = understand(KINDS[kind].headers, pick_sheets(KINDS[kind].headers, sheets, table)[0])
    labels = [f"{place + 1} {text}".strip() for place, text in enumerate(layout.header)]
    guessed = {field: labels[place] for field, place in layout.columns.items()}

    def request(v: Values) -> tuple[str, list[Sheet], Fill, str | None, list[str]]:
        chosen = {field: v[f"column {field}"].strip() for field in KINDS[kind].headers.fields}
        columns = [
            f"{field}={label.partition(' ')[0]}"
            for field, label in chosen.items()
            if label != guessed.get(field, "")
        ]
        return kind, sheets, Fill(v.maybe("rarity"), v.maybe("terrain"), v.maybe("biome")), table, columns

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(import_sheets, *request(values))
        lines = tally_lines(replace(done.value, readings=[]))
        return [lines[0], *(Span(for_screen(warning), "warn") for warning in done.warnings[:3]), *lines[1:]]

    def imported(done: Done[Tally]) -> None:
        ui.report(done)
        ui.pages.show_table(kind)

    def submit(values: Values) -> None:
        asked = request(values)

        def again(why: str) -> None:
            dialog.error = why
            ui.open(dialog)

        Progress(ui, "Importing").run(lambda tick: ui.ledger.do(import_sheets, *asked, tick), imported, again)

    hint = "The column that holds this. Delete it to leave the column out."
    columns = [
        Field(
            f"column {field}",
            field.capitalize(),
            guessed.get(field, ""),
            "pick",
            labels,
            hint,
            "no column",
            extra=True,
        )
        for field in KINDS[kind].headers.fields
    ]
    form = Form(
        f"Import {kind} from {layout.title}",
        [*_fill_fields(ui, kind), *columns],
        submit,
        "Import",
        preview=preview,
        preview_rows=18,
        slow=True,
        confirm=True,
    )
    ui.open(dialog := FormDialog(ui, form))
