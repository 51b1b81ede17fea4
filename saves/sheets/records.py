"""The parts of a record that is not a table's row: its properties, its fields and its prose.

The parts of a text hold all of that text between them, so whatever no field takes can go to the notes.
"""

import re
from collections.abc import Iterator
from typing import Any

from saves.cells import joined
from saves.markup import html_text
from saves.sheets.sheet import Part, text_of

STATBLOCK = re.compile(
    r"^[> ]*+(?:```|~~~)+ ?statblock[ \t]*\n((?:(?![> ]*+(?:```|~~~))[^\n]*+\n?)*+).*\n?", re.M
)
_STATBLOCK_KEY = re.compile(r'(?m)^(?="?[\w ]{1,40}+"?:)')
_KEY = r"[^\W\d][\w ./'-]{0,30}"
_BOLD_KEY = re.compile(rf"(?:\*\*|__)({_KEY}?)(?::{{1,2}} ?(?:\*\*|__)|(?:\*\*|__) ?:{{1,2}})")
_LINE_FIELD = re.compile(
    rf"[>\s]*+(?:[-*+] +)?(?:(?:\*\*|__)({_KEY}?)(?:\*\*|__) |[*_]?({_KEY}?)[*_]?:(?::|[*_]?\s)"
    rf"|\| *+\**+({_KEY}?):?\**+ *+\|(?=[^|]*+\|\s*$))(.+)",
    re.DOTALL,
)
_INLINE_FIELD = re.compile(rf"[\[(]({_KEY}?):: *((?:\[\[[^\[\]]{{1,200}}+\]\]|[^\[\]()]){{1,400}}+)[\])]")
_NEXT_FIELD = re.compile(r"(?<=[|;,•·] )(?=[A-Z]\w*+(?: \w++)?::? )")
_EMPHASISED = re.compile(r"([*_]{1,3})([^*_]++)\1\s*")
_TAGS = re.compile(r"(?:#[^\W\d][\w/-]*+\s*+)++")
_MAY_BE_FIELD = re.compile(r"[:|]|\A(?:#\w|[-*+>\s]*(?:\*\*|__))")  # most lines are prose, and this is quick
_HTML_BLOCK = re.compile(r"(?i)<(?:table|p|div|br|ul)\b")
_LONGEST_FIELD_LINE = 2_000


def plain_value(source: str) -> str:
    """Return a value without its Markdown."""
    if not re.search(r"[\[*_`<%~=]", source):
        return source.strip()
    from saves.sheets.markdown_inline import parse_inline

    return parse_inline(source).text


def value_items(value: Any) -> list[str]:
    """Return the texts in a YAML or JSON value, however it is nested."""
    match value:
        case [[str(name)]]:  # to YAML, a wikilink without quotation marks is a list in a list
            return [f"[[{name}]]"]
        case list():
            return [text for item in value for text in value_items(item)]
        case dict():
            return [f"{key}: {', '.join(value_items(inner))}" for key, inner in value.items()]
    return [text] if (text := text_of(value)) else []


def _value(items: list[str]) -> str:
    texts = [plain_value(item) if "[" in item else item for item in items]
    return texts[0] if len(texts) == 1 else joined(texts)


def property_parts(properties: dict[str, Any]) -> tuple[Part, ...]:
    """Return a part for each key of front matter, or of a YAML item, that has a value."""
    listed = ((key, value_items(value)) for key, value in properties.items())
    return tuple(
        Part(key, _value(items), f"{key}: {'; '.join(items)}\n", "property") for key, items in listed if items
    )


def _statblock_parts(block: str) -> Iterator[Part]:
    """Yield a part for each top-level key. A statblock is often not valid YAML, so it is read by lines."""
    for chunk in _STATBLOCK_KEY.split(re.sub(r"(?m)^(?:> ?)+", "", block)):
        key, _, rest = chunk.partition(":")
        first, *below = rest.split("\n")
        first = first.strip() if '"' in first else first.partition(" # ")[0].strip()  # less a comment
        if first.startswith("[") and not first.startswith("[["):
            items = first[1:].removesuffix("]").split(",")
        else:
            items = [first.strip("|>"), *(line.strip().removeprefix("- ") for line in below)]
        items = [text for item in items if (text := item.strip().strip("\"'"))]
        is_flat = len(chunk) < _LONGEST_FIELD_LINE and not any(": " in line for line in below)
        # The Pathfinder layout numbers its keys, as in rare_03 and trait_01.
        key = re.sub(r"_[0-9]+$", "", key.strip('"')) if rest and is_flat else ""
        key = "rarity" if key == "rare" else key
        yield Part(key, _value(items) if key else "", chunk, "statblock")


def _field(key: str, value: str, text: str) -> Part:
    return Part(key.strip(), plain_value(value.strip().strip("|;,•·")), text)


def _plain_field(text: str) -> Part:
    """Return `Key: value` or a table's row of two cells as a field, and other text as prose."""
    emphasised = _EMPHASISED.fullmatch(text)
    if found := _LINE_FIELD.match(emphasised[2] if emphasised else text):
        return _field(found[1] or found[2] or found[3], found[4], text)
    return Part("", "", text)


def _line_parts(line: str) -> Iterator[Part]:
    if "::" in line and (inline := list(_INLINE_FIELD.finditer(line))):
        yield Part("", "", line)
        yield from (_field(found[1], found[2], "") for found in inline)
    elif bold := list(_BOLD_KEY.finditer(line)):
        starts = [found.start() for found in bold]
        if re.search(r"\w", line[: starts[0]]):
            yield Part("", "", line[: starts[0]])
        else:
            starts[0] = 0
        for found, start, end in zip(bold, starts, [*starts[1:], len(line)], strict=True):
            yield _field(found[1], line[found.end() : end], line[start:end])
    elif _TAGS.fullmatch(line):
        yield Part("tags", line.replace("#", "").strip(), line)
    elif _plain_field(line).key and not line.lstrip("> ").startswith("|"):
        yield from map(_plain_field, _NEXT_FIELD.split(line))
    else:
        yield _plain_field(line)


def text_parts(text: str) -> list[Part]:
    """Return the parts of Markdown: statblocks, `key:: value`, `**Key:** value`, `Key: value` and prose."""
    parts: list[Part] = []
    for index, piece in enumerate(STATBLOCK.split(text)):
        if index % 2:
            parts += _statblock_parts(piece)
            continue
        if _HTML_BLOCK.search(piece):
            piece = "\n".join(html_text(piece, keep_lines=True)) + "\n"
        for line in piece.splitlines(keepends=True):
            if len(line) <= _LONGEST_FIELD_LINE and _MAY_BE_FIELD.search(line):
                parts += _line_parts(line)
            else:
                parts.append(Part("", "", line))
    return parts
