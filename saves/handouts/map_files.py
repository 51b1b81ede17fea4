"""A party's map as a file."""

from rules.hexes.picture import Picture
from saves.cells import Grid
from saves.exports.formats import render
from saves.maps.svg import svg


def chart_table(picture: Picture) -> Grid:
    rows = [
        (picture.labels.of(key), tile.ground.value, tile.land, tile.region, tile.road, tile.river, tile.name)
        for key, tile in sorted(picture.tiles.items())
    ]
    return Grid(("hex", "terrain", "land", "region", "road", "river", "name"), rows)


def chart_document(picture: Picture, form: str) -> str:
    return svg(picture) if form == "svg" else render(chart_table(picture), form)
