"""An outline as Markdown that a chat or a forum shows as it is meant: no tables, and no HTML."""

from saves.exports.formats import markdown_text
from saves.handouts.outline import Bullet, Outline


def _lines(text: str, indent: str = "") -> str:
    lines = (markdown_text(line.strip()) for line in text.splitlines() if line.strip())
    return f"  \n{indent}".join(lines)


def _list_item(item: Bullet) -> str:
    return f"- **{markdown_text(item.lead)}:** {_lines(item.text, '  ')}"


def markdown(outline: Outline) -> str:
    blocks = [f"# {markdown_text(outline.title)}", markdown_text(" ".join(outline.opening))]
    for heading, items in outline.sections:
        blocks.append(f"## {markdown_text(heading)}")
        if outline.listed:
            blocks.append("\n".join(map(_list_item, items)))
        else:
            blocks += [_lines(item.text) for item in items]
    return "\n\n".join(blocks) + "\n"
