"""Markdown to be read: an event's standings, and the chronicle of the whole campaign."""

from itertools import groupby

from rules.chase.hunters import glory_text
from rules.chase.outcome import hunters_text, result_text
from rules.chase.standings import standings
from rules.records.chase import Event, Hunter
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.populations import deed_text, fallen
from saves.cells import Grid
from saves.exports import tables
from saves.exports.chat import chat_markdown
from saves.exports.formats import markdown_table, markdown_text, render

EXPORTS = (*tables.TABLES, "chronicle")


def _by_day(campaign: Campaign, items: list[tuple[int, str]], level: str) -> list[str]:
    return [
        f"{level} {markdown_text(campaign.almanac.text(day))} (day {day})\n\n"
        + "".join(f"- {markdown_text(text)}\n" for _, text in lines)
        for day, lines in groupby(items, key=lambda item: item[0])
    ]


def standings_grid(campaign: Campaign, past: Past, event: Event) -> Grid:
    rows = [
        (
            place,
            campaign.render(hunters_text(chase)),
            campaign.render(result_text(chase)),
            chase.glory,
            chase.id,
        )
        for place, chase in standings(past, event)
    ]
    return Grid(("place", "hunters", "result", "glory_points", "chase"), rows)


def standings_text(campaign: Campaign, past: Past, event: Event) -> str:
    rows = [(*row[:3], row[3] or None) for row in standings_grid(campaign, past, event).rows]
    title = chat_markdown(f"{event.name}, {campaign.almanac.text(event.day)}")
    table = markdown_table(Grid(("Place", "Hunters", "Result", "Glory"), rows), chat_markdown)
    return f"# {title}\n\n{table}"


def _bestiary(campaign: Campaign, past: Past) -> Grid:
    """Without the last column, which only an import reads."""
    header, rows = tables.TABLES["creatures"](campaign, past)
    return Grid(header[:-1], [row[:-1] for row in rows])


def chronicle(campaign: Campaign, past: Past) -> str:
    """For the GM: it holds true counts and private notes."""
    gone = [(c.name, campaign.render(deed_text(fall)) if fall else "gone") for c, fall in fallen(campaign)]
    sections = {
        "Parties": Grid(
            ("name", "size", "harpy scout", "notes"),
            [(p.name, p.size, p.harpy, p.notes) for p in campaign.active(Party)],
        ),
        "Hunters": Grid(
            ("name", "weapons", "glory rank"),
            [
                (h.name, ", ".join(h.carried) or h.weapon, glory_text(h.glory))
                for h in campaign.active(Hunter)
            ],
        ),
        "The fallen": Grid(("name", "fate"), gone),
        "Regions": tables.TABLES["regions"](campaign, past),
        "Bestiary": _bestiary(campaign, past),
        "Raids": tables.raids(campaign, past),
        "Encounter tables": tables.TABLES["encounters"](campaign, past),
    }
    today = markdown_text(campaign.almanac.text(campaign.day))
    parts = [
        f"# {markdown_text(campaign.name)}\n",
        f"As of {today} (day {campaign.day}). For the GM's eyes.\n",
        "## The story\n",
    ]
    lines = [(int(row[1] or 0), str(row[4])) for row in tables.journal(campaign, past).rows]
    parts += _by_day(campaign, lines, "###")
    parts += [f"## {title}\n\n{markdown_table(grid)}" for title, grid in sections.items() if grid.rows]
    return "\n".join(parts)


def export(campaign: Campaign, past: Past, what: str, form: str) -> str:
    return (
        chronicle(campaign, past)
        if what == "chronicle"
        else render(tables.TABLES[what](campaign, past), form)
    )
