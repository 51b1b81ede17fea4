"""Cutting a breach down to the moves that it needs, and reporting it."""

from dataclasses import replace

from rules import Refusal
from tests.history.laws.play import SETUP
from tests.history.laws.twins import DOUBT_VIEWS, replay


def shrink(trial, verdict):
    """Return the verdict on the shortest trial found in which the same view still differs."""
    if verdict.check.view.line not in DOUBT_VIEWS:  # those are judged only once all the rest agree
        trial = replace(trial, checks=[verdict.check])
    optional = [index for index, move in enumerate(trial.moves) if not move.essential]
    dropped, size = set(), len(optional)
    while size:
        kept = [index for index in optional if index not in dropped]
        for start in reversed(range(0, len(kept), size)):
            without = dropped | set(kept[start : start + size])
            moves = [move for index, move in enumerate(trial.moves) if index not in without]
            try:
                found = replay(replace(trial, moves=moves))
            except Refusal:  # the shorter campaign has not reached the day that is compared
                continue
            if found and found.check == verdict.check:
                dropped, verdict = without, found
        size //= 2
    return verdict


def report(verdict, folder):
    """Write each twin's script into a folder, and return a text that shows them without the set-up."""
    folder.mkdir()
    lines = [f"The twins differ in: {verdict.detail}", ""]
    for name, script in zip(("reference", "tested"), verdict.scripts, strict=True):
        path = folder / f"{name}.txt"
        path.write_text("\n".join(script) + "\n", encoding="utf-8")
        lines.append(f"# gamewarden new {name} --world empty --seed 1; gamewarden -c {name} run {path}")
        lines += [*script[len(SETUP) :], ""]
    return "\n".join(lines)
