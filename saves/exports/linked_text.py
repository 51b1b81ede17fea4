"""The GM's text and the story's lines as Markdown in which links stay links."""

import re
from collections.abc import Mapping

from rules.base.links import TypedLink, split_links
from rules.base.record import Record
from rules.state.campaign import World
from rules.story.deeds import Deed
from rules.story.links import Links
from rules.world.note_subjects import name_of, tag_of
from saves.exports.formats import markdown_text
from saves.exports.wikilinks import wikilink

_REFERENCE = re.compile(r"\{\{|\{([a-z]+:-?\d+)\}")


class LinkedText:
    """In a vault, `stems` holds the file name of each thing that has a note, by tag."""

    def __init__(self, world: World, stems: Mapping[str, str] | None = None) -> None:
        self._world, self._stems = world, stems
        self.links = Links(world)

    def _link(self, link: TypedLink, source: Record | None) -> str:
        target, shown = self.links.target(link, source), self.links.shown(link, source)
        if target is None:
            return wikilink(link.name, link.label)
        if self._stems is None:
            return wikilink(name_of(self._world, target), shown)
        stem = self._stems.get(tag_of(target))
        return wikilink(stem, shown) if stem else markdown_text(shown)

    def text(self, text: str, source: Record | None = None) -> str:
        """Return a record's text with everything but its links escaped."""
        parts = split_links(text)
        return "".join(
            markdown_text(part) if isinstance(part, str) else self._link(part, source) for part in parts
        )

    def journal_text(self, text: str, source: Record | None = None) -> str:
        """Return journal text, in which each name that has a note is a link too."""
        result, done = "", 0
        for match in _REFERENCE.finditer(text):
            if self._stems and match[1] in self._stems:
                result += self.text(self._world.render(text[done : match.start()]), source)
                result += wikilink(self._stems[match[1]], self._world.render(match[0]))
                done = match.end()
        return result + self.text(self._world.render(text[done:]), source)

    def deed(self, deed: Deed) -> str:
        return self.journal_text(deed.text, deed.record)
