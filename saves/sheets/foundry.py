"""JSON files as sheets: Foundry RollTables, and the lists that Gamewarden exports."""

import html
import json
import re
from typing import Any

import msgspec

from rules.base.refusal import Refusal
from saves.cells import joined
from saves.sheets.sheet import Sheet, sheet

_LINK = re.compile(r"@(\w+)\[([^\]]*)\](?:\{([^}]*)\})?")


class _Result(msgspec.Struct, rename="camel"):
    range: tuple[int, int] | None = None
    text: str | None = None
    name: str | None = None  # from Foundry 13, which splits the text into these two
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    result_id: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None


class _Table(msgspec.Struct):
    name: str | None = None
    formula: str | None = None
    id: str | None = msgspec.field(default=None, name="_id")
    results: list[_Result | str] = []
    embedded: list[_Result] | dict[str, list[_Result]] = []

    @property
    def rows(self) -> list[_Result]:
        packed = (
            self.embedded
            if isinstance(self.embedded, list)
            else [r for x in self.embedded.values() for r in x]
        )
        return [row for row in self.results if isinstance(row, _Result)] or packed


def _plain(text: str) -> str:
    text = re.sub(r"\[\[(?:/\w+ )?([^\]#]*)[^\]]*\]\](?:\{[^}]*\})?", lambda roll: roll[1].strip(), text)
    text = _LINK.sub(lambda link: link[3] or link[2], text)
    text = re.sub(r"</?(?:p|br|div|li)\b[^<>]*>", " ", text)
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text)).split())


def _cells(row: _Result, formula: str, names: dict[str, str]) -> list[str]:
    raw = row.text or ": ".join(filter(None, (row.name, row.description)))
    text, where = _plain(raw), f"{row.collection} {row.document_collection} {row.document_uuid}"
    target = names.get(row.result_id or row.document_id or (row.document_uuid or "").rpartition(".")[2], "")
    if target or re.search(r"RollTable|tables\b", where, re.IGNORECASE):
        text, target = "", target or _plain(row.text or row.name or "")
    elif link := next((x for x in _LINK.finditer(raw) if "RollTable" in x[1] + x[2]), None):
        target = names.get(link[2].rpartition(".")[2]) or link[3] or link[2]
    return [formula, "{} to {}".format(*row.range) if row.range else "", text, target]


def _documents(text: str) -> list[Any]:
    """One value, a list of them, or one a line as in Foundry's older packs."""
    found, end, text = [], 0, text.strip()
    while end < len(text):
        value, end = json.JSONDecoder(strict=False).raw_decode(text, end)
        found += value if isinstance(value, list) else [value]
        while text[end : end + 1].isspace():
            end += 1
    return found


def json_sheets(text: str) -> list[Sheet]:
    try:
        documents = msgspec.convert(_documents(text), list[dict[str, Any]])
        tables = msgspec.convert(
            [x for x in documents if {"results", "embedded"} & x.keys()], list[_Table], strict=False
        )
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON breaks at line {error.lineno}, column {error.colno}. Export it again."
        ) from None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise Refusal(
            f"The JSON is no RollTable or list of rows ({str(error)[:200]}). Export it again."
        ) from None
    if not tables:
        header = list(dict.fromkeys(key for document in documents for key in document))[:200]
        rows = ([_flat(document.get(key)) for key in header] for document in documents)
        return [sheet("", enumerate((header, *rows)))]
    names, header = (
        {table.id: table.name for table in tables if table.id and table.name},
        ["Dice", "Roll", "Encounter", "Roll on"],
    )
    return [
        sheet(
            table.name or "",
            enumerate((header, *(_cells(row, table.formula or "", names) for row in table.rows))),
        )
        for table in tables
    ]


def _flat(value: Any) -> Any:
    return joined(map(str, value)) if isinstance(value, list) else value
