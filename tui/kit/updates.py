"""Sending only the changed cells. Textual sends each changed line from its widget's left edge."""

import re

from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate

# Two numbered colours replace the two before them, so the reset between is not needed.
_INKED = r"\x1b\[38;5;\d+;48;5;\d+m"
_NEEDLESS_RESET = re.compile(rf"({_INKED}[^\x1b]*)\x1b\[0m(?={_INKED})")


class NarrowUpdate(ChopsUpdate):
    """A line of the map costs some 400 bytes, more than a cursor move can afford."""

    def render_segments(self, console: Console) -> str:
        sent = []
        for y, first, last in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= last or end <= first:
                    continue
                # A cut through a wide character would blank it.
                start = max(first, x) if len(strip.text) == strip.cell_length else x
                sent.append(Control.move_to(start, y).segment.text)
                sent.append(strip.crop(start - x, min(end, last) - x).render(console))
        return _NEEDLESS_RESET.sub(r"\1", "".join(sent))


def narrowed(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return NarrowUpdate(update.chops, update.spans, update.chop_ends)
    return update
