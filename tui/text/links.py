"""Links in a description: those that it makes itself, and the names that are found in its text."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rules.base.record import Named
from tui.text.lines import Line, Span, spans

_WORD = re.compile(r"\w+|[^\w\s]")


class LinkTargets(Struct, frozen=True):
    """What a span leads to. There are several targets when things of different kinds share a name."""

    targets: tuple[object, ...]

    def __call__(self) -> None:
        """Do nothing. The detail page replaces it with a click that opens the target."""


def link(text: str, target: object, role: str = "") -> Span:
    """Return text that leads to anything that has a `Kind`. A plain name is linked without this."""
    return Span(text, role, LinkTargets((target,)))


class NameFinder:
    """Finds whole names in text, in time that does not grow with the number of names."""

    def __init__(self, things: Iterable[Named]) -> None:
        self._by_first_word: dict[str, dict[str, list[Named]]] = {}
        for thing in things:
            if first := _WORD.match(thing.name):
                self._by_first_word.setdefault(first[0], {}).setdefault(thing.name, []).append(thing)

    def _longest_at(self, text: str, word: re.Match[str]) -> list[Named]:
        names = self._by_first_word.get(word[0], {})
        for name in sorted((name for name in names if text.startswith(name, word.start())), key=len)[::-1]:
            end = word.start() + len(name)
            if not (name[-1].isalnum() and text[end : end + 1].isalnum()):
                return names[name]
        return []

    def _split(self, span: Span, own: object) -> Iterator[Span]:
        text, done, scanned = span.text, 0, 0
        for word in _WORD.finditer(text):
            if word.start() < scanned or not (things := self._longest_at(text, word)):
                continue
            scanned = word.start() + len(things[0].name)
            if own not in things:
                yield Span(text[done : word.start()], span.role)
                yield Span(things[0].name, span.role, LinkTargets(tuple(things)))
                done = scanned
        yield Span(text[done:], span.role)

    def linked(self, line: Line, own: object = None) -> list[Span]:
        """Return the line with a link on each name, apart from that of `own`, and those in labels."""
        parts: list[Span] = []
        for span in spans(line):
            if span.click or span.role == "label":
                parts.append(span)
            else:
                parts += [part for part in self._split(span, own) if part.text]
        return parts
