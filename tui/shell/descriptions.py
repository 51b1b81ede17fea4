"""Describing a thing, for its page and for the detail pane."""

from threading import Lock

from rules.base.refusal import Refusal
from rules.state.campaign import World
from rules.state.turn import Past
from tui.shell.feature import kind_of
from tui.text.lines import Line, Span, plain


def describe(world: World, subject: object, past: Past | None) -> list[Line]:
    """Return a subject's lines, without the title that its frame shows. With no `past`, it has no history."""
    kind = kind_of(subject)
    try:
        lines = kind.describe(world, subject, past)
    except Refusal as refusal:
        return [Span(str(refusal), "warn")]
    return lines[1:] if lines and plain(lines[0]) == kind.title(subject) else lines


_lock = Lock()
_latest: list[tuple[World, object, list[Line]]] = []


def describe_in_full(world: World, subject: object, past: Past) -> list[Line]:
    """Return a subject's lines with its history, which can take a tenth of a second in a long campaign.

    The pane and the palette call this in a thread when their cursor rests, so the page opens with the result.
    """
    with _lock:
        if not (_latest and _latest[0][0] is world and _latest[0][1] == subject):
            _latest[:] = [(world, subject, describe(world, subject, past))]
        return _latest[0][2]
