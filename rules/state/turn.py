"""One action in the making."""

import re
from collections.abc import Callable, Hashable, Iterator
from random import Random
from typing import Any, TypeVar

from rules.base.record import Numbered, Record, stored_tag, tag
from rules.records.world import Stock
from rules.state.campaign import Campaign
from rules.state.entries import Change, Entry

A = TypeVar("A", bound=Record)
Past = Callable[[], Iterator[Entry]]  # the actions that stand, newest first

_SUBJECT = re.compile(r"\{\{|\{((?!day)[a-z]+:\d+)\}")


class Turn:
    """An action is a function of a Turn. It puts records and says what happened, or raises a Refusal.

    It works on its own copy of the campaign, so a refusal or a preview leaves nothing behind.
    """

    def __init__(self, campaign: Campaign, rng: Random, past: Past) -> None:
        self.campaign = campaign.copy()
        self.rng = rng
        self.past = past
        self.changes: list[Change] = []
        self.kind = ""
        self.text = ""
        self.on: int | None = None
        self.warnings: list[str] = []
        self._subjects: list[str] = []
        self._latest: dict[tuple[type[Record], Hashable], int] = {}

    @property
    def today(self) -> int:
        return self.campaign.day

    def put(self, record: A, was: A | None = None, day: int | None = None) -> A:
        """`was` is needed only for a record that is not live. `day` dates a change in the past."""
        before = self.campaign.get(type(record), record.key) or was
        if before != record:
            self._change(record, before, record, day)
        return record

    def remove(self, record: Record, day: int | None = None) -> None:
        """Numbered records are retired instead, since others refer to them."""
        self._change(record, record, None, day)

    def _change(self, record: Record, before: Any, after: Any, day: int | None) -> None:
        day = self.today if day is None else day
        self.campaign.apply(Change(day, before, after))
        key = type(record), record.key
        index = self._latest.get(key)
        if index is not None and self.changes[index].day == day:
            # Steps within one day are saved as one change.
            self.changes[index] = Change(day, self.changes[index].before, after)
        else:
            self._latest[key] = len(self.changes)
            self.changes.append(Change(day, before, after))

    def say(self, kind: str, text: str, on: int | None = None, about: tuple[str, ...] = ()) -> None:
        """Sets the journal line. An action built from others says its own last."""
        self.kind, self.text, self._subjects = kind, text, list(about)
        self.on = None if on == self.today else on

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def about(self) -> str:
        """The tags by which history finds this action without reading its changes."""
        tags = self._subjects + [subject for subject in _SUBJECT.findall(self.text) if subject]
        for change in self.changes:
            record = change.after or change.before
            if isinstance(record, Stock):
                tags.append(f"{stored_tag(Stock)}:{record.creature}")
            elif isinstance(record, Numbered) and record.indexed:
                tags.append(tag(type(record), record.id))
        return " ".join(dict.fromkeys(tags))
