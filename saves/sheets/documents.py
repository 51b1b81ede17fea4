"""JSON files: their documents, and plain lists of rows such as Gamewarden exports."""

import json
import re
from typing import Any

import msgspec

from rules.base.refusal import Refusal
from saves import jsontext
from saves.cells import joined
from saves.sheets.sheet import MAX_CELLS, Sheet, filled_rows, text_of, too_many_cells, too_many_rows

Document = dict[str, Any]
_SPACE = re.compile(r"\s*")
_MAX_KEYS = 200


def unusable(error: Exception) -> Refusal:
    return Refusal(f"The JSON is no RollTable or list of rows ({str(error)[:200]}). Export it again.")


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:/[/*].*+\s*+)*+(\{\s*[\"}]|\[\s*[{\]]|\[{8})", text))


def json_documents(text: str, most: int) -> list[Document]:
    """One value, a list of them, or one a line as in Foundry's older packs."""
    jsontext.refuse_vast(text)
    found: list[Any] = []
    decoder, end = json.JSONDecoder(strict=False), 0
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = decoder.raw_decode(text, space.end())
            found += value if isinstance(value, list) else [value]
            if len(found) > most:
                raise too_many_rows(most)
        return msgspec.convert(found, list[Document])
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON breaks at line {error.lineno}, column {error.colno}. Export it again."
        ) from None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise unusable(error) from None


def unwrapped(found: list[Document]) -> list[Document]:
    """The list in a file such as {"tables": [...]}."""
    if len(found) == 1 and not {"results", "embedded"} & found[0].keys():
        lists = [x for x in found[0].values() if x and isinstance(x, list) and isinstance(x[0], dict)]
        if len(lists) == 1 and (not {"name", "Name"} & found[0].keys() or "results" in lists[0][0]):
            return [each for each in lists[0] if isinstance(each, dict)]
    return found


def _cell(value: Any) -> str:
    return joined(map(str, value)) if isinstance(value, list) else text_of(value)


def rows_sheet(found: list[Document], most: int) -> Sheet:
    header = list(dict.fromkeys(key for document in found for key in document))[:_MAX_KEYS]
    if len(header) * len(found) > MAX_CELLS:
        raise too_many_cells()
    rows = ([_cell(document.get(key)) for key in header] for document in found)
    return Sheet("", filled_rows(enumerate((header, *rows)), most))
