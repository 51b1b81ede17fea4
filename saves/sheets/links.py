"""Giving the tables that were read together distinct titles, and resolving the links between them."""

import posixpath
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from rules.base import limits
from rules.base.text import name_key, one_line
from saves.sheets.sheet import Link, Sheet, Target


def _bare(file: str) -> str:
    return re.sub(r"\.\w+$", "", file)


def _distinct(sheets: list[Sheet]) -> list[Sheet]:
    """Return the sheets with distinct titles. Those that share one take their note's name, or add it."""

    def shortened(title: str, more: str) -> str:
        return f"{one_line(title)[: limits.NAME // 2 - 3]} ({more[-limits.NAME // 2 :]})"

    usual = Counter(sheet.file for sheet in sheets if not sheet.skip_reason)
    for step in range(3):
        taken = Counter(name_key(sheet.title) for sheet in sheets if not sheet.skip_reason)
        renamed = []
        for sheet in sheets:
            stem, title = PurePosixPath(sheet.file).stem, sheet.title
            if taken[name_key(title)] > (0 if sheet.skip_reason else 1):
                if step == 0:
                    title = (
                        stem if usual[sheet.file] == 1 and not sheet.skip_reason else shortened(title, stem)
                    )
                elif step == 1:
                    title = shortened(title.removesuffix(f" ({stem})"), _bare(sheet.file))
                else:
                    title = f"{title[: limits.NAME - 12]} {sheet.rows[-1].number}"
            renamed.append(sheet._replace(title=title[: limits.NAME]))
        sheets = renamed
    return sheets


def _anchor(text: str) -> str:
    """Return the form in which anchors are compared. A link gives a heading as written, or as a slug."""
    return name_key(text) if text.startswith("^") else re.sub(r"[\W_]+", "", name_key(text))


class _Index:
    def __init__(self, sheets: list[Sheet]) -> None:
        self.in_file: dict[str, list[Sheet]] = defaultdict(list)
        self.anchored: dict[tuple[str, str], Sheet] = {}
        self.by_id: dict[str, Sheet] = {}
        self.paths: dict[str, list[str]] = defaultdict(list)  # by the note's name
        for sheet in sheets:
            path = name_key(_bare(sheet.file))
            if path not in self.in_file:
                self.paths[posixpath.basename(path)].append(path)
            self.in_file[path].append(sheet)
            for anchor in sheet.anchors:
                self.anchored.setdefault((path, _anchor(anchor)), sheet)
                self.by_id[anchor] = sheet

    def _path(self, note: str, own: str) -> str | None:
        """Find a note as Obsidian does: beside the linking note, from the top, or by the end of its path."""
        note = name_key(note)
        for path in (posixpath.normpath(posixpath.join(posixpath.dirname(own), note)), note.lstrip("/")):
            if path in self.in_file:
                return path
        # The folder may be only part of the vault, so either path may be the longer.
        alike = self.paths.get(posixpath.basename(note), [])
        paths = [path for path in alike if path.endswith(f"/{note}") or note.endswith(f"/{path}")]
        return min(paths, key=len, default=None)

    def find(self, link: Link, sheet: Sheet, names: set[str]) -> Sheet | None:
        """Return the sheet that a link leads to. `names` are what a single file may call itself."""
        own = name_key(_bare(sheet.file))
        path: str | None = own
        if link.note and sheet.file:
            path = self._path(link.note, own)
        elif link.note and name_key(posixpath.basename(link.note)) not in names:
            # The file may have been renamed, so a block id is enough, unless it would be the table's own.
            found = self.anchored.get((own, _anchor(link.anchor))) if link.anchor.startswith("^") else None
            if not link.anchor:
                found = self.anchored.get((own, _anchor(link.note)))
            return None if found is sheet else found
        if path is None:
            return None
        if link.anchor:
            found = self.anchored.get((path, _anchor(link.anchor)))
            is_id = not link.note and re.fullmatch(r"[A-Za-z0-9]{16}", link.anchor)
            return found or (self.by_id.get(link.anchor) if is_id else None)
        titled = self.anchored.get((path, _anchor(posixpath.basename(link.note))))
        usual = [each for each in self.in_file[path][:20] if not each.skip_reason]
        return titled or (usual[0] if len(usual) == 1 else None)


def resolve_links(sheets: list[Sheet], stem: str = "") -> list[Sheet]:
    """Number the sheets, and give a target to each link that leads to one. `stem` names a single file."""
    if any(sheet.file for sheet in sheets) and not any(sheet.has_records for sheet in sheets):
        sheets = _distinct(sheets)
    sheets = [sheet._replace(number=number) for number, sheet in enumerate(sheets, 1)]
    index = _Index(sheets)
    for sheet in sheets:
        for place, row in enumerate(sheet.rows):
            if row.links:
                found = ((link, index.find(link, sheet, {name_key(stem)})) for link in row.links)
                links = (link._replace(target=to and Target(to.number, to.title)) for link, to in found)
                sheet.rows[place] = row._replace(links=tuple(links))
    return sheets
