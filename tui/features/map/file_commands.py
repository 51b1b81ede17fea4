"""The commands `import map` and `export map`."""

from collections.abc import Iterator
from typing import Any

from rules.map.atlas import Atlas
from rules.players.projection import chart_of
from saves.handouts.files import party_map_document, party_map_grid
from saves.maps.exporting import FORMATS, format_of, map_document, map_table
from saves.maps.importing import MapOptions, import_map
from saves.maps.reading import read_map
from tui.cli.base import Reply, Session, command
from tui.cli.options import Texts, arg, flag, many, opt, switch
from tui.cli.output import OUT, format_option, print_or_write
from tui.features.map.commands import LOW, MILES, REPLACE
from tui.features.map.wording import map_text, printed_map
from tui.text.imports import PLACES_IN_DRY_RUN, left_out_lines
from tui.text.lines import Line


@command(
    "import map marches.wxx --miles 6",
    arg("file"),
    MILES,
    LOW,
    opt("--terrain", "TERRAIN", "For hexes whose land is blank, or a word that is not known."),
    many("--land lands", "WORD=TERRAIN", "The terrain for one of the file's words."),
    many("--column columns", "FIELD=HEADER", "The column or property of a hex key that holds a field."),
    opt("--encoding", "NAME", "The code page of a file that is not Unicode, such as cp1251."),
    switch("header", "Whether a hex key's first row is a header."),
    flag("--pointed", "A hex key's hexes have pointed tops."),
    flag("--public", "Players may know the names that the file does not mark either way."),
    REPLACE,
    flag(
        "--update updating", "Merge it into the campaign's map even if it differs, keeping regions and notes."
    ),
    flag("--dry-run", "Show what would happen, and change nothing."),
)
def import_map_file(
    session: Session,
    file: str,
    lands: Texts,
    columns: Texts,
    encoding: str | None,
    header: bool | None,
    pointed: bool,
    dry_run: bool,
    **fields: Any,
) -> Reply:
    """Import a Worldographer map, a Text Mapper map or a hex key, as one action."""
    session.world()
    parsed = read_map(file, columns or (), encoding, header, pointed)
    options = MapOptions(lands=lands or (), pointed=pointed, trying=dry_run, **fields)
    act = session.ledger.preview if dry_run else session.ledger.do
    done = act(import_map, parsed, options)
    result = done.value

    def lines() -> Iterator[Line]:
        picture = result.atlas.picture()
        yield f"{result.added:,} added, {result.updated:,} updated. The map has {map_text(picture)}."
        yield from (*result.fallbacks, *parsed.report.readings)
        yield from left_out_lines(result.left_out, PLACES_IN_DRY_RUN if dry_run else 3)
        if dry_run:
            yield from printed_map(picture)
            for word in result.words[:200]:
                yield f"{word.hexes:>7,}  {word.text or '(blank)'} = {word.ground}{'' if word.known else '?'}"
            yield "A dry run: nothing was changed."

    data = {
        "added": result.added,
        "updated": result.updated,
        "lands": {word.text: word.ground.value for word in reversed(result.words)},
        "fallbacks": result.fallbacks,
        "left_out": [part._asdict() for part in result.left_out],
        "warnings": [*done.warnings, *parsed.report.problem_warnings],
    }
    return Reply(data, lines(), done.warnings)


@command(
    "export map --format svg",
    format_option(FORMATS, "By default svg, or what --out ends in."),
    many("--party parties", "PARTY", "For players: only what that party, or any of those, knows."),
    *OUT,
)
def export_map_file(
    session: Session, form: str | None, parties: Texts, out: str | None, force: bool
) -> Reply:
    """Print the map as a picture, or as a hex key that imports back unchanged."""
    atlas, past = Atlas(session.world()), session.ledger.past
    theirs = None if parties is None else chart_of(atlas.world, past, parties or [""])
    if session.as_json and form != "svg" and out is None:
        return Reply((party_map_grid(theirs) if theirs else map_table(atlas)).objects(), [])
    form = form or format_of(out or "")
    text = party_map_document(theirs, form) if theirs else map_document(atlas, form)
    return print_or_write(text, {"svg": text}, out, force, public=parties is not None)
