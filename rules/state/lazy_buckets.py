"""Named collections that stay packed until they are read, and are copied only when they are changed."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Raw

T = TypeVar("T")


class Packing(NamedTuple, Generic[T]):
    empty: Callable[[str], T]
    copy: Callable[[T], T]
    unpack: Callable[[str, Raw], T]


class PackedBuckets(Protocol):
    """Packed buckets by name: a dict, or a file that reads each when it is asked for."""

    def get(self, name: str, /) -> Raw | None: ...

    def keys(self) -> Iterable[str]: ...


class LazyBuckets(Generic[T]):
    def __init__(self, packing: Packing[T], packed: PackedBuckets | None = None) -> None:
        self._packing = packing
        self._packed: PackedBuckets = packed or {}
        self._unpacked: dict[str, T] = {}  # shared by every copy
        self._changed: dict[str, T] = {}
        self._owned: set[str] = set()

    def copy(self) -> "LazyBuckets[T]":
        """Return a copy to change. This one must not be changed afterwards."""
        clone = LazyBuckets(self._packing, self._packed)
        clone._unpacked, clone._changed = self._unpacked, dict(self._changed)
        return clone

    def read(self, name: str) -> T:
        """Return a collection that must not be changed."""
        if name in self._changed:
            return self._changed[name]
        if name not in self._unpacked:
            if (raw := self._packed.get(name)) is None:
                return self._packing.empty(name)
            self._unpacked[name] = self._packing.unpack(name, raw)
        return self._unpacked[name]

    def edit(self, name: str) -> T:
        """Return a collection that may be changed."""
        if name not in self._owned:
            self._changed[name] = self._packing.copy(self.read(name))
            self._owned.add(name)
        return self._changed[name]

    def packed(self, pack: Callable[[T], bytes]) -> dict[str, Raw]:
        names = self._packed.keys()
        unchanged = {name: self._packed.get(name) for name in names if name not in self._changed}
        packed = {name: raw for name, raw in unchanged.items() if raw is not None}
        return packed | {name: Raw(pack(bucket)) for name, bucket in self._changed.items()}
