"""Hiding the secrets that release 1 imported as if players could read them.

It made a calendar's hidden events public reminders, and added a row's notes to the row's text in brackets.
Neither can be told from what was meant to be public, so all are hidden. This is done as entries of formats 1
and 2 are read, so it holds before the upgrade, in the past view and after an undo.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from rules.base.text import plural
from rules.records.world import Table
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from saves.store.lines import PARSE_ERRORS, split_lines

_AFFECTED = re.compile(rb'"(?:imported": ?true|rows":|encounter":|table":)')
_IMPORTS = re.compile(rb'"(?:imported": ?true|kind": ?"import")')
_COMMENT = re.compile(r"%%.*?(?:%%|$)|<!--.*?(?:-->|$)", re.DOTALL)


def _asides(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each comment, and of each outermost pair of brackets."""
    yield from (found.span() for found in _COMMENT.finditer(text))
    depth = start = 0
    for found in re.finditer(r"[()]", text):
        if found[0] == "(":
            start = start if depth else found.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield start, found.end()
    if depth:
        yield start, len(text)


def _key(aside: str) -> str:
    """Return its letters, less those of dice, so that it matches once its counts are rolled."""
    return re.sub(r"[\W\d_dx]", "", aside.lower())


class ImportedSecrets:
    """What release 1 imported into one campaign."""

    def __init__(self, files: Iterable[bytes]) -> None:
        self._reminders: set[int] = set()
        self._notes: set[str] = set()
        self._tables: set[int] = set()
        for data in filter(_IMPORTS.search, files):
            with suppress(
                *PARSE_ERRORS, LookupError, TypeError
            ):  # damage is reported when the file is proved
                for line in filter(_IMPORTS.search, split_lines(data)):
                    self._learn(msgspec.json.decode(line))

    def _learn(self, entry: dict[str, Any]) -> None:
        for record in (change["after"] for change in entry["changes"] if "after" in change):
            if record["is"] == "reminder" and record.get("imported") and record.get("public"):
                self._reminders.add(record["id"])
            elif record["is"] == "table" and entry["kind"] == "import":
                for text in (row["text"] for row in record["rows"]):
                    for start, end in _asides(text):
                        is_note = end == len(text) or text[start] != "("
                        if is_note and (key := _key(text[start:end])):
                            self._notes.add(key)
                            self._tables.add(record["id"])

    def hidden_in(self, entry: Entry) -> Entry:
        """Return an entry in which those reminders are private, and those notes are the GM's alone."""
        if not (self._reminders or self._notes) or not _AFFECTED.search(bytes(entry.packed)):
            return entry
        try:
            changes = msgspec.json.decode(entry.packed)
            for change in changes:
                for side in change.keys() & {"before", "after"}:
                    self._hide(change[side])
        except (*PARSE_ERRORS, LookupError, TypeError, AttributeError):
            return entry  # it is reported when its changes are read
        return msgspec.structs.replace(entry, packed=msgspec.Raw(msgspec.json.encode(changes)))

    def _hide(self, record: dict[str, Any]) -> None:
        if record["is"] == "reminder" and record.get("imported") and record["id"] in self._reminders:
            record["public"] = False
        elif record["is"] == "table":
            for row in record["rows"]:
                row["text"], notes = self._split(row["text"])
                row["notes"] = " ".join(filter(None, (*notes, row.get("notes"))))
        elif record["is"] == "note" and record.get("table"):
            record["text"] = self._split(record["text"])[0]
        elif record["is"] == "hunt":
            for save in record.get("saves", ()):
                if save.get("encounter"):
                    save["encounter"] = self._split(save["encounter"])[0]

    def _split(self, text: str) -> tuple[str, list[str]]:
        """Return the text for players, and the notes that were in it."""
        shown, notes, position = "", [], 0
        for start, end in sorted(_asides(text)):
            if start >= position and _key(aside := text[start:end]) in self._notes:
                shown += text[position:start].rstrip()
                notes.append(re.sub(r"^(?:\(|%%|<!--)|(?:\)|%%|-->)$", "", aside).strip())
                position = end
        if not notes:
            return text, []
        return (shown + text[position:]).strip() or "Something", notes

    def notices(self, campaign: Campaign) -> Iterator[str]:
        """Yield what the GM is told at the upgrade."""
        if self._reminders:
            yield (
                f"{plural(len(self._reminders), 'reminder')} that release 1 imported with a calendar became "
                "private, as some may be secret. Import the calendar again, or edit those to share."
            )
        if names := [table.name for table in campaign.all(Table) if table.id in self._tables]:
            yield (
                "Release 1 imported notes into the rows of these tables, where players could read them: "
                f"{', '.join(names)}. What stood in brackets at the end of a row is now a "
                "note for you alone. Look those tables over, or import them again."
            )
