"""Rows and notes as topics, with their links."""

import posixpath
import re
from urllib.parse import unquote

from msgspec.structs import replace

from rules.base.text import clean_name, name_key, one_line
from rules.records.story import Topic
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.story.links import Links
from saves import cells
from saves.cells import Grid
from saves.imports.cell_checks import Check, check_cells
from saves.imports.headers import NOTES, Headers, RecordSigns
from saves.imports.layout import SheetLayout
from saves.imports.matching import matched_rows, starts_with
from saves.imports.report import ImportKind, ImportReport, ImportRequest
from saves.sheets.sheet import Progress, Sheet

HEADERS = Headers(
    {
        "name": "name, topic, npc, character, person, title, faction, place, quest",
        "kind": "kind, type, category",
        "closed": "closed",
        "notes": NOTES,
    },
    RecordSigns("topic"),
)
_EXPORTED = ("name", "kind", "closed", "notes")
_WIKILINK = re.compile(r"(?<!!)\[\[([^\[\]|\n]{1,500}+)(?:\|([^\[\]\n]{0,200}+))?\]\]")
_NOTE_LINK = re.compile(
    r"(?<!!)\[([^\[\]\n]{1,200}+)\]\((?!\w+:)<?([^()#\n]{1,300}?\.md(?:#[^()\n>]{0,200}+)?)>?\)"
)


def _addresses(sheet: Sheet, name: str) -> list[str]:
    """Return what links may call a record: each ending of its note's path, or else its heading."""
    if sheet.shape != "note":
        return [name_key(f"#{name}")]
    parts = [*sheet.file.split("/")[:-1], *sheet.anchors[:1]]
    return [name_key("/".join(parts[place:])) for place in range(len(parts))]


def _with_plain_links(text: str, names: dict[str, str]) -> str:
    """Return the text with each link to a record as [[Name]] or [[Name|label]]. `names` are by address."""

    def link(address: str, label: str | None) -> str:
        path, *anchors = re.split("[#^]", address.strip().removesuffix("\\"))
        parts = path.strip().removesuffix(".md").split("/")
        wanted = ["/".join(parts[place:]) for place in range(len(parts))] + [f"#{x}" for x in anchors[-1:]]
        name = next(filter(None, (names.get(name_key(each)) for each in wanted)), parts[-1] or address)
        return f"[[{name}|{label}]]" if label and label != name else f"[[{name}]]"

    text = _WIKILINK.sub(lambda found: link(found[1], found[2]), text)
    return _NOTE_LINK.sub(lambda found: link(unquote(found[2]), found[1]), text)


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    checks: dict[str, Check] = {
        "kind": lambda text, _: clean_name(text, "kind"),
        "closed": lambda text, _: cells.flag(text),
    }
    return check_cells(layout, checks, report)


def import_topics(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    """Add or update a topic for each row or note."""
    rows = list(matched_rows(turn, Topic, layouts, report, progress, starts_with(_EXPORTED)))
    names = {address: name for x, _, name, _ in reversed(rows) for address in _addresses(x.sheet, name)}
    links = Links(turn.before)
    for layout, row, name, old in rows:
        if old and layout.sheet.exported == "unedited":  # the campaign's own version is at least as new
            report.use(layout, row)
            report.count(False, False, name)
            continue
        new = old or Topic(id=turn.campaign.next_id(Topic), name=name)
        folder = "" if layout.sheet.exported else posixpath.basename(posixpath.dirname(layout.sheet.file))
        kind = layout.cell(row, "kind") or new.kind or re.sub(r"^[\W\d_]+", "", folder)[:60]
        closed = cells.flag(text) if (text := layout.cell(row, "closed")) else new.closed
        if new.closed and not closed:  # the file may simply be older than the closing
            report.add_warning("These topics stay closed, whatever the file says: {}.", new.name)
            closed = True
        with report.sparing(layout.sheet, row):
            plain = row._replace(secret=_with_plain_links(row.secret, names))
            notes = report.notes(links, layout, plain, old)
            new = turn.put(replace(new, kind=one_line(kind), closed=closed, notes=notes))
            report.use(layout, row)
            report.count(old is None, new != old, f"{name}: {new.kind}" if new.kind else name)


def export_topics(world: World) -> Grid:
    links = Links(world)
    rows = [(t.name, t.kind, t.closed, links.with_present_names(t.notes, t)) for t in world.active(Topic)]
    return Grid(_EXPORTED, rows)


KIND = ImportKind("topics", HEADERS, import_topics, export_topics, _checked)
