"""Foundry's RollTables: exports, and the sources of packs."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import msgspec

from rules.base.refusal import Refusal
from saves.left_out import LeftOut
from saves.markup import LINK, UNNAMED, foundry_dice, html_text, link_label, without_enrichers
from saves.sheets.documents import Document, unusable
from saves.sheets.sheet import SPARE_ROWS, Link, Row, Sheet, too_many_rows

NearbyDocuments = Callable[[], dict[str, Document]]  # gives the documents in the neighbouring files, by key
MAX_FOR_ONE_ROLL = 50
_HEADER = Row(0, ["Dice", "Roll", "Encounter", "Roll on"])
_TEXT = 2
_PACK_OF_TABLES = re.compile(r"(?<![a-z])(?:roll(?:able)?)?tables?$", re.IGNORECASE)


class _Result(msgspec.Struct, rename="camel"):
    range: tuple[int | None, ...] | None = None
    weight: float | None = None
    type: str | int | None = None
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
    description: str | None = None
    replacement: bool | None = None
    id: str | None = msgspec.field(default=None, name="_id")
    results: list[_Result | str] = []
    embedded: list[_Result] | dict[str, list[_Result]] = []


class _ResultText(NamedTuple):
    text: str
    links: tuple[Link, ...]
    secret: str


def is_table(document: Document) -> bool:
    return isinstance(document.get("results"), list) or "embedded" in document


def by_key(documents: list[Document]) -> dict[str, Document]:
    """Return the documents by id, and results also by "table.result", since two tables may share an id."""
    keys = ((document, str(document.get(key) or "")) for document in documents for key in ("_id", "_key"))
    return {key.rpartition("!")[2]: document for document, key in keys if key}


def _names_table(address: str) -> bool:
    """Return whether an address is a table's: by its document type or, in older ones, by its pack's name."""
    *path, last = address.split(".")
    if len(path) in (1, 4) or (len(path) == 3 and path[0] != "Compendium"):
        return path[-1] == "RollTable"
    return bool(path and _PACK_OF_TABLES.search(path[-1])) or last == "RollTable"


def _result_text(result: _Result, names: dict[str, str], tables: set[str]) -> _ResultText:
    # A name is often just the start of the description.
    repeated = html_text(result.description or "").public.strip().startswith(result.name or "")
    raw = result.text or ": ".join(filter(None, ("" if repeated else result.name, result.description)))
    public, secret = html_text(raw)
    secret = without_enrichers(secret, names)
    key = result.result_id or result.document_id or (result.document_uuid or "").rpartition(".")[2]
    address = result.document_uuid or f"{result.document_collection or result.collection}.{key}"
    if result.type not in (0, "0", "text") and (key in tables or _names_table(address)):
        label = names.get(key) or html_text(result.text or result.name or "").public
        remark = without_enrichers(" ".join(html_text(result.description or "")), names).strip()
        return _ResultText("", (Link("", key, label, True, _TEXT),), "" if remark == label else remark)
    links = []
    for found in LINK.finditer(public):
        inside = (
            found["inside"]
            if found["kind"] in ("UUID", "Compendium")
            else f"{found['kind']}.{found['inside']}"
        )
        key = inside.rpartition(".")[2]
        if key in tables or _names_table(inside):
            links.append(Link("", key, names.get(key) or link_label(found, names), True, _TEXT))
    text = " ".join(without_enrichers(public, names).split()).removesuffix(":")
    unnamed = f"{UNNAMED}document" if result.document_uuid else ""
    return _ResultText(text or names.get(key, unnamed), tuple(links), secret)


def _results(table: _Table, known: dict[str, Document], nearby: NearbyDocuments) -> list[_Result]:
    packed = table.embedded
    if isinstance(packed, dict):
        packed = [result for results in packed.values() for result in results]
    if packed and not any(isinstance(result, _Result) for result in table.results):
        return packed
    results = []
    for result in table.results:
        if isinstance(result, str):
            keys = (f"{table.id}.{result}", result)
            document = next((known[key] for key in keys if key in known), None)
            document = document or next((nearby()[key] for key in keys if key in nearby()), None)
            if document is None:
                raise Refusal(
                    f"The results of {(table.name or 'the table')[:60]} lie in other files beside it, and "
                    f"{result[:20]} is not there. "
                    "Keep the pack's files together, or export the table from Foundry."
                )
            result = msgspec.convert(document, _Result, strict=False)
        results.append(result)
    return results


def _spans(results: list[_Result], by_weight: bool) -> list[tuple[int, int]]:
    """Return each result's range. One with none, and all in a table with no formula, go by their weights."""
    spans: list[tuple[int, int]] = []
    for number, result in enumerate(results, 1):
        match None if by_weight else result.range:
            case (int(low), int(high)) if low <= high:
                spans.append((low, high))
            case (int(low), int(high)):
                raise Refusal(f"Result {number} runs backwards, from {low} to {high}. Fix its range.")
            case _:
                last = spans[-1][1] if spans else 0
                spans.append((last + 1, last + max(int(result.weight or 1), 1)))
    return spans


def _rows(formula: str, spans: list[tuple[int, int]], texts: list[_ResultText]) -> list[Row]:
    """Return a row for each run of rolls with the same results. Foundry draws all that match a roll."""
    changes: dict[int, list[int]] = defaultdict(list)
    for place, (low, high) in enumerate(spans):
        changes[low].append(place)
        changes[high + 1].append(place)
    rows = []
    drawn: set[int] = set()
    for low, after in pairwise(sorted(changes)):
        drawn.symmetric_difference_update(changes[low])
        if len(drawn) > MAX_FOR_ONE_ROLL:
            raise Refusal(f"More than {MAX_FOR_ONE_ROLL} results share the roll {low}. Give them ranges.")
        if together := [texts[place] for place in sorted(drawn)]:
            links = tuple(link for each in together for link in each.links)
            text = "; ".join(each.text for each in together if each.text) or ("" if links else "Nothing")
            secret = " ".join(each.secret for each in together if each.secret)
            rows.append(Row(min(drawn) + 1, [formula, f"{low} to {after - 1}", text, ""], links, secret))
    return rows


def _sheet(table: _Table, results: list[_Result], names: dict[str, str], tables: set[str]) -> Sheet:
    texts = [_result_text(result, names, tables) for result in results]
    remarks = []
    if blank := [str(number) for number, each in enumerate(texts, 1) if not (each.text or each.links)]:
        remarks.append(f"Blank results read “Nothing”: {', '.join(blank[:8])}.")
    if unnamed := [str(number) for number, each in enumerate(texts, 1) if UNNAMED in each.text]:
        remarks.append(
            f"The file gives no name for a link in these results, so type it in: {', '.join(unnamed[:8])}."
        )
    left_out = []
    if table.replacement is False:
        why = "Drawing without replacement is not kept: any result can come up again, drawn or not."
        left_out.append(LeftOut("key replacement", why))
    if html_text(table.description or "") != ("", ""):
        left_out.append(LeftOut("key description", "A table has no description here."))
    formula = foundry_dice((table.formula or "").strip())
    # Only a file that is written by hand has ranges and no formula at all.
    by_weight = table.formula is not None and not formula
    return Sheet(
        table.name or "",
        [_HEADER, *_rows(formula, _spans(results, by_weight), texts)],
        anchors=(table.id,) if table.id else (),
        shape="headed",
        remarks=tuple(remarks),
        left_out=tuple(left_out),
        rerolls=True,
    )


def foundry_sheets(
    documents: list[Document], nearby: NearbyDocuments, limit: int
) -> tuple[list[Sheet], list[LeftOut]]:
    """Return a sheet for each table, and the documents that are neither a current table nor a result."""
    known = by_key(documents)
    # An older pack is a log, in which a later line replaces or deletes an earlier one.
    current = [
        x for x in documents if is_table(x) and known.get(str(x.get("_id")), x).get("name") == x.get("name")
    ]
    current = list({(str(x.get("_id") or id(x)), str(x.get("name"))): x for x in current}.values())
    names = {key: str(document["name"]) for key, document in known.items() if document.get("name")}
    try:
        tables = msgspec.convert(current, list[_Table], strict=False)
        results = [_results(table, known, nearby) for table in tables]
        if sum(map(len, results)) > limit + SPARE_ROWS:
            raise too_many_rows(limit)
        ids = {table.id for table in tables if table.id}
        sheets = [_sheet(table, own, names, ids) for table, own in zip(tables, results, strict=True)]
    except (msgspec.ValidationError, ValueError, OverflowError) as error:
        raise unusable(error) from None
    taken = set(map(id, current))
    others = [number for number, x in enumerate(documents, 1) if id(x) not in taken and "range" not in x]
    why = "It is not a RollTable, or a later line replaces it."
    return sheets, [LeftOut(f"document {number}", why) for number in others]
