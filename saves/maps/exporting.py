"""The GM's map as a file."""

from rules.map.atlas import Atlas
from rules.play.map_marks import marked_picture
from rules.records.map import Site
from saves.cells import Grid
from saves.exports.formats import render
from saves.maps.svg import svg
from saves.maps.table import hex_key

FORMATS = ("svg", "csv", "json")


def format_of(path: str) -> str:
    ending = path.lower().rpartition(".")[2]
    return ending if ending in FORMATS else "svg"


def map_table(atlas: Atlas) -> Grid:
    return hex_key(atlas.picture(), {site.hex: site for site in atlas.campaign.all(Site)})


def map_document(atlas: Atlas, form: str) -> str:
    return svg(marked_picture(atlas)) if form == "svg" else render(map_table(atlas), form)
