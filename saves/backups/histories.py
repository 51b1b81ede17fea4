"""Joining the lines of all the copies into every sound history that they give."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from rules.state.campaign_state import CampaignState
from rules.state.entries import Entry
from saves.backups.integrity import follows, plausible
from saves.backups.journal_copies import CopyKind, JournalSource
from saves.store.copies import format_1_entry, git_conflict_sides, salvage
from saves.store.journal import has_valid_links
from saves.store.lines import (
    PARSE_ERRORS,
    format_1_lines,
    format_1_sum,
    format_of,
    parse_entry,
    stated_sum,
    verified_sum,
)
from saves.store.manifest import Manifest

# Files of format 1 can be joined in more ways than can be tried, so only those with most copies are.
GUESSES = 16
# Where nothing else tells two versions of format 1 apart, a backup is less likely to have been edited.
VOTES = {CopyKind.JOURNAL: 2, CopyKind.BACKUP: 3, CopyKind.UPGRADE: 6}


@dataclass(eq=False, slots=True)
class Line:
    """One version of one entry, and where it was found."""

    data: bytes
    first: int  # of the file that it was found in
    after: int | None  # with no checksum of its own: that of the lines before it in its file
    kinds: set[CopyKind] = field(default_factory=set)
    named: bool = False  # it is in a file that the campaign's own manifest names
    vouched_for: bool = False  # by a manifest's checksum
    votes: int = 0


Found = dict[int, dict[tuple[bytes, int | None], Line]]  # by entry number


@dataclass(slots=True)
class History:
    """A chain of entries in which each follows the one before."""

    lines: list[Line]
    checksum: int = 0
    # The rest serves only the lines of format 1, which come first.
    in_file: int = 0
    votes: int = 0
    campaign: CampaignState = field(default_factory=CampaignState)
    last: Entry | None = None

    def fork(self) -> "History":
        return History(
            list(self.lines), self.checksum, self.in_file, self.votes, self.campaign.copy(), self.last
        )


def lines_in(sources: list[JournalSource]) -> Found:
    """Return every version of every entry in the sources."""
    found: Found = defaultdict(dict)
    manifests = [source.manifest for source in sources if source.manifest]
    salvaged = cache(_salvaged)
    for source in sources:
        manifest = source.manifest or next(iter(manifests), None)
        for copy in source.copies:
            for lines in salvaged(copy.data, copy.first):
                _add(found, source, copy.first, lines, _vouched_for(copy.first, lines, manifest))
    return dict(found)


def _add(
    found: Found, source: JournalSource, first: int, lines: dict[int, bytes], vouched_for: bool | None
) -> None:
    named = source.kind is CopyKind.JOURNAL and (source.manifest is None or first in source.manifest.files)
    # Of a file that was set aside, or that its manifest contradicts, only lines with a checksum are used.
    suspect = vouched_for is False or source.kind is CopyKind.DAMAGED
    in_file, expected = 0, first
    for number, data in lines.items():
        after = None
        if stated_sum(data) is None:
            if suspect or number != expected:
                continue
            after = in_file
            in_file = format_1_sum([data], in_file)
            expected += 1
        line = found[number].get((data, after))
        if line is None:
            line = found[number][data, after] = Line(data, first, after)
        line.kinds.add(source.kind)
        line.named |= named
        line.vouched_for |= bool(vouched_for)
        line.votes += VOTES.get(source.kind, 0)


def _salvaged(data: bytes, first: int) -> list[dict[int, bytes]]:
    versions = []
    for side in git_conflict_sides(data):
        with suppress(*PARSE_ERRORS):
            versions.append(salvage(side, first) or dict(enumerate(format_1_lines(side, first), first)))
    return versions


def _vouched_for(first: int, lines: dict[int, bytes], manifest: Manifest | None) -> bool | None:
    """Return whether an upgraded campaign's manifest confirms a file of format 1, or None if unknown."""
    if manifest is None or first not in manifest.files[: manifest.older.count(1)]:
        return None
    place = manifest.files.index(first)
    if format_1_sum(list(lines.values()), manifest.sum_before(place)) == manifest.sums[place]:
        return True
    whole = place + 1 == len(manifest.files) or len(lines) == manifest.files[place + 1] - first
    return False if whole else None


def histories(found: Found) -> list[History]:
    """Return every history that the lines give. Each is as long as possible, so none begins another."""
    ended, growing, number = [], [History([])], 1
    while growing:
        lines, longer = list(found.get(number, {}).values()), []
        for history in growing:
            grown = _continuations(history, lines, number)
            longer += grown
            if not grown and history.lines:
                ended.append(history)
        if len(longer) > GUESSES and all(history.last for history in longer):
            longer.sort(key=lambda history: (history.lines[-1].vouched_for, history.votes), reverse=True)
            ended += longer[GUESSES:]
            del longer[GUESSES:]
        growing, number = longer, number + 1
    return ended


def _continuations(history: History, lines: list[Line], number: int) -> list[History]:
    """Return a history extended by each line that can come next."""
    following = [line for line in lines if _may_follow(history, line, number)]
    grown = []
    for line in following:
        each = history.fork() if len(following) > 1 else history
        if line.after is None:
            each.checksum, each.last = stated_sum(line.data) or 0, None
        elif not _extend_format_1(each, line, number):
            continue
        each.lines.append(line)
        grown.append(each)
    return grown


def _may_follow(history: History, line: Line, number: int) -> bool:
    if line.after is None:
        try:
            proven = verified_sum(line.data, history.checksum) is not None
            return proven and has_valid_links(parse_entry(line.data, format_of(line.data)), number)
        except PARSE_ERRORS:
            return False
    if history.lines and history.last is None:
        return False  # format 1 never follows a later one
    return line.first == number or line.after == history.in_file


def _extend_format_1(history: History, line: Line, number: int) -> bool:
    entry = format_1_entry(line.data)
    if entry is None or not has_valid_links(entry, number):
        return False
    sound = follows(history.campaign, entry) and plausible(history.campaign, entry, history.last)
    if not (sound or line.vouched_for):
        return False
    history.checksum = format_1_sum([line.data], history.checksum)
    history.in_file = format_1_sum([line.data], line.after or 0)
    history.votes += line.votes
    history.last = entry
    return True
