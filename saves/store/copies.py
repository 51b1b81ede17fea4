"""Reading copies of journal files, any of which may be missing or damaged."""

import json
import re
import zlib
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import msgspec

from rules.base import limits
from rules.base.refusal import Refusal
from rules.state.entries import Entry
from saves.store.journal import read_file
from saves.store.layout import DAMAGED
from saves.store.lines import PARSE_ERRORS, compact, join_lines, parse_entry, split_lines
from saves.store.manifest import Manifest, NewerFormat, parse_manifest

_GZIP = 31  # zlib's name for the gzip wrapper
_ENTRY_START = re.compile(r'\{\s*"number":\s*(\d{1,9}),\s*"at"', re.ASCII)
_ENTRY_KEYS = frozenset(Entry.__struct_encode_fields__)


def gzipped(data: bytes) -> bytes:
    return zlib.compress(data, wbits=_GZIP)


def read_copy(path: Path) -> bytes:
    """Return a file's content, unzipped if it ends in .gz, or nothing if it cannot be read."""
    try:
        data = read_file(path)
        if path.suffix == ".gz":
            return zlib.decompressobj(_GZIP).decompress(data, limits.JOURNAL_FILE_BYTES)
    except (Refusal, zlib.error):
        return b""
    return data


def try_parse_manifest(data: bytes) -> Manifest | None:
    """Return the manifest, or None if it is damaged or of a newer format."""
    try:
        return parse_manifest(data)
    except (*PARSE_ERRORS, NewerFormat):
        return None


def git_conflict_sides(data: bytes) -> list[bytes]:
    """Return the versions that git leaves in one file after a conflict, or else just the file."""
    parts = re.split(rb"(?m)^(?:<{7}|\|{7}|={7}|>{7}).*", data) if b"<<<<<<<" in data else [data]
    return [part.strip() for part in parts if part.strip()]


def salvage(data: bytes, first: int) -> dict[int, bytes]:
    """Return whatever still parses as an entry, by number. Checksums are not verified."""
    with suppress(*PARSE_ERRORS):
        lines = split_lines(data)
        if join_lines(lines, first) == data:
            return dict(enumerate(lines, first))
    found: dict[int, bytes] = {}
    text = data.decode(errors="replace")
    starts = [(start.start(), int(start[1])) for start in _ENTRY_START.finditer(text)]
    for (start, number), (end, _) in pairwise([*starts, (len(text), 0)]):
        with suppress(*PARSE_ERRORS):
            length = json.JSONDecoder().raw_decode(text[start:end])[1]
            if number >= first:
                found.setdefault(number, compact(text[start : start + length]))
    return found


def format_1_entry(line: bytes) -> Entry | None:
    """Return an entry of format 1, or None for anything else, such as one with a damaged checksum."""
    try:
        keys = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
        return parse_entry(line, 1) if _ENTRY_KEYS.issuperset(keys) else None
    except PARSE_ERRORS:
        return None


def timestamp() -> str:
    """Return the present time as a file name."""
    return datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")


def new_damage_folder(folder: Path) -> Path:
    """Return an unused path under damaged/."""
    return folder / DAMAGED / timestamp()
