"""What every saved fact has in common. Each kind's tag and its field names are the save format.

Only fields are annotated here, since msgspec evaluates each annotation again for every kind at each start.
"""

from collections.abc import Hashable, Iterable
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

_TAGGED_FIELDS = {
    name: name.removesuffix("s") for name in ["region", "regions", "creature", "hunters", "event", "topic"]
}


class Value(Struct, frozen=True, omit_defaults=True):
    """A saved value. Fields at their default are not saved, so changing a default changes old campaigns."""


class Record(Value, frozen=True, tag_field="is"):
    """A value that is saved on its own. Its class's `tag` is the stored name, so the class may be renamed."""

    noun = "record"  # what the GM calls it
    dated_edits = False  # each edit takes effect on a day, so an earlier day has the record as it was then
    indexed = False  # an entry that changes one is tagged with it, for history to find

    @property
    def key(self) -> Hashable:
        """Return what identifies this record within its kind.

        A kind with only one record keeps this default.
        """
        return None

    @property
    def live(self) -> bool:
        """Return whether it is held in memory. Other records are read from the index when needed."""
        return True

    def claims(self) -> dict[str, object]:
        """Return, by part, the values that journal lines report.

        A line is marked as amended when its part changes.
        """
        return {}

    @property
    def blank(self) -> Self | None:
        """Return what stands for this record when there is none, if adding it is an edit like any other."""
        return None

    def with_edit(self, before: Self, after: Self) -> Self:
        """Return this record with the fields that differ between `before` and `after` set as in `after`.

        A dict is edited key by key.
        """
        changed: dict[str, Any] = {}
        for name in self.__struct_fields__:
            old, new = getattr(before, name), getattr(after, name)
            if old == new:
                continue
            if isinstance(new, dict):
                kept = {
                    key: item for key, item in getattr(self, name).items() if key in new or key not in old
                }
                new = kept | {key: item for key, item in new.items() if old.get(key) != item}
            changed[name] = new
        return replace(self, **changed)


class Numbered(Record, frozen=True):
    id: int

    @property
    def key(self) -> Hashable:
        return self.id


class Named(Numbered, frozen=True, kw_only=True):
    """A record that is found by name. It is retired instead of being deleted."""

    name: str
    retired: bool = False


class Dated(Numbered, frozen=True, kw_only=True):
    """Something that happened.

    Once it is over it leaves memory, and the index finds it by number or by day.
    """

    indexed = True

    retired: bool = False  # struck out
    with_owner: bool = False  # it was struck out with the record that it belongs to, and comes back with it

    @property
    def live(self) -> bool:
        return False

    @property
    def span(self) -> tuple[int, int]:
        """Return its first and last day. A kind that has no `day` field, or lasts longer, overrides this."""
        day: int = self.day  # type: ignore[attr-defined]
        return day, day

    @property
    def party_ids(self) -> tuple[int, ...]:
        return ()

    @property
    def tags(self) -> tuple[str, ...]:
        """Return the tags of the things on whose pages it shows: its parties, its region and so on."""
        tags = [f"party:{party}" for party in self.party_ids]
        for field, kind in _TAGGED_FIELDS.items():
            if value := getattr(self, field, 0):
                numbers = value if isinstance(value, tuple) else (value,)
                tags += [f"{kind}:{number}" for number in dict.fromkeys(numbers) if number]
        return tuple(tags)

    def is_known_to(self, party: int) -> bool:
        """Tell whether a party's recap may tell of it."""
        return party in self.party_ids

    @property
    def actors(self) -> tuple[int, ...]:
        """Return the parties that do it, which must exist on its days."""
        return ()

    @property
    def steps(self) -> tuple[str, ...]:
        """Name the steps played so far. Each keeps the place in its day at which it was first entered."""
        return ()

    def on(self, day: int) -> Self | None:
        """Return the record as it stood at the end of a day, or None if it had not begun."""
        return self if self.span[0] <= day else None

    @property
    def caption(self) -> str:
        """Return how a message names it, as journal text, such as "Raid 3 (21 Kindle 412)"."""
        return f"{self.noun.capitalize()} {self.id} ({day_ref(self.span[0])})"


class PartyRecord(Dated, frozen=True):
    """Something that one party did."""

    party: int

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party,) if self.party else ()

    @property
    def actors(self) -> tuple[int, ...]:
        return self.party_ids


def stored_tag(kind: type[Record]) -> str:
    """Return the name under which a kind is saved, such as "hunt"."""
    return str(kind.__struct_config__.tag)


def tag(kind: type[Record], number: int) -> str:
    """Return the tag of one record, such as "hunt:4"."""
    return f"{stored_tag(kind)}:{number}"


def ref(kind: type[Named], number: int) -> str:
    """Return a placeholder for a name in journal text, so that old lines follow a rename."""
    return f"{{{tag(kind, number)}}}"


def refs(kind: type[Named], numbers: Iterable[int]) -> str:
    """Return placeholders for several names, joined by commas."""
    return ", ".join(ref(kind, number) for number in numbers)


def name_ref(record: Named) -> str:
    return ref(type(record), record.id)


def day_ref(day: int) -> str:
    """Return a placeholder for a date in journal text, so that old lines follow a new calendar."""
    return f"{{day:{day}}}"


def escape_refs(text: str) -> str:
    """Escape the GM's own words for journal text, so that they are not read as a placeholder."""
    return text.replace("{", "{{")
