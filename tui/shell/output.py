"""Writing a document to a file, or to the clipboard."""

from collections.abc import Callable

from saves.textfile import write_text
from tui.kit.dialogs import offer
from tui.kit.fields import Field, checkbox
from tui.kit.form import Form
from tui.shell.state import UiState

REPLACE = checkbox("force", "Replace", "Write over the file if it exists.")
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
    if public:
        ui.public_message = ui.message


def copy_in_parts(
    ui: UiState, what: str, parts: list[str], write: Callable[[str, bool], None], number: int = 1
) -> None:
    """Copy one chat message, then offer the next. `write` saves the whole document to a file instead."""
    if len(parts) == 1:
        copy_or_write(ui, f"{what} was", parts[0])
        return
    copy_or_write(ui, f"Part {number} of {len(parts)} was", parts[number - 1])
    if number == len(parts):
        return
    fields = [Field("file", "To file", "", "path"), REPLACE]
    to_file = Form(what, fields, lambda v: write(v["file"], v.checked("force")), "Write")
    offer(
        ui,
        f"{what}, in {len(parts)} messages",
        [f"Part {number} was sent to your terminal's clipboard. Paste it before you go on."],
        (f"Copy part {number + 1}", "", lambda: copy_in_parts(ui, what, parts, write, number + 1)),
        ("Write it all to a file", "if nothing pastes", lambda: ui.ask(to_file)),
    )
