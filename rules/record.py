"""What every saved fact has in common. Class and field names of records are the save format."""

from collections.abc import Hashable

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True):
    """Defaults are not saved, so changing one changes old campaigns."""


class Record(Value, frozen=True, tag_field="is", tag=str.lower):
    @property
    def key(self) -> Hashable:
        """Tells this record from others of its kind. A kind with one record keeps this default."""
        return None

    @property
    def live(self) -> bool:
        """Live records are held in memory. The rest lie in the journal, so years of play cost nothing."""
        return True


class Numbered(Record, frozen=True):
    id: int

    @property
    def key(self) -> Hashable:
        return self.id


class Named(Numbered, frozen=True, kw_only=True):
    name: str
    retired: bool = False


def noun(kind: type[Record]) -> str:
    return kind.__name__.lower()


def tag(kind: type[Record], number: int) -> str:
    return f"{noun(kind)}:{number}"


def ref(kind: type[Named], number: int) -> str:
    """Stands for a name in journal text, so that renaming reaches the past."""
    return f"{{{tag(kind, number)}}}"


def named(record: Named) -> str:
    return ref(type(record), record.id)


def dated(day: int) -> str:
    """Stands for a date in journal text, so that a new calendar reaches the past."""
    return f"{{day:{day}}}"


def quoted(text: str) -> str:
    """The GM's own words in journal text, where they must not be taken for a reference."""
    return text.replace("{", "{{")
