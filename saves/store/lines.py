"""The bytes of a journal file. A line is one entry's JSON, exactly as it is stored.

A line ends in a checksum of itself and of every line before it. Those of format 1 have none of their own,
but count towards the checksums that follow.
"""

import re
from collections.abc import Sequence
from zlib import crc32

import msgspec

from rules.state.entries import Entry
from saves.store.upgrade import upgraded

PARSE_ERRORS = (ValueError, msgspec.DecodeError, RecursionError)

_SEAL = b',"sum":"%08x"}'
_SEAL_BYTES = len(_SEAL % 0)
_TABLES = msgspec.json.Decoder(dict[str, dict[str, msgspec.Raw]])
_ENTRY = msgspec.json.Decoder(Entry)


def with_checksum(stored: bytes, before: int) -> bytes:
    """Return a JSON object with its checksum added as the last key."""
    return stored[:-1] + _SEAL % crc32(stored[:-1], before)


def stated_sum(line: bytes) -> int | None:
    """Return the checksum that a line states, or None if it has none."""
    seal = re.fullmatch(rb',"sum":"([0-9a-f]{8})"}', line[-_SEAL_BYTES:])
    return int(seal[1], 16) if seal else None


def verified_sum(line: bytes, before: int) -> int | None:
    """Return a line's checksum if it is unaltered and follows the checksum `before`, else None."""
    checksum = crc32(line[:-_SEAL_BYTES], before)
    return checksum if line.endswith(_SEAL % checksum) else None


def format_1_sum(lines: Sequence[bytes], before: int) -> int:
    """Return the checksum after some lines of format 1."""
    return crc32(b"".join(lines), before)


def join_lines(lines: Sequence[bytes], first: int, table: bytes = b"entries") -> bytes:
    """Return lines as a TinyDB file. It has no line break, which git or a file transfer might convert."""
    documents = b",".join([b'"%d":%b' % pair for pair in enumerate(lines, first)])
    return b'{"%b":{%b}}' % (table, documents)


def split_lines(data: bytes, table: str = "entries") -> list[bytes]:
    """Return the lines of a TinyDB file."""
    return [bytes(line) for line in _TABLES.decode(data).get(table, {}).values()]


def compact(stored: bytes | str) -> bytes:
    """Return JSON as Gamewarden writes it, whatever an editor or a tool has done to its layout."""
    return msgspec.json.encode(msgspec.json.decode(stored))


def format_1_lines(data: bytes, first: int) -> list[bytes]:
    """Return the lines of a file of format 1, which may have any JSON layout."""
    lines = split_lines(data)
    return lines if join_lines(lines, first) == data else [compact(line) for line in lines]


def format_of(line: bytes) -> int:
    """Return the save format that a line was written in. Format 2's undo and redo entries do not state it."""
    if stated_sum(line) is None:
        return 1
    return max(_ENTRY.decode(line).format, 2)


def parse_entry(line: bytes, saved_in: int) -> Entry:
    """Return the entry in a line, converted to the present format."""
    return _ENTRY.decode(upgraded(line, saved_in))


def skimmed(data: bytes) -> list[Entry]:
    """Return a file's entries as they are stored, or none if they cannot be read in that way."""
    try:
        return list(msgspec.json.decode(data, type=dict[str, dict[str, Entry]]).get("entries", {}).values())
    except PARSE_ERRORS:
        return []


def is_prefix(copy: bytes, data: bytes) -> bool:
    """Return whether a copy holds nothing that the file lacks."""
    return data.startswith(copy.removesuffix(b"}}"))
