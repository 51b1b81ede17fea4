"""The GM's map as a file."""

from rules.hexes.labels import clean_label
from rules.map.atlas import Atlas
from rules.play.map_marks import marked_picture
from rules.records.map import Site
from saves.cells import Cell, Grid
from saves.exports.formats import render
from saves.maps.numbering import labels_like, pattern_of
from saves.maps.svg import svg

_COLUMNS = "hex terrain land region road river name secret notes tops low miles"
FORMATS = ("svg", "csv", "json")


def format_of(path: str) -> str:
    ending = path.lower().rpartition(".")[2]
    return ending if ending in FORMATS else "svg"


def map_document(atlas: Atlas, form: str) -> str:
    return svg(marked_picture(atlas)) if form == "svg" else render(map_table(atlas), form)


def map_table(atlas: Atlas) -> Grid:
    """Return the map as a sheet.

    Every row repeats the layout, so that sorting or deleting rows cannot lose it.
    """
    picture, sites = atlas.picture(), {site.hex: site for site in atlas.world.all(Site)}
    keys = sorted(picture.tiles)
    labels = [picture.labels.of(key) for key in keys]
    header = _COLUMNS.split()
    whole: list[Cell] = ["pointed" if picture.layout.pointed else "flat", picture.layout.low, picture.miles]
    if labels_like([clean_label(label) for label in labels]) != picture.labels:
        header.append("numbering")
        whole.append(pattern_of(picture.labels))
    has_text = any(site.text for site in sites.values())
    if has_text:
        header.append("player text")
    hiding = any(site.hidden for site in sites.values())
    rows = []
    for key, label in zip(keys, labels, strict=True):
        tile, site = picture.tiles[key], sites.get(key) or Site(key)
        row: list[Cell] = [label, tile.ground.value, tile.land, tile.region, tile.road, tile.river]
        row += [tile.name, tile.secret, site.notes, *whole]
        if has_text:
            row.append(site.text)
        rows.append([*row, " ".join(site.hidden)] if hiding else row)
    return Grid([*header, "hides"] if hiding else header, rows)
