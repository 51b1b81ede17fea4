"""campaign.json: the format, the seed, and the list of journal files."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from saves.store.lines import join_lines, split_lines, verified_sum, with_checksum
from saves.store.upgrade import FORMAT

TABLE = "campaign"


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    seed: int
    files: tuple[int, ...]  # the number of the first entry in each
    sums: tuple[int, ...] = ()  # the checksum at the end of each closed file, so any file is proved alone
    older: tuple[int, ...] = ()  # the format of each file that dates from before an upgrade
    origin: int = 0  # the checksum of entry 1, which ties the seed to its journal

    def format_of(self, place: int) -> int:
        """Return the format of the file at that index."""
        return self.older[place] if place < len(self.older) else self.format

    def sum_before(self, place: int) -> int:
        """Return the checksum at the start of the file at that index."""
        return self.sums[place - 1] if 0 < place <= len(self.sums) else 0

    def with_file(self, first: int, before: int) -> "Manifest":
        """Return the manifest with a new last file."""
        sums = () if self.format == 1 else (*self.sums[: len(self.files) - 1], before)
        return replace(self, files=(*self.files, first), sums=sums)

    def closed_at(self, count: int, checksum: int) -> "Manifest":
        """Return the manifest of a snapshot that holds the first `count` files, and ends in that checksum."""
        sums = (*self.sums[: count - 1], checksum)
        return replace(self, files=self.files[:count], sums=sums, older=self.older[:count])

    def before_upgrade(self, number: int) -> "Manifest":
        """Return the manifest as it was when the campaign was last in that format."""
        count = sum(each <= number for each in self.older)
        if number == 1:
            return Manifest(1, self.seed, self.files[:count])
        older = tuple(each for each in self.older if each < number)
        sums = self.sums[: max(count - 1, len(older))]
        return Manifest(number, self.seed, self.files[:count], sums, older, self.origin)

    def contradicts(self, copy: "Manifest") -> bool:
        """Return whether a backup's manifest is of another history. Its last file may have grown since."""
        if self.seed != copy.seed or (self.origin and copy.origin and self.origin != copy.origin):
            return True
        pairs = zip(self.sums, copy.sums[: len(copy.files) - 1], strict=False)
        return any(ours != theirs for ours, theirs in pairs)

    def line(self) -> bytes:
        stored = msgspec.json.encode(self)
        return stored if self.format == 1 else with_checksum(stored, 0)

    def data(self) -> bytes:
        return join_lines([self.line()], 1, TABLE.encode())


class NewerFormat(Exception):
    def __init__(self, number: int) -> None:
        self.number = number


def parse_manifest(data: bytes) -> Manifest:
    """Return the manifest in a file. Raises one of `lines.PARSE_ERRORS`, or NewerFormat."""
    [line] = split_lines(data, TABLE)
    stored = msgspec.json.decode(line, type=dict[str, Any])
    number = stored.get("format")
    if isinstance(number, int) and number > FORMAT and not _only_the_number_differs(line):
        raise NewerFormat(number)
    manifest = msgspec.convert(stored, Manifest)
    files = manifest.files
    if files[:1] != (1,) or list(files) != sorted(set(files)) or files[-1] >= 10**9:
        raise ValueError
    if manifest.format == 1:
        sound = set(stored) == {"format", "seed", "files"}
    else:
        sound = manifest.format > 1 and data == manifest.data() and len(manifest.sums) >= len(files) - 1
    if not sound:
        raise ValueError
    return manifest


def _only_the_number_differs(line: bytes) -> bool:
    """Return whether the format number alone was altered. A newer release would match its checksum."""
    renumbered = (re.sub(rb'^\{"format":\d,', b'{"format":%d,' % n, line) for n in range(2, FORMAT + 1))
    return any(verified_sum(each, 0) is not None for each in renumbered)
