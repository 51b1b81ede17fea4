"""An outline as Markdown that a chat or a forum shows as it is meant: no tables, and no HTML."""

from saves.exports.chat import chat_markdown, in_messages
from saves.handouts.outline import Bullet, Outline


def _lines(text: str, indent: str = "") -> str:
    lines = (chat_markdown(line.strip()) for line in text.splitlines() if line.strip())
    return f"  \n{indent}".join(lines)


def _list_item(item: Bullet) -> str:
    return f"- **{chat_markdown(item.lead)}:** {_lines(item.text, '  ')}"


def _blocks(outline: Outline) -> list[str]:
    """Return the paragraphs. A heading is joined to the one after it, to stay in its message."""
    blocks = [f"# {chat_markdown(outline.title)}\n\n{chat_markdown(' '.join(outline.opening))}"]
    for heading, items in outline.sections:
        if outline.listed:
            first, *rest = ["\n".join(map(_list_item, items))]
        else:
            first, *rest = [_lines(item.text) for item in items]
        blocks += [f"## {chat_markdown(heading)}\n\n{first}", *rest]
    return blocks


def markdown(outline: Outline) -> str:
    return "\n\n".join(_blocks(outline)) + "\n"


def chat_messages(outline: Outline) -> list[str]:
    """Return the same Markdown in parts that each fit a chat message."""
    return in_messages(_blocks(outline))
