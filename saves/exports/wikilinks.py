"""Markdown notes with [[links]] and front matter, as Obsidian reads them."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.base.text import one_line
from saves.exports.formats import markdown_text

_LONGEST_NAME = 150  # bytes, of the 255 that file systems allow
_UNSAFE = re.compile(r'[\\/:*?"<>|#^\[\]%`$~]')  # to some file system, or inside a link
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?")  # on Windows
_IN_LABEL = str.maketrans({"[": "(", "]": ")", "|": "/", "<": "‹", ">": "›", "`": "'", "\\": "/"})


def _file_stem(name: str) -> str:
    stem = _UNSAFE.sub("-", one_line(name)).encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ")
    return f"_{stem}" if not stem or _RESERVED.fullmatch(stem) else stem


class FileStems:
    """Gives each note a file name that is safe everywhere, and that no other note has in any letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, name: str, noun: str) -> str:
        """Return an unused file name for a note, without its ending."""
        base = stem = _file_stem(name)
        count = 0
        while (key := unicodedata.normalize("NFKC", stem).casefold()) in self._taken:
            count += 1
            stem = f"{base} ({noun})" if count == 1 else f"{base} ({noun} {count})"
        self._taken.add(key)
        return stem


@lru_cache(maxsize=16_384)
def wikilink(target: str, shown: str = "") -> str:
    """Return a [[link]], with characters that would end it replaced."""
    target, shown = (one_line(text).translate(_IN_LABEL) for text in (target, shown))
    return f"[[{target}]]" if shown in ("", target) else f"[[{target}|{shown}]]"


def section(heading: str, items: Iterable[str]) -> list[str]:
    """Return a heading and a list, or nothing if there are no items. The items are Markdown already."""
    lines = "\n".join(f"- {item}" for item in items)
    return [f"## {markdown_text(heading)}", lines] if lines else []


def note_text(title: str, properties: Mapping[str, object], blocks: Iterable[str]) -> str:
    """Return a whole note. Each property is written as JSON, which is also YAML."""
    given = {key: value for key, value in properties.items() if value not in (None, "", [])}
    front = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in given.items())
    return f"---\n{front}---\n\n" + "\n\n".join([f"# {markdown_text(title)}", *filter(None, blocks)]) + "\n"
