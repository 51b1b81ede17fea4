"""An outline as one HTML file that needs nothing else, and suits a phone."""

from html import escape

from rules.hexes.layout import Bounds
from rules.hexes.picture import Picture
from saves.handouts.outline import Bullet, Outline
from saves.maps.svg import svg

_LEAST_HEX = 44  # pixels across. A wider map scrolls sideways
_NEARBY = 3  # hexes each way, which fit across a phone

_STYLE = """
:root { color-scheme: light dark; --ink: #1c211d; --paper: #faf8f0; --accent: #1f6b43; --rule: #dedac8; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #dfe4da; --paper: #101512; --accent: #6fbf8b; --rule: #26322b; }
}
body { max-width: 44rem; margin: 0 auto; padding: 1rem; color: var(--ink); background: var(--paper);
  font: 1.05rem/1.5 Georgia, serif; overflow-wrap: anywhere; }
h1 { margin: .5rem 0; font-size: 1.6rem; line-height: 1.2; }
h2 { margin: 1.6rem 0 .4rem; border-bottom: 2px solid var(--rule); color: var(--accent); font-size: 1.15rem; }
header p { margin: .1rem 0; }
ul { margin: 0; padding: 0; list-style: none; }
li { padding: .35rem 0; }
li, main p { white-space: pre-line; }
figure { margin: 1rem 0; overflow-x: auto; }
figure svg { display: block; width: 100%; height: auto; }
"""


def _item(item: Bullet, listed: bool) -> str:
    text = escape(item.text)
    return f"<li><b>{escape(item.lead)}:</b> {text}</li>" if listed else f"<p>{text}</p>"


def _figure(picture: Picture) -> str:
    drawing = svg(picture._replace(title=""))
    least = picture.bounds.columns * _LEAST_HEX
    return f'<figure><div style="min-width: {least}px">{drawing[drawing.index("<svg") :]}</div></figure>'


def _figures(picture: Picture) -> list[str]:
    """Return the map. One too wide for a phone comes after a close view of where the party is."""
    here = next((marker.hex for marker in picture.markers if marker.kind == "party"), 0)
    if not here or picture.bounds.columns <= 2 * _NEARBY + 1:
        return [_figure(picture)]
    tiles = {key: picture.tiles[key] for key in picture.layout.within(here, _NEARBY) if key in picture.tiles}
    markers = [marker for marker in picture.markers if marker.hex in tiles]
    close = picture._replace(tiles=tiles, markers=markers, bounds=Bounds.around(tiles))
    return [_figure(close), "<h2>The whole map</h2>", _figure(picture)]


def webpage(outline: Outline, picture: Picture | None = None) -> str:
    """Return an outline, and the party's map if one is given, as an HTML page."""
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(outline.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<header>\n<h1>{escape(outline.title)}</h1>",
        *(f"<p>{escape(line)}</p>" for line in outline.opening),
        "</header>\n<main>",
    ]
    if picture:
        parts += _figures(picture)
    for heading, items in outline.sections:
        body = "\n".join(_item(item, outline.listed) for item in items)
        parts += [f"<h2>{escape(heading)}</h2>", f"<ul>\n{body}\n</ul>" if outline.listed else body]
    return "\n".join([*parts, "</main>\n</body>\n</html>\n"])
