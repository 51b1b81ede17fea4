"""What every saved fact has in common. Each kind's tag and its field names are the save format.

Only fields are annotated here, since msgspec evaluates each annotation again for every kind at each start.
"""

from collections.abc import Hashable
from typing import Self

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True):
    """Defaults are not saved, so changing one changes old campaigns."""

    # The text fields that players may learn, outright or by what they stand for. All other text is secret.
    shared = tuple[str, ...]()

    @property
    def shared_now(self) -> tuple[str, ...]:
        """A kind that the GM can mark public or secret decides by the mark."""
        return self.shared


class Record(Value, frozen=True, tag_field="is"):
    """A kind declares itself on its class: `tag="…"` is how it is stored, so the class may be renamed."""

    noun = "record"  # what the GM calls it
    rewound = False  # the past view shows it as it was, not as it is
    indexed = False  # an entry that changes one is tagged with it, for history to find
    totals = tuple[str, ...]()  # fields that add up, so the past view subtracts from them

    @property
    def key(self) -> Hashable:
        """Tells this record from others of its kind. A kind with one record keeps this default."""
        return None

    @property
    def live(self) -> bool:
        """Live records are held in memory. The rest lie in the journal, so years of play cost nothing."""
        return True

    def claims(self) -> dict[str, object]:
        """What journal lines say of it, part by part. A line is marked once its part has been corrected."""
        return {}


class Numbered(Record, frozen=True):
    id: int

    @property
    def key(self) -> Hashable:
        return self.id


class Named(Numbered, frozen=True, kw_only=True):
    """It is found by name, and retired in place of being deleted."""

    shared = tuple[str, ...](["name"])

    name: str
    retired: bool = False


class Dated(Numbered, frozen=True, kw_only=True):
    """Something that happened. Once over it leaves memory, and the index finds it by number or by day."""

    indexed = True

    retired: bool = False  # struck out

    @property
    def live(self) -> bool:
        return False

    @property
    def span(self) -> tuple[int, int]:
        """Its first and last day."""
        raise NotImplementedError

    @property
    def party_ids(self) -> tuple[int, ...]:
        return ()

    def on(self, day: int) -> Self | None:
        """As it stood at the end of a day. None if it had not begun."""
        return self if self.span[0] <= day else None


def stored_tag(kind: type[Record]) -> str:
    return str(kind.__struct_config__.tag)


def tag(kind: type[Record], number: int) -> str:
    return f"{stored_tag(kind)}:{number}"


def ref(kind: type[Named], number: int) -> str:
    """Stands for a name in journal text, so that renaming reaches the past."""
    return f"{{{tag(kind, number)}}}"


def name_ref(record: Named) -> str:
    return ref(type(record), record.id)


def day_ref(day: int) -> str:
    """Stands for a date in journal text, so that a new calendar reaches the past."""
    return f"{{day:{day}}}"


def escape_refs(text: str) -> str:
    """The GM's own words in journal text, where they must not be taken for a reference."""
    return text.replace("{", "{{")
