"""The syntax of links in the GM's text: [[Name]] and [[Name|label]]."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.base.text import search_key

_LINK = re.compile(r"\[\[((?:(?!\[\[).)+?)\]\](?!\])", re.DOTALL)
_KIND = re.compile(r"^(?:topic|region|creature|party|hunter|event|table|hex):\s*", re.IGNORECASE)
_HEADING = re.compile(r"(?<=\S)#(?:\^|[^\W\d]).*", re.DOTALL)  # as in Marra#Secrets, but not Guard #3


class TypedLink(NamedTuple):
    name: str
    label: str = ""

    @property
    def shown(self) -> str:
        """Return the label, or else the name as typed, without a kind such as "region:" or a heading."""
        return self.label or _HEADING.sub("", _KIND.sub("", self.name))


@lru_cache(maxsize=16_384)
def link_key(name: str) -> str:
    """Return the form in which two links name the same thing."""
    return search_key(name)


def _parse(inside: str) -> TypedLink:
    name, _, label = inside.partition("|")
    return TypedLink(name.removesuffix("\\").strip(), label.strip())  # a Markdown table escapes the bar


def links_in(text: str) -> list[TypedLink]:
    return [_parse(inside) for inside in _LINK.findall(text)] if "[[" in text else []


def split_links(text: str) -> Iterator[str | TypedLink]:
    """Yield the plain parts of a text and its links, in order."""
    for place, part in enumerate(_LINK.split(text)):
        if place % 2:
            yield _parse(part)
        elif part:
            yield part


def without_links(text: str) -> str:
    """Return the text as players read it: each link is only its label, or its name as typed."""
    return _LINK.sub(lambda match: _parse(match[1]).shown, text) if "[[" in text else text


def replace_links(text: str, name_for: Callable[[TypedLink], str]) -> str:
    """Return the text with the name that a function gives each link. All else stays as it was typed."""

    def renamed(match: re.Match[str]) -> str:
        link = _parse(match[1])
        return f"[[{match[1].replace(link.name, name_for(link), 1)}]]"

    return _LINK.sub(renamed, text)


def link_step(name: str) -> str:
    """Name the step of a record at which it first linked to this name."""
    return f"link {link_key(name)}"
