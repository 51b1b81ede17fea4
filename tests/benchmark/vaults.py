"""Importing an Obsidian vault."""

from functools import partial
from tempfile import mkdtemp

import tui
from tests.benchmark.report import long_and_short, ratio, timed

PROSE = "The road runs on past the [[Old Mill]], where **nobody** has lived for years.\n\n" * 6


def vault(folder, notes):
    """Each note is a creature, and every other one has a table that links to an earlier one."""
    for n in range(notes):
        text = f"---\nrarity: rare\nhabitat: [forest]\ntags: [creature]\n---\n# Beast {n}\n\n{PROSE}"
        if n % 2 == 0:
            onward = f"`dice: [[Beast {n // 4 * 2}#^signs]]`" if n else "Nothing"
            text += "## Encounters\n\n| dice: 1d6 | Result |\n|---|---|\n"
            text += f"| 1-3 | `dice: 2d4` [[Wolf\\|wolves]] |\n| 4-5 | Tracks |\n| 6 | {onward} |\n^signs\n"
        path = folder / f"Land {n % 50}" / f"Beast {n}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return folder


def seconds(kind, source):
    campaign = mkdtemp(dir=source.parent)
    tui.run("new", campaign)
    return timed(tui.run, "import", kind, str(source), "--table", "all", campaign=campaign)


def rows(campaigns):
    vaults = [vault(campaigns.scratch / f"vault of {notes}", notes) for notes in (5_000, 500)]
    for kind in ("encounters", "creatures", "topics"):
        times = long_and_short(*(partial(seconds, kind, each) for each in vaults))
        yield ratio(f"Importing {kind} from a vault of 5,000 notes, against 500", *times, 12)
