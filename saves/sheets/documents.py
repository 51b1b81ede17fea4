"""JSON and YAML files: finding their lists of items, as sheets."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rules.base.refusal import Refusal
from rules.encounters.ranges import read_range
from saves.cells import joined
from saves.jsontext import json_values
from saves.left_out import LeftOut
from saves.sheets.records import property_parts, value_items
from saves.sheets.sheet import (
    MAX_CELLS,
    ReadHints,
    Row,
    Sheet,
    filled_rows,
    text_of,
    too_many_cells,
    too_many_rows,
)

Document = dict[str, Any]
_CONTAINER = re.compile(
    r"(?i)entries|results|rows|tables?|encounters|bestiary|(?:creature|monster|beast|region|hunter|topic)s|hexes"
)


def unusable(error: Exception) -> Refusal:
    return Refusal(f"The file is not a RollTable or a list of rows ({str(error)[:200]}). Export it again.")


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:/[/*].*+\s*+)*+(\{\s*[\"}]|\[\s*[{\]]|\[{8}|\[[^\n]{1,500}?, ?\{\")", text))


def is_yaml(text: str, name: str) -> bool:
    """Return whether the file is named as YAML or, if it has no name, starts like it."""
    if name:
        return name.lower().endswith((".yaml", ".yml"))
    return bool(re.match(r"\s*+(?:#.*+\s++)*+(?:[\w ]++:\s*\n *+- |- )[a-z_]++: .*+\n +[a-z_]++:", text))


def json_documents(text: str, limit: int) -> list[Any]:
    """Return the values at the top of a JSON file, and refuse more than `limit`."""
    values = list(islice(json_values(text), limit + 1))
    if len(values) > limit:
        raise too_many_rows(limit)
    return values


def _is_collection(value: Any) -> bool:
    return isinstance(value, dict | list) and bool(value)


def _scalars(value: Document) -> dict[str, str]:
    return {key: text_of(inner) for key, inner in value.items() if not _is_collection(inner)}


def _is_list_of_items(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _is_list_of_pairs(value: Any) -> bool:
    """Return whether a list is a mapping written with dashes, in which each item has its own single key."""
    if not (isinstance(value, list) and all(isinstance(item, dict) and len(item) == 1 for item in value)):
        return False
    return len({key for item in value for key in item}) == len(value) > 1


def _is_item(value: Any) -> bool:
    """Return whether the value is one row or record, and does not merely hold some."""
    if not isinstance(value, dict) or all(map(_is_collection, value.values())):
        return False
    return not any(_CONTAINER.fullmatch(key) and _is_collection(inner) for key, inner in value.items())


def top_documents(values: list[Any]) -> list[Document]:
    """Return the objects at the top of the file, or those in a wrapper such as {"tables": [...]}."""
    found = [x for value in values for x in (value if isinstance(value, list) else [value])]
    if len(found) == 1 and isinstance(found[0], dict) and not {"results", "embedded"} & found[0].keys():
        found = [x for value in found[0].values() if _is_list_of_items(value) for x in value] or found
    return [x for x in found if isinstance(x, dict)]


class _Reader:
    def __init__(self, hints: ReadHints, as_records: bool) -> None:
        self.hints, self.as_records = hints, as_records
        self.ignored: list[LeftOut] = []

    def _items_sheet(self, items: list[Any], title: str, lead: str) -> Sheet:
        if len(items) > self.hints.max_rows:
            raise too_many_rows(self.hints.max_rows)
        if not any(isinstance(item, dict) for item in items):
            cells = (value_items(item) for item in items)
            return Sheet(title, filled_rows(enumerate(cells, 1), self.hints.max_rows), lead=lead)
        first_key = next((key for item in items if isinstance(item, dict) for key in item), "")
        items = [item if isinstance(item, dict) else {first_key: item} for item in items]
        if self.as_records:
            rows = [Row(number, [""], parts=property_parts(item)) for number, item in enumerate(items, 1)]
            return Sheet(title, rows, shape="records")
        header = list(dict.fromkeys(key for item in items for key in item))
        if len(header) * len(items) > MAX_CELLS:
            raise too_many_cells()
        body = ([_cell(item.get(key)) for key in header] for item in items)
        rows = filled_rows(enumerate((header, *body)), self.hints.max_rows)
        return Sheet(title, rows, shape="headed", lead=lead)

    def _has_keyed_rows(self, value: Any) -> bool:
        """Return whether a mapping's keys are rolls, as in "1-3: Wolves", or the names of records."""
        if not isinstance(value, dict):
            return False
        if self.hints.rolled:
            return sum(bool(read_range(key)) and not _is_collection(x) for key, x in value.items()) > 1
        inner_keys = (key for inner in value.values() if _is_item(inner) for key in inner)
        return not any(map(self.hints.is_known, value)) and any(map(self.hints.is_known, inner_keys))

    def _keyed_rows(self, value: Document, title: str) -> Iterator[Sheet]:
        """Yield the rows of such a mapping as a sheet, and whatever its other keys hold."""
        rest = {key: inner for key, inner in value.items() if not self._is_keyed_row(key, inner)}
        items = [
            [key, inner] if self.hints.rolled else {self.hints.key: key} | (inner or {})
            for key, inner in value.items()
            if key not in rest
        ]
        yield from self._inner_sheets(rest | {"rows": items}, title)

    def _is_keyed_row(self, key: str, inner: Any) -> bool:
        return bool(read_range(key)) if self.hints.rolled else inner is None or _is_item(inner)

    def sheets(self, value: Any, title: str = "", lead: str = "") -> Iterator[Sheet]:
        if _is_list_of_pairs(value):
            value = {key: inner for item in value for key, inner in item.items()}
        if not isinstance(value, dict):
            items = value if isinstance(value, list) else [value]
            if items and not any(map(_is_item, items)) and all(isinstance(item, dict) for item in items):
                yield from (sheet for item in items for sheet in self.sheets(item))
            else:
                yield self._items_sheet(items, title, lead)
            return
        scalars = _scalars(value)
        has_name = any(key.lower() in ("name", self.hints.key) for key in scalars)
        if len(scalars) == len(value) and not any(map(self.hints.is_known, value)):
            yield self._items_sheet([list(pair) for pair in scalars.items()], title, lead)  # "1-3: Wolves"
        elif self._has_keyed_rows(value):
            yield from self._keyed_rows(value, title)
        elif _is_item(value) and (has_name or not any(map(_is_list_of_items, value.values()))):
            sheet = self._items_sheet([value], title, lead)
            yield sheet._replace(shape="note") if self.as_records else sheet
        elif value and all(_is_item(x) and not self._has_keyed_rows(x) for x in value.values()):
            items = [{self.hints.key: key} | inner for key, inner in value.items()]
            yield self._items_sheet(items, title, lead)
        else:
            yield from self._inner_sheets(value, title)

    def _inner_sheets(self, value: Document, title: str) -> Iterator[Sheet]:
        scalars = _scalars(value)
        title = scalars.pop("name", "") or scalars.pop("title", "") or title
        dice = " ".join(
            scalars.pop(key, "") for key in ("dice", "die", "roll", "formula") if self.hints.rolled
        )
        self.ignored += [LeftOut(f"key {key[:40]}", "It is outside any list of rows.") for key in scalars]
        for key, inner in value.items():
            if _is_collection(inner):
                yield from self.sheets(inner, title if _CONTAINER.fullmatch(key) else key, dice.strip())


def _cell(value: Any) -> str:
    return joined(value_items(value)) if isinstance(value, list | dict) else text_of(value)


def document_sheets(
    values: list[Any], hints: ReadHints, as_records: bool
) -> tuple[list[Sheet], list[LeftOut]]:
    """Return a sheet for each list of items, and the keys that belong to none."""
    reader = _Reader(hints, as_records)
    if len(values) > 1:  # each of a YAML file's documents may be a list
        values = [x for value in values for x in (value if _is_list_of_items(value) else [value])]
    try:
        return list(reader.sheets(values[0] if len(values) == 1 else values)), reader.ignored
    except RecursionError as error:
        raise unusable(error) from None
