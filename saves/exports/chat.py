"""Text to paste into a chat or a forum: it pings nobody, links nowhere, and fits the size of a message."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from saves.exports.formats import markdown_text

MESSAGE_LENGTH = 2_000  # characters
_ROOM = MESSAGE_LENGTH - 30  # the rest is for the part's number

# Chats act on mentions and links even if they are escaped. A zero-width space prevents that.
_LIVE = re.compile(r"(?<=@)(?=\S)|(?<=:)(?=//)|(?<=\w\.)(?=[A-Za-z])")
ZERO_WIDTH_SPACE = "\u200b"


def without_live_links(text: str) -> str:
    """Return text in which no mention or link is live."""
    return _LIVE.sub(ZERO_WIDTH_SPACE, text)


def chat_markdown(text: str) -> str:
    """Return Markdown that shows the text as it is, with no mention, link or :emoji: code."""
    return re.sub(r":([^\s:]+):", r"\\:\1\\:", markdown_text(without_live_links(text)))


def _length(text: str) -> int:
    """Count as chats do: an emoji is two characters."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(block: str) -> Iterator[str]:
    """Yield a block whole if it fits a message, else its lines, and the longest of those in parts."""
    if _length(block) <= _ROOM:
        yield block
        return
    for line in filter(None, block.splitlines()):
        if _length(line) <= _ROOM:
            yield line
            continue
        escape = ""  # a cut must not part a backslash from the character that it escapes
        for piece in textwrap.wrap(line, _ROOM - 1 if line.isascii() else _ROOM // 2 - 1):
            piece = escape + piece
            escape = "\\" * ((len(piece) - len(piece.rstrip("\\"))) % 2)
            yield piece.removesuffix(escape)


def in_messages(blocks: Iterable[str]) -> list[str]:
    """Return paragraphs as numbered messages, or as one if they fit. Only a long one is split."""
    blocks = list(blocks)
    whole = "\n\n".join(blocks) + "\n"
    if _length(whole) <= MESSAGE_LENGTH:
        return [whole]
    parts: list[str] = []
    for piece in (piece for block in blocks for piece in _pieces(block)):
        if parts and _length(f"{parts[-1]}\n\n{piece}") <= _ROOM:
            parts[-1] += f"\n\n{piece}"
        else:
            parts.append(piece)
    return [f"{part}\n\n(part {number} of {len(parts)})\n" for number, part in enumerate(parts, 1)]


def in_one_text(parts: list[str]) -> str:
    """Join messages, with a rule where each one ends."""
    return "\n---\n\n".join(parts)
