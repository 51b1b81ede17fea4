"""A handout or a party's map as a file, in the format that is asked for."""

from rules.hexes.picture import Picture
from saves.cells import Grid
from saves.exports.chat import chat_markdown
from saves.exports.formats import markdown_table, render
from saves.handouts.markdown import markdown
from saves.handouts.outline import Outline
from saves.handouts.webpage import webpage
from saves.maps.svg import svg

FORMATS = ("md", "html")


def format_of(path: str | None) -> str:
    """Return HTML if a file's ending names it, or else Markdown."""
    return "html" if path and path.lower().endswith((".html", ".htm")) else "md"


def handout(outline: Outline, form: str, picture: Picture | None = None) -> str:
    return webpage(outline, picture) if form == "html" else markdown(outline)


def party_map_grid(picture: Picture) -> Grid:
    """Return a party's map as a sheet, one hex to a row."""
    rows = [
        (
            picture.labels.of(key),
            tile.ground.value,
            tile.land,
            tile.region,
            tile.road,
            tile.river,
            tile.name,
            tile.visited,
        )
        for key, tile in sorted(picture.tiles.items())
    ]
    return Grid(("hex", "terrain", "land", "region", "road", "river", "name", "visited"), rows)


def party_map_document(picture: Picture, form: str) -> str:
    """Return a party's map as SVG, Markdown, CSV or JSON."""
    if form == "svg":
        return svg(picture)
    if form == "md":
        return markdown_table(party_map_grid(picture), chat_markdown)
    return render(party_map_grid(picture), form)
