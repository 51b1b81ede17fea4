"""Writing a document to a file, or to the clipboard."""

from saves.textfile import write_text
from tui.kit.fields import Field
from tui.shell.state import UiState

REPLACE = Field("force", "Replace", False, "tick", hint="Write over the file if it exists.", extra=True)
TO_FILE = [
    Field(
        "file",
        "To file",
        "",
        "path",
        hint="Leave it empty to copy, which works over SSH too.",
        blank="the clipboard",
    ),
    REPLACE,
]


def copy_or_write(
    ui: UiState, what: str, text: str, file: str | None = None, force: bool = False, public: bool = False
) -> None:
    """Copy a document or write it to `file`, which only its owner can read unless it is `public`."""
    if file:
        ui.say(f"{what} written to {write_text(file, text, force, public).absolute()}")
    else:
        ui.host.copy_to_clipboard(text)
        ui.say(f"{what} sent to your terminal's clipboard. If nothing pastes, write it to a file.")
