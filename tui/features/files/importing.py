"""Importing a file: pick it, see how it was read, change that, and confirm."""

from dataclasses import replace
from functools import partial
from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import choose, plural
from saves.codepages import USUAL
from saves.imports.action import import_source
from saves.imports.choosing import MustChoose, pick_sheets
from saves.imports.headers import Headers
from saves.imports.kinds import KINDS
from saves.imports.layout import Question, read_layout
from saves.imports.reading import SourceReader
from saves.imports.report import ImportReport, ImportRequest
from saves.sheets.sheet import Sheet, Source
from saves.store.ledger import Done
from tui.features.creatures.forms import RARITIES
from tui.features.files.table_picker import TablePicker
from tui.features.map.file_forms import review_map
from tui.features.regions.forms import terrain_field
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.kit.progress import Progress, ProgressCallback
from tui.shell.pickers import biomes
from tui.shell.state import UiState
from tui.text.imports import left_out_lines, preview_lines
from tui.text.lines import Line, Span

_COMPARED = 20
_OFFERED = [*KINDS, "map"]


def import_pasted(ui: UiState, kind: str, text: str) -> None:
    """Import text that was pasted onto a page."""
    ui.require_today()
    kind = choose("kind of import", kind, {each: each for each in KINDS})
    _pick_table(ui, kind, SourceReader(KINDS[kind].headers).read_text(text))


class _ImportDialog(FormDialog):
    """Takes several pasted lines as the table itself, and not as its path."""

    def __init__(self, ui: UiState, form: Form) -> None:
        super().__init__(ui, form)
        self._import = partial(import_pasted, ui)

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self.error = self.ui.attempt(self, lambda: self._import(self.values["kind"], text))
        else:
            super().paste(text)


def import_form(ui: UiState, kind: str = "", file: str = "", encoding: str = "", error: str = "") -> None:
    """Open the form that asks which file to import, and as what."""

    def read(v: Values) -> None:
        kind = v["kind"]
        file, encoding = v["file"].strip(), v["encoding"].strip()
        if kind == "map":
            review_map(ui, file)
            return
        Progress(ui, "Reading", stoppable=True).run(
            lambda tick: SourceReader(KINDS[kind].headers, encoding).read(file, tick),
            lambda source: _pick_table(ui, kind, source),
            lambda why: import_form(ui, kind, file, encoding, why),
        )

    if not kind and ui.page.sheet_kind in KINDS:
        kind = ui.page.sheet_kind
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
            hint="CSV, a spreadsheet, Markdown, YAML, JSON or a whole folder. Tab completes the path. "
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


def _pick_table(ui: UiState, kind: str, source: Source) -> None:
    try:
        likely = pick_sheets(source)
    except MustChoose:
        likely = []
    if len(likely) == len(source.sheets):
        _review(ui, source, ImportRequest(kind))
        return

    def review(numbers: str) -> None:
        _review(ui, source, ImportRequest(kind, tables=[numbers]), picker)

    picker = TablePicker(ui, source, likely, review)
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


def _column_labels(headers: Headers, picked: list[Sheet]) -> tuple[dict[str, str], dict[str, str]]:
    """Return each column's setting by its label, and each field's label. None if the tables are not alike."""
    if picked[0].has_records:
        keys = (
            part.key for sheet in picked[:_COMPARED] for row in sheet.rows[:_COMPARED] for part in row.parts
        )
        settings = {key: key for key in keys if key}
        return settings, {
            field: list(settings)[place] for field, place in headers.guess(list(settings)).items()
        }
    layouts = [read_layout(headers, sheet) for sheet in picked[:_COMPARED]]
    if len(picked) > _COMPARED or any(layout.header != layouts[0].header for layout in layouts):
        return {}, {}
    labels = [f"{place + 1} {text}".strip() for place, text in enumerate(layouts[0].header)]
    guessed = {field: labels[place] for field, place in layouts[0].columns.items()}
    return {label: str(number) for number, label in enumerate(labels, 1)}, guessed


def _column_fields(headers: Headers, picked: list[Sheet]) -> tuple[list[Field], dict[str, str]]:
    """Return a form field for each of the kind's fields, and the setting that each label stands for."""
    try:
        settings, guessed = _column_labels(headers, picked)
    except Question:  # the first row shows what the columns hold
        settings = {f"{n} {text}".strip(): str(n) for n, text in enumerate(picked[0].rows[0].cells, 1)}
        guessed = {}
    except Refusal:
        return [], {}  # the preview says why
    hint, labels = "The column that holds this. Delete it to leave the column out.", list(settings)
    fields = [
        Field(
            f"column {x}", x.capitalize(), guessed.get(x, ""), "pick", labels, hint, "no column", extra=True
        )
        for x in headers.fields
        if settings and x != "exported"  # only our own export writes it
    ]
    return fields, settings


def _questions(ui: UiState, source: Source, request: ImportRequest, tick: ProgressCallback) -> list[Question]:
    """Return what the import will ask, by trying it with some answers."""
    questions: list[Question] = []
    answers: dict[str, Any] = {"rarity": "common", "terrain": "clear"}
    while True:
        try:
            ui.ledger.preview(import_source, source, request._replace(**answers), tick)
        except Question as question:
            questions.append(question)
            answers[question.key] = next(iter(question.answers.values()))
            continue
        except Refusal:
            pass  # the preview says why
        return questions


def _review(ui: UiState, source: Source, request: ImportRequest, picker: TablePicker | None = None) -> None:
    def ask(questions: list[Question]) -> None:
        _open_preview(ui, source, request, questions, picker)

    Progress(ui, "Reading").run(lambda tick: _questions(ui, source, request, tick), ask, lambda why: ask([]))


def _open_preview(
    ui: UiState, source: Source, start: ImportRequest, questions: list[Question], picker: TablePicker | None
) -> None:
    kind, picked = start.kind, pick_sheets(source, start.tables)
    columns, settings = _column_fields(KINDS[kind].headers, picked)

    def request(v: Values) -> ImportRequest:
        changed = [field.key for field in columns if v[field.key].strip() != field.value]
        given: dict[str, Any] = {key: v.maybe(key) for key in ("rarity", "terrain", "biome", "dice")}
        given |= {question.key: question.answers.get(v[question.key]) for question in questions}
        chosen = [f"{key.removeprefix('column ')}={settings.get(v[key], '')}" for key in changed]
        return start._replace(columns=chosen, **given)

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(import_source, source, request(values))
        return preview_lines(done.value, done.warnings)

    def imported(done: Done[ImportReport]) -> None:
        if picker:
            ui.close(picker)
        ui.report(done)
        ui.message += [*done.value.fallbacks, *left_out_lines(done.value.left_out)]
        ui.pages.show_sheet(kind)

    def submit(values: Values) -> None:
        asked = request(values)

        def again(why: str) -> None:
            dialog.error = why
            ui.open(dialog)

        Progress(ui, "Importing", stoppable=True).run(
            lambda tick: ui.ledger.do(import_source, source, asked, tick), imported, again
        )

    noun = "note" if picked[0].shape == "note" else "table"
    what = picked[0].title if len(picked) == 1 else plural(len(picked), noun)
    fields = [
        Field(x.key, x.key.capitalize(), "", "pick", list(x.answers), blank="not said") for x in questions
    ]
    fields += _fill_fields(ui, kind, len(picked))
    form = Form(
        f"Import {kind} from {what}",
        [*fields, *columns],
        submit,
        "Import",
        preview=preview,
        preview_rows=18,
        slow=True,
        start="" if fields else "button",
    )
    if picker:
        ui.open(picker)  # it stays beneath, so that Esc comes back to the list
    ui.open(dialog := FormDialog(ui, form))
