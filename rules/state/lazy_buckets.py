"""Named collections that stay packed until they are read, and are copied only when they are changed."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from msgspec import Raw

T = TypeVar("T")


class Packing(NamedTuple, Generic[T]):
    empty: Callable[[str], T]
    copy: Callable[[T], T]
    pack: Callable[[T], bytes]
    unpack: Callable[[str, Raw], T]


class LazyBuckets(Generic[T]):
    def __init__(self, packing: Packing[T], packed: dict[str, Raw] | None = None) -> None:
        self._packing = packing
        self._packed = packed or {}
        self._unpacked: dict[str, T] = {}  # shared by every copy
        self._changed: dict[str, T] = {}
        self._owned: set[str] = set()

    def copy(self) -> "LazyBuckets[T]":
        """This one must not be changed afterwards."""
        twin = LazyBuckets(self._packing, self._packed)
        twin._unpacked, twin._changed = self._unpacked, dict(self._changed)
        return twin

    def read(self, name: str) -> T:
        if name in self._changed:
            return self._changed[name]
        if name not in self._packed:
            return self._packing.empty(name)
        if name not in self._unpacked:
            self._unpacked[name] = self._packing.unpack(name, self._packed[name])
        return self._unpacked[name]

    def edit(self, name: str) -> T:
        if name not in self._owned:
            self._changed[name] = self._packing.copy(self.read(name))
            self._owned.add(name)
        return self._changed[name]

    def names(self) -> set[str]:
        return self._packed.keys() | self._changed.keys()

    def packed(self) -> dict[str, Raw]:
        return self._packed | {name: Raw(self._packing.pack(shelf)) for name, shelf in self._changed.items()}
