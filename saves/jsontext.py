"""Parsing JSON files, within a limit."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from rules.base.refusal import Refusal

_MAX_VALUES = 2_000_000  # parsed, a file of empty lists takes twenty times its size
_VALUE_START = re.compile(r"\S")


def json_values(text: str, hook: Callable[[dict[str, Any]], Any] | None = None) -> Iterator[Any]:
    """Yield the text's value, or each line's as in Foundry's older packs. `hook` converts each object."""
    if text.count("{") + text.count("[") + text.count(",") > _MAX_VALUES:
        raise Refusal(f"The JSON has more than {_MAX_VALUES:,} values. Export only the part that you need.")
    decoder, end = json.JSONDecoder(object_hook=hook, strict=False), 0
    try:
        while start := _VALUE_START.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            yield value
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON breaks at line {error.lineno}, column {error.colno}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("The JSON holds a number too large, or nests too deep. Export it again.") from None
