"""Finding the record that a name in a file refers to, even if it has been renamed since."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rules.base.record import Named
from rules.base.text import name_key
from rules.state.turn import Turn
from saves.imports.report import ImportReport

N = TypeVar("N", bound=Named)


class Matcher(Generic[N]):
    """Matches names to the records of one kind. `listed` are the names that have a row in the file."""

    def __init__(self, turn: Turn, kind: type[N], report: ImportReport, listed: Iterable[str] = ()) -> None:
        self._campaign, self._kind, self._report = turn.campaign, kind, report
        self._former = {name_key(name): number for name, number in turn.index.former_names(kind)}
        self._listed = set(map(name_key, listed))

    def _former_bearer(self, name: str) -> N | None:
        number = self._former.get(name_key(name))
        return None if number is None else self._campaign.require(self._kind, number)

    def _announce(self, name: str, record: N) -> N:
        self._report.add_warning(
            f"These are taken as the same {self._kind.noun}: {{}}.", f"{name} is {record.name}"
        )
        return record

    def reference(self, name: str) -> N | None:
        """Return the record that a cell mentions, such as a creature's region."""
        if record := self._campaign.lookup(self._kind, name):
            return record
        renamed = self._former_bearer(name)
        return renamed and self._announce(name, renamed)

    def current_name(self, name: str) -> str:
        """Return the present name of the record that a cell mentions, or the name itself if there is none."""
        record = self.reference(name)
        return record.name if record else name

    def row(self, name: str, in_export: bool = False, any_accents: bool = False) -> N | None:
        """Return the record that a row updates, or None if the row is new. No two rows get the same record.

        An export lists every record. So one that lacks a renamed record's new name predates the renaming,
        and means that record by the old name, even if another record has taken the name since.
        """
        same, other = self._campaign.find(self._kind, name), self._former_bearer(name)
        if other is None and any_accents:
            other = self._campaign.lookup(self._kind, name)
        if other is None or name_key(other.name) in self._listed:
            return same
        if same and (other.retired or not in_export):
            return same
        self._listed.add(name_key(other.name))
        return self._announce(name, other)
