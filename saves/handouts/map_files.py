"""A party's map as a file."""

from rules.hexes.picture import Picture
from saves.cells import Grid
from saves.exports.chat import chat_markdown
from saves.exports.formats import markdown_table, render
from saves.maps.svg import svg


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
