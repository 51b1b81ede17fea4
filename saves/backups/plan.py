"""Deciding what a recovery would do. Nothing here writes."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import one_line, plural
from rules.state.campaign_state import CampaignState
from rules.state.entries import Entry
from saves.backups.histories import Found, History, Line, histories, lines_in
from saves.backups.journal_copies import CopyKind, JournalSource
from saves.store.copies import read_copy
from saves.store.journal import origin_of
from saves.store.layout import MANIFEST
from saves.store.lines import PARSE_ERRORS, format_1_sum, format_of, join_lines, parse_entry, stated_sum
from saves.store.manifest import Manifest

IN_USE = {CopyKind.JOURNAL, CopyKind.BACKUP}
QUOTED = 160  # characters of a last line


class HistorySummary(NamedTuple):
    """What the GM is shown to tell one history from another."""

    entries: int
    day: int
    last: str

    @property
    def text(self) -> str:
        last = one_line(self.last)
        if len(last) > QUOTED:
            last = f"{last[:QUOTED]}…"
        return f"{plural(self.entries, 'entry', 'entries')}, to day {self.day}, ending “{last}”"


class Version(NamedTuple):
    """One history, as the files of a campaign."""

    manifest: Manifest
    files: dict[int, bytes]
    lines: list[Line]

    @property
    def in_journal(self) -> bool:
        return self.lines[-1].named

    def ending(self) -> HistorySummary:
        campaign = CampaignState()
        for number in range(1, len(self.lines) + 1):
            try:
                for change in self._entry(number).changes:
                    campaign.apply(change)
            except PARSE_ERRORS:
                continue
        head = self._entry(len(self.lines))
        text = self._entry(head.target).text if head.target else head.text
        prefix = {"undo": "Undone: ", "redo": "Redone: "}.get(head.kind, "")
        return HistorySummary(head.number, head.day, prefix + campaign.render(text))

    def _entry(self, number: int) -> Entry:
        line = self.lines[number - 1].data
        return parse_entry(line, format_of(line))


class RecoveryPlan(NamedTuple):
    chosen: Version
    rivals: list[Version]  # those that no earlier recovery has kept
    as_it_stood: Version | None  # the journal, if it was only a beginning of the chosen history
    stranded: list[int]  # the numbers of later entries that join no history
    whole: bool


def plan(sources: list[JournalSource], keep_journal: bool) -> RecoveryPlan:
    """Choose the history to recover, and list the others that must be kept."""
    found = lines_in(sources)
    every = histories(found)
    best = max(every, key=lambda history: _rank(history, keep_journal), default=None)
    if best is None or not (reach := _rank(best, keep_journal)[0]):
        if best and keep_journal:
            raise Refusal(
                "The journal has no sound beginning to keep. Recover without keeping it.",
                field="keep_journal",
            )
        raise Refusal("The journal's first file and all its copies are lost. Restore a backup to a new path.")
    chosen = best.lines[:reach]
    kept, rivals = set(chosen), []
    for history in sorted(every, key=lambda history: (len(history.lines), history.votes), reverse=True):
        if any(line not in kept and CopyKind.RIVAL not in line.kinds for line in history.lines):
            rivals.append(_version(history.lines, sources))
            kept.update(history.lines)
    stood = max(_rank(history, keep_journal=True)[0] for history in every)
    rolled_back = 0 < stood < reach and all(line.named for line in chosen[:stood])
    version, stranded = _version(chosen, sources), _stranded(found, every, reach)
    return RecoveryPlan(
        version,
        rivals,
        _version(chosen[:stood], sources) if rolled_back else None,
        stranded,
        not stranded and (keep_journal or _ends_in_order(version, sources)),
    )


def _rank(history: History, keep_journal: bool) -> tuple[int, int, bool]:
    """Return a history's sort key. Entries that an earlier recovery kept as a rival do not count."""

    def counts(line: Line) -> bool:
        if keep_journal:
            return line.named
        return bool(line.kinds & IN_USE) or CopyKind.RIVAL not in line.kinds

    lines = history.lines
    reach = next((number for number in range(len(lines), 0, -1) if counts(lines[number - 1])), 0)
    support = sum(line.named for line in lines) if keep_journal else history.votes
    return reach, support, lines[reach - 1].named


def _stranded(found: Found, every: list[History], reach: int) -> list[int]:
    """Return the numbers of the later entries that join no history."""
    joined = {line for history in every for line in history.lines}
    return sorted(
        number
        for number, lines in found.items()
        if number > reach
        and any(line.kinds & IN_USE for line in lines.values())
        and not any(line in joined for line in lines.values())
    )


def _ends_in_order(chosen: Version, sources: list[JournalSource]) -> bool:
    """Return whether the journal or its latest backup ends where the chosen history does."""
    own, latest = sources[:2]
    last = chosen.manifest.files[-1]
    for source in (own, latest):
        if source.manifest and source.manifest.files[-1] > len(chosen.lines):
            return False
    return any(copy.data == chosen.files[last] for copy in (*own.copies, *latest.copies))


def _version(lines: list[Line], sources: list[JournalSource]) -> Version:
    """Return a history as a manifest and journal files."""
    files: dict[int, list[bytes]] = {}
    formats: list[int] = []  # of each file
    first = 0
    for number, line in enumerate(lines, 1):
        saved_in = format_of(line.data)
        if number in (1, line.first) or saved_in != formats[-1]:
            first = number
            formats.append(saved_in)
        files.setdefault(first, []).append(line.data)
    sums: list[int] = []
    for held in files.values():
        stated = stated_sum(held[-1])
        sums.append(format_1_sum(held, sums[-1] if sums else 0) if stated is None else stated)
    origin = origin_of(lines[0].data)
    manifests = [source.manifest for source in sources if source.manifest]
    seed = _seed(sources[0].path, manifests, origin)
    newest = max(formats[-1], manifests[0].format if manifests else 1)
    older = tuple(each for each in formats if each < newest)
    if newest == 1:
        manifest = Manifest(1, seed, tuple(files))
    else:
        closed = sums if len(older) == len(files) else sums[:-1]  # an upgrade closes the last file
        manifest = Manifest(newest, seed, tuple(files), tuple(closed), older, origin)
    return Version(manifest, {first: join_lines(held, first) for first, held in files.items()}, lines)


def _seed(folder: Path, manifests: list[Manifest], origin: int) -> int:
    """Return the seed that most copies of the manifest agree on."""
    tied = [manifest for manifest in manifests if manifest.origin == origin]
    if seeds := Counter(manifest.seed for manifest in reversed(tied or manifests)):
        return seeds.most_common(1)[0][0]  # a backup wins a tie
    # Any seed will do for the rolls to come, so one from a garbled manifest is as good as a new one.
    left = re.search(rb'"seed":\s*(-?\d{1,19})', read_copy(folder / MANIFEST))
    return int(left[1]) if left else int.from_bytes(os.urandom(6))
