"""A players' story or sheet on a screen."""

from collections.abc import Iterable, Iterator

from saves.handouts.outline import Chapter, Outline
from tui.text.lines import Line, Span, muted, title


def section_lines(sections: Iterable[Chapter]) -> Iterator[Line]:
    """Yield the sections, with a blank line before each and between its paragraphs."""
    for heading, items in sections:
        yield ""
        yield title(heading)
        for place, item in enumerate(items):
            if item.lead:
                yield [Span("· ", "label"), Span(f"{item.lead}: ", "key"), item.text]
                continue
            if place:
                yield ""
            yield item.text


def outline_lines(outline: Outline) -> list[Line]:
    return [title(outline.title), *map(muted, outline.opening), *section_lines(outline.sections)]
