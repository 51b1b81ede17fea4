"""The files under a folder, such as an Obsidian vault."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from saves.codepages import decoded
from saves.left_out import LeftOut
from saves.sheets.documents import Document, json_documents, top_documents
from saves.sheets.foundry import by_key
from saves.textfile import read_bytes

MAX_FILES = 20_000
MAX_ENTRIES = 200_000  # of any kind, pictures and folders included
MAX_BYTES = 200 * 2**20
MAX_ROWS = 500_000


class Listed(NamedTuple):
    files: list[str]  # relative to the folder, with / between the parts
    unread: list[LeftOut]  # what cannot be read
    ignored: list[LeftOut]  # hidden files, and files of other types


def too_large(what: str) -> Refusal:
    return Refusal(f"The folder holds more than {what}. Import one of the folders inside it.")


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    entries = []
    with os.scandir(folder) as scan:
        for entry in scan:
            entries.append(entry)
            if len(entries) > MAX_ENTRIES:
                break
    return entries


def list_files(folder: Path, endings: tuple[str, ...], deep: bool = True) -> Listed:
    """List the files with these endings, and say why each other entry is skipped. No link is followed."""
    listed, waiting, seen, size = Listed([], [], []), [""], 0, 0
    while waiting:
        inner = waiting.pop()
        try:
            entries = _entries(folder / inner)
        except OSError as error:
            listed.unread.append(LeftOut(inner or ".", f"{error.strerror}. Check that you may read it."))
            continue
        if (seen := seen + len(entries)) > MAX_ENTRIES:
            raise too_large(f"{MAX_ENTRIES:,} files and folders")
        for entry in entries:
            name = inner + entry.name
            if entry.name.startswith((".", "~$")):
                listed.ignored.append(LeftOut(name, "It is hidden."))
            elif entry.is_symlink() and Path(os.path.realpath(entry)).is_relative_to(folder.resolve()):
                listed.ignored.append(LeftOut(name, "It is a link to another part of the folder."))
            elif entry.is_symlink():
                listed.unread.append(LeftOut(name, "It is a link out of the folder. Import it by itself."))
            elif entry.is_dir() and deep:
                waiting.append(f"{name}/")
            elif entry.is_file() and name.lower().endswith(endings):
                listed.files.append(name)
                with suppress(OSError):  # reading it will say why
                    size += min(entry.stat().st_size, limits.FILE_BYTES)
            else:
                listed.ignored.append(LeftOut(name, "Files of this type are not read."))
        if len(listed.files) > MAX_FILES:
            raise too_large(f"{MAX_FILES:,} notes and tables")
        if size > MAX_BYTES:
            raise too_large(f"{MAX_BYTES // 2**20} MB of notes and tables")
    for entries_of_a_kind in listed:
        entries_of_a_kind.sort()
    return listed


def pack_documents(folder: Path) -> dict[str, Document]:
    """Return the results in a folder's JSON files, where a split Foundry pack keeps them."""
    documents: list[Document] = []
    for name in list_files(folder, (".json",), deep=False).files:
        with suppress(Refusal):  # a result that is lost with it is named when it is missed
            data = read_bytes(str(folder / name))
            if b'"range"' in data:
                documents += top_documents(json_documents(decoded(data)[0], limits.FILE_ROWS))
    return by_key(documents)
