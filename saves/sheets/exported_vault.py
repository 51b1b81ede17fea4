"""Recognising the notes of a vault that Gamewarden exported, so that importing it adds no copies."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

LIST_NAME = ".gamewarden-vault.json"
ExportState = Literal["", "unedited", "edited"]  # empty for a file that was not exported

_GENERATED_SECTION = re.compile(r"(?m)^## (?:History|Notes)\n\n(?:- \*\*.*\n?)+")
_ESCAPE = re.compile(r"\\([-\\`*_\[\]<>|~&#$%=^+.)])")


class VaultList(msgspec.Struct):
    campaign: str  # when it was made, which tells it from others
    party: int  # 0 for the GM's edition
    files: dict[str, str] = {}  # by path, the hash


def read_vault_list(folder: Path) -> VaultList | None:
    """Return the list of the files that were exported to a folder, or None if it has no valid list."""
    path = folder / LIST_NAME
    try:
        return msgspec.json.decode(path.read_bytes(), type=VaultList) if path.is_file() else None
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def export_state(listed: VaultList | None, path: str, data: bytes) -> ExportState:
    """Return whether a file is in a vault's list, and whether its content has changed since."""
    digest = listed.files.get(path) if listed else None
    if digest is None:
        return ""
    return "unedited" if digest == sha256(data).hexdigest() else "edited"


def without_generated_text(note: str) -> str:
    """Return a topic's exported note without the history, type, clock and escapes that the export added."""
    front, end, body = note.replace("\r\n", "\n").partition("\n---\n")
    if not end:
        front, body = "", front
    if re.search(r"(?m)^name: ", front):  # without its escapes, the heading might not read as that name
        body = re.sub(r"\A\s*# .*", "", body)
    front = re.sub(r'(?m)^(?:type: "?topic|clock: "?[0-9]+ of [0-9]+)"?$', "", front)
    return front + end + _ESCAPE.sub(r"\1", _GENERATED_SECTION.sub("", body).replace("<br>", "\n"))
