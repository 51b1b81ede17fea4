"""Turning the links and words in imported rows into pointers to other tables."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.base import limits
from rules.base.text import name_key, one_line
from rules.records.world import Encounter
from saves.imports.report import ImportReport
from saves.sheets.sheet import Link

_POINTER = re.compile(
    r"(?:(.*?)\W*\b(?:re-?)?roll (?:again )?on (?:the )?(.+?)(?: table)?\.?|(.*?) ?(?:->|→) ?(.+))",
    re.IGNORECASE,
)
_LONGEST = 400


class PointerResolver:
    def __init__(self, known: dict[str, str], made: dict[int, dict[str, str]], report: ImportReport) -> None:
        self._known = known  # every table's name, by its key
        self._made = made  # the tables that each sheet has become, by the header of their column
        self._report = report

    def _name(self, link: Link, own: str) -> str:
        if link.target:
            tables = self._made.get(link.target.number, {})
            return tables.get(name_key(link.part)) or next(iter(tables.values()), one_line(link.target.title))
        names = [link.label]
        if link.anchor.startswith("^"):
            names.insert(0, re.sub("[-_]", " ", link.anchor[1:]))
        names = [name for name in names if name_key(name) != name_key(own)] or [f"{own} {link.anchor}"]
        name = next(
            (self._known[name_key(name)] for name in names if name_key(name) in self._known), names[-1]
        )
        if name_key(name) in self._known and link.note:
            case = f"{link.note}#{link.anchor} is {name}"
            self._report.add_warning("Links that lead outside this import go by name: {}.", case)
        return one_line(name)

    def _leads_on(self, link: Link, text: str) -> bool:
        """Return whether a link is a pointer. A mention of a creature whose note has a table is not."""
        if link.rolled or not link.target:
            return link.rolled
        if re.search(rf"(?i)\broll (?:\w+ )?on (?:the )?{re.escape(link.label)}", text):
            return True
        is_that_table = link.anchor or name_key(link.target.title) == name_key(link.note.rpartition("/")[2])
        return bool(text == link.label and is_that_table and link.target.number in self._made)

    def _linked(self, row: Encounter, links: list[Link], own: str) -> Encounter:
        names = [self._name(link, own)[: limits.NAME] for link in links]
        link, text = links[0], row.text
        if len(links) > 1:
            # A row has one pointer. The check of the table warns of the others.
            others = ", ".join(f"roll on {name}" for name in names[1:])
            return replace(row, text=f"{text} ({others})" if text else others, table=names[0])
        words = _POINTER.fullmatch(text) if len(text) < _LONGEST else None
        if words and (words[2] or words[4]) == link.label:
            text = words[1] or words[3] or ""
        elif link.rolled and text.endswith(f" of {link.label}"):  # Dice Roller's count of rolls
            text = text.removesuffix(f" {link.label}")
        elif link.note and (link.rolled or link.anchor) and text.endswith(link.label):
            text = text.removesuffix(link.label).rstrip(" :,")
        elif text == link.label and (link.rolled or link.anchor):
            text = ""
        return replace(row, text=text, table=names[0])

    def follow(self, row: Encounter, links: tuple[Link, ...], own: str, literal: bool) -> Encounter:
        """Return the row with its pointer. Text such as "Roll on Ruins" gives one, unless it is `literal`."""
        if leading := [link for link in links if self._leads_on(link, row.text)]:
            return self._linked(row, leading, own)
        if row.table:  # the table may have been renamed since the file was written
            row = replace(row, table=self._known.get(name_key(row.table), row.table))
        words = _POINTER.fullmatch(row.text) if len(row.text) < _LONGEST and not literal else None
        target = self._known.get(name_key(words[2] or words[4])) if words else None
        return replace(row, text=words[1] or words[3] or "", table=target) if words and target else row


def loop_pointers(pointers: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Yield the pointers, from one table to another, that must go for none to loop."""
    done: set[str] = set()
    for start in pointers:
        path = {} if start in done else {start: iter(pointers[start])}
        while path:
            table = next(reversed(path))
            target = next(path[table], None)
            if target is None:
                done.add(table)
                del path[table]
            elif target in path:
                yield table, target
            elif target in pointers and target not in done:
                path[target] = iter(pointers[target])
