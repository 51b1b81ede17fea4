"""What the commands that print a post have in common."""

import click

from saves.exports.post import STYLES, in_one_text
from tui.cli.base import Reply
from tui.cli.output import handed_out

FORMAT = click.option(
    "--format",
    "form",
    type=click.Choice(list(STYLES), case_sensitive=False),
    help="Markdown for a chat, in parts of at most 2,000 characters; BBCode; or plain text.",
)


def posted(parts: list[str], out: str | None, force: bool) -> Reply:
    text = in_one_text(parts)
    return handed_out(text, {"text": text, "parts": parts}, out, force)
