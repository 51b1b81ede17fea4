"""Draws the manual's pictures by playing the real UI.

`python -m tests.recording` writes docs/play.svg, which is animated, and docs/map.svg. Given a folder, it
also writes each frame of the animation there.
"""

import asyncio
import os
import sys
import tempfile
from html import escape
from pathlib import Path
from typing import NamedTuple

from tests.drivers import GM, playing
from tests.scenes import mid_play

DOCS = Path(__file__).parents[1] / "docs"
COLUMNS, ROWS = 100, 28
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
FONT = "15px 'DejaVu Sans Mono',Menlo,Consolas,monospace"
SETUP = """
evening 'The ford'
topic add 'Widow Marra' --kind person --notes 'Pays well for trophies.'
topic add 'The Ashen Host' --kind faction --clock 6
topic tick 'The Ashen Host' --by 2
supply set 'Red Company' rations 900 --each 1
advance 12
raid add 'Ashen Hills' --kind pillaged
raid add Reedmarch --on +60
note '[[Widow Marra]] wants a bear pelt'
evening 'The bear'
note 'Bells ring at night over Black Lake' --public
"""


class Shot(NamedTuple):
    keys: list[str]
    shows: str  # text that must then be on the screen
    caption: str
    seconds: float = 3


SHOTS = [
    Shot([], "Widow Marra", "Today shows where the campaign stands."),
    Shot(["h", "'ward"], "Wardens", "h  sends a party out. A few letters pick each name.", 1.5),
    Shot(["enter", "'bear"], "bear", "h  sends a party out. A few letters pick each name.", 1.5),
    Shot(["enter", "'thorn"], "Thornmere", "The form gives the days, the modifiers and the odds.", 4),
    Shot(["enter", "n", "'6 5"], "Save", "n  passes the days to the Save. Type the dice, or let it roll.", 4),
    Shot(["enter", "'2", "enter"], "Found", "A pass, then a 2 on the d6: they found it."),
    Shot(["enter", "enter"], "Wardens killed", "The kill lowers the count in Thornmere."),
    Shot(["2", "2", "2", "2"], "Thornmere", "The map is optional, as is all but the hunts."),
    Shot(["R"], "Wardens killed", "R  gives the players a recap with no secret in it.", 4),
]


def _row(strip, background):
    """Return one row of the screen as SVG. Each run of text is fitted to its cells, whatever the font."""
    boxes, texts, column = [], [], 0
    for segment in strip.simplify():
        style, x, width = segment.style, column * CELL_WIDTH, segment.cell_length * CELL_WIDTH
        column += segment.cell_length
        ink, paper = (
            color.get_truecolor().hex if color else background for color in (style.color, style.bgcolor)
        )
        if style.reverse:
            ink, paper = paper, ink
        if paper != background:
            boxes.append(f'<rect x="{x}" width="{width}" height="{CELL_HEIGHT}" fill="{paper}"/>')
        if text := segment.text.strip(" "):
            x += CELL_WIDTH * segment.text.index(text)
            width -= CELL_WIDTH * (len(segment.text) - len(text))
            bold = ' font-weight="bold"' if style.bold else ""
            texts.append(
                f'<text x="{x}" y="14" textLength="{width}" fill="{ink}"{bold}>{escape(text)}</text>'
            )
    return "".join(boxes + texts)


async def _screen(player):
    """Return the screen's background colour and its rows."""
    await player.look()
    background = player.app.screen.styles.background.hex.lower()
    return background, [_row(strip, background) for strip in player.app.screen._compositor.render_strips()]


def svg(background, frames):
    """Return a picture that shows each frame, a (rows, seconds) pair, in turn. Rows are stored once."""
    numbers, groups, styles, start = {}, [], [], 0
    total = sum(seconds for _, seconds in frames)
    for place, (rows, seconds) in enumerate(frames):
        uses = "".join(
            f'<use href="#r{numbers.setdefault(row, len(numbers))}" y="{y * CELL_HEIGHT}"/>'
            for y, row in enumerate(rows)
            if row
        )
        groups.append(f'<g id="f{place}" opacity="{0 if place else 1}">{uses}</g>')
        if len(frames) > 1:
            shown, hidden = f"{start / total:.2%}", f"{(start + seconds) / total:.2%}"
            styles.append(
                f"#f{place}{{animation:f{place} {total}s step-end infinite}}"
                f"@keyframes f{place}{{0%{{opacity:0}}{shown}{{opacity:1}}{hidden}{{opacity:0}}}}"
            )
        start += seconds
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, len(frames[0][0]) * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" xml:space="preserve">',
        f"<style>text{{font:{FONT};white-space:pre}}[font-weight]{{font-weight:bold}}"
        f"rect{{shape-rendering:crispEdges}}{''.join(styles)}</style>",
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" rx="8" fill="{background}"/>',
        "<defs>",
        *(f'<g id="r{number}">{row}</g>' for row, number in numbers.items()),
        "</defs>",
        *groups,
        "</svg>\n",
    ]
    return "\n".join(lines)


async def record(folder):
    """Play SHOTS in a new campaign, and return the background colour and the frames."""
    GM(folder, "--name 'The Marches' --today '1 Thaw 412'")(*SETUP.strip().splitlines())
    frames = []
    async with playing(folder, (COLUMNS, ROWS)) as player:
        for shot in SHOTS:
            await player.keys(*shot.keys)
            await player.sees(shot.shows)
            background, rows = await _screen(player)
            caption = (
                f'<text x="{COLUMNS * CELL_WIDTH // 2}" y="10" text-anchor="middle" fill="#fff" '
                f'font-weight="bold">{escape(shot.caption)}</text>'
            )
            frames.append(([*rows, "", caption], shot.seconds))
    return background, frames


async def _write(home, frames_folder):
    background, frames = await record(home / "play")
    (DOCS / "play.svg").write_text(svg(background, frames), "utf-8")
    if frames_folder:
        for place, frame in enumerate(frames):
            Path(frames_folder, f"{place}.svg").write_text(svg(background, [frame]), "utf-8")
    async with playing(mid_play(home / "map").folder, (COLUMNS, ROWS)) as player:
        await player.keys("2", "2", "2", "2")
        background, rows = await _screen(player)
    (DOCS / "map.svg").write_text(svg(background, [(rows, 1)]), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home, XDG_STATE_HOME=home)
        os.environ["COLORTERM"] = "truecolor"
        os.environ.pop("NO_COLOR", None)
        asyncio.run(_write(Path(home), sys.argv[1] if len(sys.argv) > 1 else None))
