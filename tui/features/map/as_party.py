"""The hex under the cursor, while the map page shows a party's map."""

from rules.hexes.picture import Picture
from tui.features.map.wording import land_text
from tui.text.lines import Line, Span, muted, title


def party_hex_lines(picture: Picture, key: int) -> list[Line]:
    """From their own picture, so that the GM checks just what they are shown."""
    lines: list[Line] = [Span(f"As {picture.title} see it", "key"), ""]
    label, tile = picture.labels.of(key), picture.tiles.get(key)
    if tile is None:
        return [*lines, title(label), muted("They have not seen it.")]
    lines += [title(f"{label} {tile.name}".strip()), land_text(tile), tile.region]
    return [*lines, *(Span(marker.text, "key") for marker in picture.markers if marker.hex == key)]
