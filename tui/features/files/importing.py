"""Importing a file: pick it, see how it was understood, correct that, and confirm."""

from dataclasses import replace
from functools import partial

from rules.base.refusal import Refusal
from rules.base.text import choose, plural
from saves.codepages import USUAL
from saves.imports.action import import_sheets
from saves.imports.choosing import SeveralTables, pick_sheets
from saves.imports.kinds import KINDS
from saves.imports.layout import read_layout
from saves.imports.reading import pasted_sheets, read_sheets
from saves.imports.report import ImportReport, ImportRequest
from saves.sheets.sheet import Sheet
from saves.store.ledger import Done
from tui.features.creatures.forms import RARITIES
from tui.features.files.table_picker import TablePicker
from tui.features.files.wording import report_lines
from tui.features.map.file_forms import review_map
from tui.features.regions.forms import terrain_field
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.kit.progress import Progress
from tui.shell.pickers import biomes
from tui.shell.state import UiState
from tui.text.lines import Line, Span

_COMPARED = 20
_OFFERED = [*KINDS, "map"]


def import_pasted(ui: UiState, kind: str, text: str) -> None:
    ui.require_today()
    kind = choose("kind of import", kind, {each: each for each in KINDS})
    _pick_table(ui, kind, pasted_sheets(text, "pasted text", KINDS[kind].headers))


class _ImportDialog(FormDialog):
    """Several lines that are pasted are the table itself, and not its path."""

    def __init__(self, ui: UiState, form: Form) -> None:
        super().__init__(ui, form)
        self._import = partial(import_pasted, ui)

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self.error = self.ui.attempt(self, lambda: self._import(self.values["kind"], text))
        else:
            super().paste(text)


def import_form(ui: UiState, kind: str = "", file: str = "", encoding: str = "", error: str = "") -> None:
    def read(v: Values) -> None:
        kind = v["kind"]
        file, encoding = v["file"].strip(), v["encoding"].strip()
        if kind == "map":
            review_map(ui, file)
            return
        Progress(ui, "Reading", stoppable=True).run(
            lambda tick: read_sheets(file, KINDS[kind].headers, encoding, tick),
            lambda sheets: _pick_table(ui, kind, sheets),
            lambda why: import_form(ui, kind, file, encoding, why),
        )

    if not kind and ui.page.table in KINDS:
        kind = ui.page.table
    fields = [
        Field(
            "kind",
            "Import",
            kind,
            "pick",
            _OFFERED,
            "Bring regions first, so that creatures have somewhere to live.",
        ),
        Field(
            "file",
            "File",
            file,
            "path",
            hint="CSV, a spreadsheet, Markdown, Foundry JSON or a whole folder. Tab completes the path. "
            "Or paste the rows themselves.",
            existing=True,
        ),
        Field(
            "encoding",
            "Encoding",
            encoding,
            "open",
            USUAL,
            "The code page of a file that is not Unicode.",
            "Unicode",
            extra=True,
        ),
    ]
    intro = [Span(error, "bad")] if error else []
    form = Form("Import", fields, read, "Read it", intro, start="file" if kind else "", choice_rows=8)
    ui.open(_ImportDialog(ui, form))


def _pick_table(ui: UiState, kind: str, sheets: list[Sheet]) -> None:
    try:
        likely = pick_sheets(sheets)
    except SeveralTables:
        likely = []
    if likely and (likely[0].shape == "note" or sum(not sheet.fault for sheet in sheets) == 1):
        _review(ui, kind, sheets, None)
    else:
        picker: TablePicker = TablePicker(
            ui, sheets, likely, lambda numbers: _review(ui, kind, sheets, numbers, picker)
        )
        ui.open(picker)


def _fill_fields(ui: UiState, kind: str, tables: int) -> list[Field]:
    hint = "For rows that have none."
    if kind == "creatures":
        return [Field("rarity", "Fill rarity", "", "pick", RARITIES, hint, "none")]
    if kind == "regions":
        terrain = replace(terrain_field(blank="none"), label="Fill terrain", hint=hint)
        return [Field("biome", "Fill biome", "", "open", biomes(ui), hint, "none"), terrain]
    if not KINDS[kind].headers.rolled:
        return []
    dice = Field(
        "dice",
        "Fill dice",
        hint="For a table that names none, or none that can be rolled.",
        blank="its own",
        extra=True,
    )
    hint = "Fumbles roll on the table named for the biome."
    biome = Field("biome", "For biome", "", "open", biomes(ui), hint, "its own title")
    return [biome, dice] if tables == 1 else [dice]


def _column_fields(kind: str, picked: list[Sheet]) -> list[Field]:
    """None unless the tables are alike, since a column is chosen once for them all."""
    importer = KINDS[kind]
    try:
        layouts = [read_layout(importer.headers, sheet) for sheet in picked[:_COMPARED]]
    except Refusal:
        return []  # the preview says why
    if len(picked) > _COMPARED or any(layout.header != layouts[0].header for layout in layouts):
        return []
    labels = [f"{place + 1} {text}".strip() for place, text in enumerate(layouts[0].header)]
    guessed = {field: labels[place] for field, place in layouts[0].columns.items()}
    hint = "The column that holds this. Delete it to leave the column out."
    return [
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
        for field in importer.headers.fields
        if field != "exported"  # only our own export writes it
    ]


def _review(
    ui: UiState, kind: str, sheets: list[Sheet], table: str | None, picker: TablePicker | None = None
) -> None:
    picked = pick_sheets(sheets, table)
    columns = _column_fields(kind, picked)

    def request(v: Values) -> tuple[list[Sheet], ImportRequest]:
        changed = [field for field in columns if v[field.key].strip() != field.value]
        settings = [f"{x.key.removeprefix('column ')}={v[x.key].strip().partition(' ')[0]}" for x in changed]
        fallbacks = (v.maybe("rarity"), v.maybe("terrain"), v.maybe("biome"), v.maybe("dice"))
        return sheets, ImportRequest(kind, *fallbacks, [table] if table else (), settings)

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(import_sheets, *request(values))
        return report_lines(done.value, done.warnings)

    def imported(done: Done[ImportReport]) -> None:
        if picker:
            ui.close(picker)
        ui.report(done)
        ui.pages.show_table(kind)

    def submit(values: Values) -> None:
        asked = request(values)

        def again(why: str) -> None:
            dialog.error = why
            ui.open(dialog)

        Progress(ui, "Importing", stoppable=True).run(
            lambda tick: ui.ledger.do(import_sheets, *asked, tick), imported, again
        )

    noun = "note" if picked[0].shape == "note" else "table"
    source = picked[0].title if len(picked) == 1 else plural(len(picked), noun)
    fills = _fill_fields(ui, kind, len(picked))
    form = Form(
        f"Import {kind} from {source}",
        [*fills, *columns],
        submit,
        "Import",
        preview=preview,
        preview_rows=18,
        slow=True,
        start="" if fills else "button",
    )
    if picker:
        ui.open(picker)  # it waits beneath, so that Esc comes back to the ticks
    ui.open(dialog := FormDialog(ui, form))
