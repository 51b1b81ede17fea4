"""Choosing the form of a handout."""

from rules.hexes.picture import Picture
from saves.handouts.markdown import markdown
from saves.handouts.outline import Outline
from saves.handouts.webpage import webpage

FORMATS = ("md", "html")


def format_of(path: str | None) -> str:
    return "html" if path and path.lower().endswith((".html", ".htm")) else "md"


def handout(outline: Outline, form: str, picture: Picture | None = None) -> str:
    return webpage(outline, picture) if form == "html" else markdown(outline)
