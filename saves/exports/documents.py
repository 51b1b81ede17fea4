"""Markdown to be read: an event's standings, and the chronicle of the whole campaign."""

import re
from itertools import groupby

from rules.chase.hunters import glory_text
from rules.chase.outcome import hunters_text, result_text
from rules.chase.standings import standings
from rules.derived.order import FOREVER
from rules.records.chase import Event, Hunter
from rules.records.story import Topic
from rules.records.world import Party
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.deeds import join_forages
from rules.story.selection import deeds_between
from rules.world.evenings import evening_spans
from rules.world.populations import dead_uniques, take_text
from saves.cells import Grid
from saves.exports import tables
from saves.exports.chat import chat_markdown
from saves.exports.formats import markdown_table, markdown_text, render
from saves.exports.linked_text import LinkedText

EXPORTS = (*tables.TABLES, "journal", "chronicle")


def _story(world: World) -> list[str]:
    """Return the deeds and the evenings' marks, under a heading for each day."""
    index, linked = world.index(), LinkedText(world)
    lines = [
        (deed.day, index.order(deed.record, deed.step), linked.deed(deed))
        for deed in join_forages(deeds_between(world, -FOREVER, world.day))
    ]
    for evening, start, _, _ in evening_spans(world):
        title = f": {linked.text(evening.title, evening)}" if evening.title else ""
        lines.append((evening.day, start, f"**Evening {evening.id} begins**{title}"))
    return [
        f"### {markdown_text(world.almanac.text(day))} (day {day})\n\n"
        + "".join(f"- {text}\n" for _, _, text in same_day)
        for day, same_day in groupby(sorted(lines), key=lambda line: line[0])
    ]


def _topics(world: World) -> list[str]:
    linked, parts = LinkedText(world), []
    for topic in world.active(Topic):
        about = ", ".join(filter(None, (topic.kind, "closed" if topic.closed else "open")))
        parts.append(
            f"### {markdown_text(topic.name)}\n\n({markdown_text(about)}) {linked.text(topic.notes, topic)}\n"
        )
    return ["## Topics\n", *parts] if parts else []


def standings_grid(world: World, event: Event) -> Grid:
    """Return an event's standings as a sheet."""
    rows = [
        (
            place,
            world.render(hunters_text(chase)),
            world.render(result_text(chase)),
            chase.glory,
            chase.id,
        )
        for place, chase in standings(world, event)
    ]
    return Grid(("place", "hunters", "result", "glory_points", "chase"), rows)


def standings_text(world: World, event: Event) -> str:
    """Return an event's standings as Markdown."""
    rows = [(*row[:3], row[3] or None) for row in standings_grid(world, event).rows]
    title = chat_markdown(f"{event.name}, {world.almanac.text(event.day)}")
    table = markdown_table(Grid(("Place", "Hunters", "Result", "Glory"), rows), chat_markdown)
    return f"# {title}\n\n{table}"


def chronicle(world: World) -> str:
    """Return the whole campaign for the GM. It holds true counts and private notes."""
    gone = [(c.name, world.render(take_text(take)) if take else "gone") for c, take in dead_uniques(world)]
    sections = {
        "Parties": Grid(
            ("name", "size", "harpy scout", "notes"),
            [(p.name, p.size, p.harpy, p.notes) for p in world.active(Party)],
        ),
        "Hunters": Grid(
            ("name", "weapons", "glory rank"),
            [(h.name, ", ".join(h.carried) or h.weapon, glory_text(h.glory)) for h in world.active(Hunter)],
        ),
        "The fallen": Grid(("name", "fate"), gone),
        "Regions": tables.TABLES["regions"](world),
        "Bestiary": tables.TABLES["creatures"](world).without("exported"),
        "Raids": tables.raids(world),
        "Encounter tables": tables.TABLES["encounters"](world),
    }
    linked = LinkedText(world)

    def cell(text: str) -> str:
        # Escape the bar in a link, which would end the cell.
        return re.sub(r"(?<!\\)\|(?=[^\[\]]*\]\])", r"\\|", linked.text(text))

    today = markdown_text(world.almanac.text(world.day))
    parts = [
        f"# {markdown_text(world.name)}\n",
        f"As of {today} (day {world.day}). For the GM's eyes.\n",
        "## The story\n",
    ]
    parts += [*_story(world), *_topics(world)]
    parts += [f"## {title}\n\n{markdown_table(grid, cell)}" for title, grid in sections.items() if grid.rows]
    return "\n".join(parts)


def export(world: World, past: Past, what: str, form: str) -> str:
    """Return the chronicle, or a named sheet in a format."""
    return chronicle(world) if what == "chronicle" else render(tables.sheet_named(world, past, what), form)
