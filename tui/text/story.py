"""The story as lines: text with links in it, deeds, and what a thing's page says of its past."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.base.links import split_links
from rules.base.record import Dated, Named, Record
from rules.records.map import Site
from rules.records.populations import PopulationFact
from rules.records.world import Note, Reminder, Table
from rules.state.campaign import World
from rules.story.deeds import Deed
from rules.story.links import Links, backlinks, text_of
from rules.story.selection import is_plain_note, latest_deeds
from rules.world.note_subjects import Thing, name_of, tag_of
from rules.world.populations import fact_text
from tui.text.lines import Line, Span, muted, section, spans, width_of
from tui.text.links import link

_MOST = 40  # lines in one part of a page


class MissingTopic(NamedTuple):
    """What a link to nothing leads to."""

    name: str


def page_of(thing: Record) -> object:
    """Return the subject whose page shows a record."""
    if not isinstance(thing, Site):
        return thing
    from rules.map.atlas import Spot  # late, as `status` seldom needs the map

    return Spot(thing.hex)


def with_links(links: Links, line: Line, source: object = None) -> list[Span]:
    """Return a line of a record's text with each [[link]] made live. One to nothing keeps its brackets."""
    record = source if isinstance(source, Record) else None
    if record is None and (key := getattr(source, "hex", 0)):  # the page of a hex
        record = Site(key)
    result = []
    for span in spans(line):
        if span.click or "[[" not in span.text:
            result.append(span)
            continue
        for part in split_links(span.text):
            if isinstance(part, str):
                result.append(Span(part, span.role))
            elif target := links.target(part, record):
                result.append(link(links.shown(part, record), page_of(target), span.role))
            else:
                typed = "|".join(filter(None, part))
                result.append(link(f"[[{typed}]]", MissingTopic(part.name), span.role))
    return result


def deed_cell(world: World, links: Links, deed: Deed) -> list[Span]:
    return with_links(links, world.render(deed.text), deed.record)


def labelled_lines(rows: Iterable[tuple[str, Record, Line]]) -> list[Line]:
    """Return texts in a column, each after a label that leads to its record."""
    rows = list(rows)
    width = max((width_of(label) for label, _, _ in rows), default=0) + 2
    return [
        [link(label + " " * (width - width_of(label)), page_of(record), "label"), *spans(text)]
        for label, record, text in rows
    ]


def dated_deeds(world: World, deeds: Iterable[Deed]) -> list[Line]:
    """Return a line for each deed, after a date that links to its record."""
    links = Links(world)
    return labelled_lines(
        (world.almanac.short(deed.day), deed.record, deed_cell(world, links, deed)) for deed in deeds
    )


def _label(world: World, record: Record) -> str:
    if isinstance(record, Dated):
        return world.almanac.short(record.span[0])
    return name_of(world, record) if isinstance(record, Named | Site) else record.noun.capitalize()


def _remark(world: World, record: Record) -> str:
    if isinstance(record, Reminder) and record.move:
        return " (scheduled item)"
    if not isinstance(record, Note):
        return f" ({record.noun})"
    if record.prep:
        return " (prep, done)" if record.done is not None and record.done <= world.day else " (prep)"
    return " (shared)" if record.public or record.parties else ""


def _passage(world: World, record: Record, names: Sequence[str]) -> str:
    """Return a record's text. Of an encounter table, that is the first row that holds one of the names."""
    if isinstance(record, PopulationFact):
        return world.render(fact_text(record))
    if not isinstance(record, Table):
        return text_of(record)
    rows = text_of(record).splitlines()
    found = [row for row in rows if any(name.casefold() in row.casefold() for name in names)] or rows[:1]
    return found[0] + (f" (and {len(found) - 1:,} more)" if len(found) > 1 else "")


def text_lines(
    world: World, records: Sequence[Record], most: int = _MOST, about: Thing | None = None
) -> list[Line]:
    """Return the texts of some notes and other records, the last of them first."""
    links = Links(world)
    names = links.names_of(about) if about else []
    lines = labelled_lines(
        (
            _label(world, each),
            each,
            [*with_links(links, _passage(world, each, names), each), muted(_remark(world, each))],
        )
        for each in records[::-1][:most]
    )
    return lines if len(records) <= most else [*lines, muted(f"and {len(records) - most:,} more")]


def story_lines(world: World, thing: Thing) -> list[Line]:
    """Return the notes that are about a thing or link to it, those that mention it, and its deeds."""
    own, found = tag_of(thing), backlinks(world, thing)

    def is_shown_elsewhere(record: Record) -> bool:
        return type(record) is Note and bool(record.pinned or record.table) and own in record.tags

    deeds = latest_deeds(world, _MOST, own, keep=lambda record: not is_plain_note(record))
    return [
        *section(
            "Notes",
            text_lines(world, [each for each in found.linking if not is_shown_elsewhere(each)], about=thing),
        ),
        *section("Mentioned in", text_lines(world, found.mentioning, about=thing)),
        *section("History", dated_deeds(world, reversed(deeds))),
    ]


def links_json(world: World, thing: Thing) -> dict[str, list[str]]:
    found = backlinks(world, thing)
    return {"links": list(map(text_of, found.linking)), "mentions": list(map(text_of, found.mentioning))}
