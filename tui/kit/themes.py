"""The two themes of our own. Textual's are offered beside them."""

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
