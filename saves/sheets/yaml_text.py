"""YAML as plain dicts, lists and text, within limits. Front matter and whole files share it."""

import re
from collections import ChainMap
from typing import Any

from rules.base.refusal import Refusal

FRONT_MATTER = re.compile(r"\s{0,20}---[ \t]*\n((?:(?!\|)[^\n]*+\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
MAX_CHARACTERS = 200_000
MAX_DEPTH = 20
_MAX_EXPANDED = 5 * MAX_CHARACTERS  # once each alias counts for all that it stands for


def _mapping(items: list[Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    own = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        sources = value if isinstance(value, list) else [value]
        if key == "<<" and all(isinstance(each, dict) for each in sources):
            merged |= ChainMap(*sources)
        else:
            own[str(key or "")] = value
    return merged | own


def yaml_documents(source: str, what: str = "The YAML", first_line: int = 1) -> list[Any]:
    """Return each document's value. Scalars stay as they were typed, so `No` and `0304` are text.

    It is built from the parser's events, since the library's own loader has no limits.
    """
    import yaml

    if len(source) > MAX_CHARACTERS:
        raise Refusal(f"{what} has more than {MAX_CHARACTERS:,} characters. Shorten it, or split it.")
    items: list[Any] = []  # of the innermost open collection
    outer: list[tuple[list[Any], str | None, int, int]] = []  # its parents' items, with its anchor and start
    anchors: dict[str | None, tuple[Any, int, int]] = {}  # each one's value, size and height
    size = deepest = 0
    try:
        for event in yaml.parse(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                outer.append((items, event.anchor, size, deepest))
                items, size, deepest = [], size + 1, len(outer)
            elif isinstance(event, yaml.CollectionEndEvent):
                value: Any = _mapping(items) if isinstance(event, yaml.MappingEndEvent) else items
                items, anchor, start, deepest_before = outer.pop()
                anchors[anchor] = value, size - start, deepest - len(outer)
                deepest = max(deepest, deepest_before)
                items.append(value)
            elif isinstance(event, yaml.ScalarEvent):
                is_null = event.value in ("", "~", "null") and not event.style
                items.append(None if is_null else event.value)
                anchors[event.anchor] = items[-1], len(event.value) + 1, 0
                size += len(event.value) + 1
            elif isinstance(event, yaml.AliasEvent):
                # An alias to nothing is mostly a word in italics, as in *very rare*.
                value, value_size, height = anchors.get(event.anchor, (event.anchor, 1, 0))
                items.append(value)
                size, deepest = size + value_size, max(deepest, len(outer) + height)
            if deepest > MAX_DEPTH:
                raise Refusal(f"{what} nests more than {MAX_DEPTH} deep. Flatten it.")
            if size > _MAX_EXPANDED:
                raise Refusal(
                    f"{what} has aliases that stand for over {_MAX_EXPANDED:,} characters. Use fewer."
                )
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + first_line}" if mark else ""
        raise Refusal(f"{what} is broken{where}. Indent with plain spaces, and quote odd values.") from None
    return items
