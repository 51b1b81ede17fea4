"""The two themes of our own. Textual's are offered beside them."""

from textual.app import App
from textual.theme import Theme

DARK = Theme(
    "gamewarden",
    primary="#6fbf8b",
    accent="#e8b85c",
    warning="#e8b85c",
    error="#e86a5c",
    success="#6fbf5b",
    foreground="#dfe4da",
    background="#101512",
    surface="#171e1a",
    panel="#26322b",
)
LIGHT = Theme(
    "gamewarden-light",
    primary="#1f6b43",
    accent="#a05a00",
    warning="#a05a00",
    error="#b3261e",
    success="#2a7a1a",
    foreground="#1c211d",
    background="#faf8f0",
    surface="#f1eee2",
    panel="#dedac8",
    dark=False,
)


def begin_in(app: App[None], name: str) -> None:
    """Give an app its first theme. Setting it the usual way makes Textual read all its CSS twice."""
    for own in (DARK, LIGHT):
        app.register_theme(own)
    if name in app.available_themes and name not in (DARK.name, LIGHT.name):
        app.theme = name
    else:
        app.set_reactive(App.theme, LIGHT.name if name == LIGHT.name else DARK.name)
        app.stylesheet.set_variables(app.get_css_variables())
