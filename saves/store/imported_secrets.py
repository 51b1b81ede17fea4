"""Hiding the secrets that releases 1 and 2 imported as if players could read them.

- Release 1 made a calendar's hidden events public reminders, and release 2 did so for a Simple Calendar note
  that only some players could read.
- Release 1 added a row's notes to its text in brackets, and a Foundry result's secret section as sentences,
  which follow a colon if the result has a name.
- Release 2 took the prose of a hex key for its land.

None can be told from what was meant to be public, so all are hidden. This is done as entries of formats 1 and
2 are read, so it holds before the upgrade, in the past view and after an undo.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from rules.base.text import plural
from rules.hexes.land_text import SECRET_MARK, is_sentence, split_land, split_land_cell
from rules.records.world import Table
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from saves.store.lines import PARSE_ERRORS, split_lines

_AFFECTED = re.compile(rb'"(?:imported": ?true|rows":|encounter":|table":|lands":)')
_IMPORTS = re.compile(rb'"(?:imported": ?true|kind": ?"import"|is": ?"reckoning")')
_NEXT_SENTENCE = re.compile(
    r": |(?<=[.!?] )[A-Z]|(?<=[\w)] )(?:A|An|The|They|Their|There|This|These|It|Its|He|His|She|Her|If|In|One"
    r"|Actually|Really|Secret|Secretly|GM|DM)\b"
)
_COMMENT = re.compile(r"%%.*?(?:%%|$)|<!--.*?(?:-->|$)", re.DOTALL)


def _asides(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each comment, outermost pair of brackets, and run of later sentences."""
    yield from (found.span() for found in _COMMENT.finditer(text))
    ends = [*(found.start() for found in re.finditer(": ", text)), len(text)]  # ": " joins tables' results
    starts = [found.start() for found in _NEXT_SENTENCE.finditer(text)]
    yield from ((start, end) for start in starts[:20] for end in ends[-20:] if start < end)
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


def _marked_land(land: str, file_name: str) -> str:
    """Return imported land with a mark before any prose in it, which today's readers put in the notes."""
    words, prose = split_land_cell(land)
    if not re.search(r"\.(?:[ct]sv|xlsx?|ods|json)$", file_name.lower()) and is_sentence(land.split()):
        words, prose = split_land(land)
    return f"{words} {SECRET_MARK} {prose}".strip() if prose else land


class ImportedSecrets:
    """What releases 1 and 2 imported into one campaign."""

    def __init__(self, files: Iterable[tuple[int, bytes]]) -> None:
        """`files` are the journal's files of those releases, each with its format."""
        self._reminders: set[int] = set()
        self._notes: set[str] = set()
        self._tables: set[int] = set()
        self._lands: dict[str, str] = {}  # each with its prose marked
        self._year_zero = False  # of the latest calendar. Simple Calendar's always have one
        for saved_in, data in files:
            with suppress(*PARSE_ERRORS, LookupError, TypeError):  # damage is reported when it is verified
                for line in filter(_IMPORTS.search, split_lines(data) if _IMPORTS.search(data) else ()):
                    self._learn(msgspec.json.decode(line), saved_in)

    def _learn(self, entry: dict[str, Any], saved_in: int) -> None:
        imported_map = re.match(r"Imported the map (.*): ", entry.get("text", ""))
        for record in (change["after"] for change in entry["changes"] if "after" in change):
            if record["is"] == "reckoning":
                self._year_zero = record["calendar"].get("year_zero", False)
            elif record["is"] == "reminder" and record.get("imported") and record.get("public"):
                if saved_in == 1 or self._year_zero:
                    self._reminders.add(record["id"])
            elif record["is"] == "table" and entry["kind"] == "import" and saved_in == 1:
                for row in record["rows"]:
                    self._learn_notes(record["id"], row["text"])
            elif record["is"] == "patch" and imported_map and not imported_map[1].lower().endswith(".wxx"):
                for land in record.get("lands", ()):
                    if (marked := _marked_land(land, imported_map[1])) != land:
                        self._lands[land] = marked

    def _learn_notes(self, table: int, text: str) -> None:
        for start, end in _asides(text):
            is_note = end == len(text) or _COMMENT.match(text, start)
            if is_note and (key := _key(text[start:end])):
                self._notes.add(key)
                self._tables.add(table)

    def hidden_in(self, entry: Entry) -> Entry:
        """Return the entry with those reminders, notes and prose for the GM alone."""
        if not (self._reminders or self._notes or self._lands) or not _AFFECTED.search(bytes(entry.packed)):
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
        elif record["is"] == "patch" and "lands" in record:
            record["lands"] = [self._lands.get(land, land) for land in record["lands"]]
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
                note = re.sub(r"^(?:\(|%%|<!--)(.*?)(?:\)|%%|-->)?$", r"\1", aside)
                notes.append(note.removeprefix(":").strip())
                position = end
        if not notes:
            return text, []
        return (shown + text[position:]).strip() or "Something", notes

    def notices(self, campaign: Campaign) -> Iterator[str]:
        """Yield what the GM is told at the upgrade."""
        if self._reminders:
            yield (
                f"{plural(len(self._reminders), 'reminder')} that an earlier release imported "
                "became private, as some may be secret. To share the rest, import the calendar again."
            )
        if names := [table.name for table in campaign.all(Table) if table.id in self._tables]:
            yield (
                "Release 1 imported notes into the rows of these tables, where players could read them: "
                f"{', '.join(names)}. What follows a colon or a row's first sentence, or ends it in "
                "brackets, is now a note for you alone. Look those tables over, or import them again."
            )
        if self._lands:
            yield (
                f"Release 2 imported a hex key's prose as land. What follows {SECRET_MARK} in a hex's land "
                "is now for you alone. To move it to the notes, import the key again."
            )
