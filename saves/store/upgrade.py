"""Upgrade steps: what lies between an entry of an older format on disk and today's records."""

import re
from typing import Any
from zlib import crc32

import msgspec

from rules.records.doubts import FIRST_UPGRADED_ID

FORMAT = 3

_DERIVED_NOW = ("take", "habit", "trophies")  # formats 1 and 2 saved these, which the facts give
_NEEDS_UPGRADE = rb'"is": ?"(?:take|habit|trophies|doubt|evening|placement|regrouping)"|"handed over"'


def _upgrade_doubt(old: dict[str, Any]) -> dict[str, Any]:
    if old.get("hunt"):
        kind, number, part = "hunt", old["hunt"], old["save"]
    elif old.get("chase"):
        kind, number, part = "chase", old["chase"], old.get("creature", 0)
    else:
        kind, number, part = "population", old["fact"], 0
    doubt = {"is": "doubt", "kind": kind, "number": number, "part": part, "cause": old["cause"]}
    spread = crc32(msgspec.json.encode(doubt)) % (9 * FIRST_UPGRADED_ID)
    return doubt | {"id": FIRST_UPGRADED_ID + spread, "text": old["text"]}


def _evening_mark(entry: dict[str, Any], change: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the change to an evening's record. Formats 1 and 2 kept only a count, and the journal line."""
    before, after = (change.get(side, {}).get("number", 0) for side in ("before", "after"))
    if before == after:
        return []
    who, _, title = entry.get("text", "").partition(": ")
    mark = {
        "is": "evening mark",
        "id": max(before, after),
        "day": entry.get("on", entry["day"]),
        "world_day": entry["day"],
        "title": title.replace("{{", "{"),
        "parties": [int(party) for party in re.findall(r"\{party:(\d+)\}", who)],
    }
    return [{"day": change["day"], "after" if after > before else "before": mark}]


def _upgrade_party_change(old: dict[str, Any], entry: dict[str, Any], side: str) -> dict[str, Any]:
    """Return a placing, split or merge as a party change. They had numbers of their own, which interleave."""
    if old["is"] == "placement":
        return old | {"is": "change", "kind": "placing", "id": 2 * old["id"] - 1}
    new = {
        "is": "change",
        "id": 2 * old["id"],
        "day": old["day"],
        "party": old["source"],
        "heir": old["heir"],
    }
    if old.get("merged"):
        return new | {"kind": "merge"}
    records = [change[side] for change in entry["changes"] if side in change]
    party = next(each for each in records if each["is"] == "party" and each["id"] == old["heir"])
    return new | {
        "kind": "split",
        "size": party["size"],
        "harpy": party.get("harpy", False),
        "hunters": [each["id"] for each in records if each["is"] == "hunter"],
        "captives": [each["creature"] for each in records if each.get("effect") == "handed over"],
    }


def upgraded(stored: bytes, saved_in: int) -> bytes:
    """Return one entry's JSON as the present format would hold it. It runs on reading, so no file changes."""
    if saved_in >= FORMAT or not re.search(_NEEDS_UPGRADE, stored):
        return stored
    entry = msgspec.json.decode(stored)
    changes = []
    for change in entry["changes"]:
        sides = [side for side in ("before", "after") if side in change]
        kind = change[sides[0]]["is"]
        if kind == "doubt":
            changes.append(change | {side: _upgrade_doubt(change[side]) for side in sides})
        elif kind == "evening":
            changes += [change, *_evening_mark(entry, change)]
        elif kind in ("placement", "regrouping"):
            new = {side: _upgrade_party_change(change[side], entry, side) for side in sides}
            changes.append(change | new)
            if not entry.get("target"):
                entry["about"] = f"{entry.get('about', '')} change:{new[sides[0]]['id']}".strip()
        elif kind not in _DERIVED_NOW and change[sides[0]].get("effect") != "handed over":
            changes.append(change)
    return msgspec.json.encode(entry | {"changes": changes})
