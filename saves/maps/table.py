"""The map as a hex key, which imports back unchanged."""

from collections.abc import Mapping

from rules.hexes.labels import clean_label
from rules.hexes.picture import Picture
from rules.records.map import Site
from saves.cells import Cell, Grid
from saves.maps.numbering import labels_like, pattern_of

_HEADER = (
    "hex",
    "terrain",
    "land",
    "region",
    "road",
    "river",
    "name",
    "secret",
    "notes",
    "tops",
    "low",
    "miles",
)


def hex_key(picture: Picture, sites: Mapping[int, Site]) -> Grid:
    """Return the map as a sheet.

    Every row repeats the layout, so that sorting or deleting rows cannot lose it.
    """
    keys = sorted(picture.tiles)
    labels = [picture.labels.of(key) for key in keys]
    header = list(_HEADER)
    whole: list[Cell] = ["pointed" if picture.layout.pointed else "flat", picture.layout.low, picture.miles]
    if labels_like([clean_label(label) for label in labels]) != picture.labels:
        header.append("numbering")
        whole.append(pattern_of(picture.labels))
    has_text = any(site.text for site in sites.values())
    header += ["player text"] * has_text
    hiding = any(site.hidden for site in sites.values())
    rows = []
    for key, label in zip(keys, labels, strict=True):
        tile, site = picture.tiles[key], sites.get(key) or Site(key)
        row: list[Cell] = [label, tile.ground.value, tile.land, tile.region, tile.road, tile.river]
        row += [tile.name, tile.secret, site.notes, *whole, *[site.text] * has_text]
        rows.append([*row, " ".join(site.hidden)] if hiding else row)
    return Grid([*header, "hides"] if hiding else header, rows)
