"""Importing a map, with a preview that draws it, and exporting one."""

from rules.base.text import plural
from rules.map.atlas import Atlas
from rules.players.projection import Projection
from rules.records.map import HexMap
from rules.records.world import Party
from saves.handouts.files import party_map_document
from saves.maps.exporting import FORMATS, map_document
from saves.maps.importing import ImportedMap, LandWord, MapOptions, import_map, is_same_map
from saves.maps.parsed_map import ParsedMap
from saves.maps.reading import read_map
from saves.store.ledger import Done
from tui.features.map.forms import GROUNDS, low_field, miles_field
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.kit.progress import Progress
from tui.shell.output import TO_FILE, copy_or_write
from tui.shell.pickers import pick_player_party, selected_name
from tui.shell.state import UiState
from tui.text.hexes.view import MapView
from tui.text.imports import left_out_lines, reading_lines
from tui.text.lines import Line, Span, muted, title

_MAX_WORDS = 200
_LABEL = 19  # of a word's field
_FIELDS = 37  # cells, beside the preview


def import_form(ui: UiState, file: str = "", error: str = "") -> None:
    """Open the form that asks for a map file. `error` says why the last one was refused."""

    def read(v: Values) -> None:
        review_map(ui, v["file"].strip())

    hint = "Worldographer, Text Mapper, or a hex key as a spreadsheet or notes. Tab completes the path."
    intro = [Span(error, "bad")] if error else []
    field = Field("file", "File", file, "path", hint=hint, existing=True)
    ui.ask(Form("Import a map", [field], read, "Read it", intro, choice_rows=8))


def review_map(ui: UiState, file: str) -> None:
    """Read a map file in the background, and then preview its import."""

    def read() -> tuple[ParsedMap, ImportedMap]:
        parsed = read_map(file)
        return parsed, ui.ledger.preview(import_map, parsed, MapOptions(trying=True)).value

    Progress(ui, "Reading").run(
        lambda _: read(), lambda both: ui.open(_Review(ui, *both)), lambda why: import_form(ui, file, why)
    )


def _abridged(text: str) -> str:
    """Shorten a label. The longest words are cut first, as lands often differ in just one word."""
    words = text.split()
    while len(" ".join(words)) > _LABEL and len(longest := max(words, key=len)) > 4:
        words[words.index(longest)] = f"{longest.rstrip('.')[:-1]}."
    text = " ".join(words)
    return text if len(text) <= _LABEL else f"{text[:9]}…{text[10 - _LABEL :]}"


def _word_field(place: int, word: LandWord) -> Field:
    text = word.text or "(blank)"
    hint = (
        f"{text}: {plural(word.hexes, 'hex', 'hexes')}.{'' if word.known else ' No terrain is known for it.'}"
    )
    value = word.ground.value if word.known else ""
    return Field(f"word {place}", _abridged(text), value, "pick", GROUNDS, hint, "as unknown", extra=True)


class _Review(FormDialog):
    def __init__(self, ui: UiState, parsed: ParsedMap, first: ImportedMap) -> None:
        self._state, self._parsed = ui, parsed
        self._screen = ui.host.capabilities()
        firsts = {word.text: word for word in reversed(first.words)}
        self._words = sorted(firsts.values(), key=lambda word: (word.known, -word.hexes))[:_MAX_WORDS]
        fields = [*self._questions(first.atlas.map), *(_word_field(*each) for each in enumerate(self._words))]
        form = Form(
            f"Import {parsed.source}, a {parsed.form}",
            fields,
            self._confirm,
            "Import",
            preview=self._shown,
            preview_rows=40,
            slow=True,
            drawing=True,
            left=_FIELDS,
        )
        super().__init__(ui, form)

    def _questions(self, record: HexMap) -> list[Field]:
        """Return a field for each thing that the file cannot say."""
        parsed, fields = self._parsed, []
        if parsed.miles is None:
            fields.append(miles_field(record.miles))
        if parsed.odd is None:
            fields.append(low_field(record.layout.low))
            fields.append(checkbox("pointed", "Pointed tops", checked=record.layout.pointed))
        if not all(word.known for word in self._words):
            hint = "For hexes whose land is blank, or a word that is not known."
            fields.append(Field("terrain", "Unknown land", "clear", "pick", GROUNDS, hint))
        if any(found.name and found.secret is None for found in parsed.hexes.values()):
            hint = "The file does not say which names players know. Unless you check this, all are secret."
            fields.append(checkbox("public", "Names are public", hint, extra=False))
        return fields

    def _options(self, v: Values) -> MapOptions:
        chosen = ((word, v.maybe(f"word {place}")) for place, word in enumerate(self._words))
        lands = [f"{word.text}={to}" for word, to in chosen if to and (to != word.ground or not word.known)]
        return MapOptions(
            v.number("miles"),
            v.maybe("low"),
            v.maybe("terrain"),
            lands,
            v.checked("pointed"),
            v.checked("public"),
        )

    def _shown(self, v: Values) -> list[Line]:
        done = self._state.ledger.preview(import_map, self._parsed, self._options(v)._replace(trying=True))
        view = MapView(done.value.atlas.picture())
        drawing = view.lines(*view.fit(self.room[0], max(self.room[1] - 5, 5)), self._screen, cursor=False)
        warnings = [Span(warning, "warn") for warning in done.warnings]
        heading = title(f"{done.value.added:,} hexes added, {done.value.updated:,} updated")
        return [
            heading,
            *drawing,
            *done.value.fallbacks,
            *left_out_lines(done.value.left_out),
            *warnings,
            *reading_lines(self._parsed.report),
        ]

    def _import(self, options: MapOptions) -> None:
        ui = self._state

        def imported(done: Done[ImportedMap]) -> None:
            ui.report(done)
            ui.message += left_out_lines(done.value.left_out)
            ui.pages.show("Map")
            if not done.value.updated and done.value.added:
                paint, place = map(ui.actions.key, ("paint", "place"))
                ui.message.append(muted(f"{paint} paints regions or grows them, and {place} places a party."))

        def again(why: str) -> None:
            self.error = why
            ui.open(self)

        Progress(ui, "Importing").run(
            lambda _: ui.ledger.do(import_map, self._parsed, options), imported, again
        )

    def _confirm(self, v: Values) -> None:
        ui, options = self._state, self._options(v)
        if not ui.world.get(HexMap) or is_same_map(Atlas(ui.world), self._parsed):
            self._import(options)
            return
        offer(
            ui,
            "Replace the map?",
            ["The campaign has a different map."],
            ("Go back", "", lambda: ui.open(self)),
            (
                "Replace it",
                "this clears the parties' hexes, and what they have seen",
                lambda: self._import(options._replace(replacing=True)),
            ),
            (
                "Merge the two",
                "hex by hex, keeping your regions and notes",
                lambda: self._import(options._replace(updating=True)),
            ),
        )


def export_form(ui: UiState) -> None:
    """Open the form that exports the GM's map, or a party's."""
    Atlas(ui.world)  # refuses if there is no map

    def submit(v: Values) -> None:
        form = v["format"]
        if party := v.maybe("party"):
            text = party_map_document(Projection.named(ui.world, ui.past, party).chart(), form)
        else:
            text = map_document(Atlas(ui.world), form)
        copy_or_write(
            ui,
            "Their map was" if party else "The map was",
            text,
            v.maybe("file"),
            v.checked("force"),
            public=bool(party),
        )

    hint = "SVG is for printing. CSV and JSON import back unchanged."
    whose = "A party gets only what it has seen, and no secrets."
    seen_by = selected_name(ui, Party) if ui.page.for_players else ""
    party = pick_player_party(
        ui, seen_by, label="For", blank="you, with your secrets", hint=whose, extra=True
    )
    ui.ask(
        Form(
            "Export the map",
            [Field("format", "Format", "", "pick", FORMATS, hint), party, *TO_FILE],
            submit,
            "Export",
        )
    )
