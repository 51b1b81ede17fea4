"""The files under a folder, such as an Obsidian vault."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from saves.codepages import decoded
from saves.sheets.documents import Document, json_documents
from saves.sheets.foundry import by_key
from saves.textfile import read_bytes

MAX_FILES = 20_000
MAX_ENTRIES = 200_000  # of any kind, pictures and folders included
MAX_BYTES = 200 * 2**20
MAX_ROWS = 500_000


class Listed(NamedTuple):
    files: list[str]  # relative to the folder, with / between the parts
    passed: dict[str, str]  # what cannot be read, and why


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
    """Hidden files and folders are skipped. No link is followed: what one leads to inside is met anyway."""
    listed, waiting, seen, size = Listed([], {}), [""], 0, 0
    while waiting:
        inner = waiting.pop()
        try:
            entries = _entries(folder / inner)
        except OSError as error:
            listed.passed[inner or "."] = f"{error.strerror}. Check that you may read it."
            continue
        if (seen := seen + len(entries)) > MAX_ENTRIES:
            raise too_large(f"{MAX_ENTRIES:,} files and folders")
        for entry in entries:
            name = inner + entry.name
            if entry.name.startswith((".", "~$")):
                continue
            if entry.is_symlink():
                if not Path(os.path.realpath(entry)).is_relative_to(folder.resolve()):
                    listed.passed[name] = "It is a link that leads out of the folder. Import it by itself."
            elif entry.is_dir() and deep:
                waiting.append(f"{name}/")
            elif entry.is_file() and name.lower().endswith(endings):
                listed.files.append(name)
                with suppress(OSError):  # reading it will say why
                    size += min(entry.stat().st_size, limits.FILE_BYTES)
        if len(listed.files) > MAX_FILES:
            raise too_large(f"{MAX_FILES:,} notes and tables")
        if size > MAX_BYTES:
            raise too_large(f"{MAX_BYTES // 2**20} MB of notes and tables")
    listed.files.sort()
    return listed


def pack_documents(folder: Path) -> dict[str, Document]:
    """The results in the JSON files of one folder, as a split Foundry pack keeps them."""
    documents: list[Document] = []
    for name in list_files(folder, (".json",), deep=False).files:
        with suppress(Refusal):  # a result that is lost with it is named when it is missed
            data = read_bytes(str(folder / name))
            documents += json_documents(decoded(data)[0], limits.FILE_ROWS) if b'"range"' in data else []
    return by_key(documents)
