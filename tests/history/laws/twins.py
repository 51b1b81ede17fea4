"""Two campaigns that are played side by side, and the verdict on whether they came out the same."""

import atexit
import itertools
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from rules import Refusal
from tests.history.laws.game import Game
from tests.history.laws.play import SETUP
from tests.history.laws.steps import Step
from tests.history.laws.views import View, answers, first_difference

IN_MEMORY = Path("/dev/shm")  # each command replaces files, which takes much of its time on a disk
DOUBT_VIEWS = ("doubt list", "hunt doubts")


class Move(NamedTuple):
    """What each twin plays at one point. Shrinking keeps an essential move."""

    reference: Step | None
    tested: Step | None
    essential: bool = False


class Check(NamedTuple):
    """A view, and the day on which each twin is asked for it. None is today."""

    view: View
    reference_day: int | None = None
    tested_day: int | None = None
    step: Step | None = None  # the step whose id the view takes


@dataclass
class Trial:
    """The reference twin is played plainly. The tested one must come out the same after its correction."""

    moves: list = field(default_factory=list)
    correction: Step | None = None
    checks: list = field(default_factory=list)
    doubt_excuses: bool = False


class Verdict(NamedTuple):
    kind: str  # same, doubt, refusal or breach
    detail: str = ""
    check: Check | None = None
    views: int = 0  # how many answers were found to be the same
    scripts: tuple = ()


def _new_folder():
    return Path(mkdtemp(dir=IN_MEMORY if IN_MEMORY.is_dir() else None))


@cache
def _set_up_campaign():
    """Return the folder of the campaign that every twin begins as a copy of."""
    folder = _new_folder()
    atexit.register(shutil.rmtree, folder)
    game = Game(folder / "start")
    for line in SETUP:
        game.do(line)
    return folder / "start"


class Twins:
    def __init__(self):
        self.folder = _new_folder()
        self.reference, self.tested = (
            Game(shutil.copytree(_set_up_campaign(), self.folder / name), SETUP)
            for name in ("reference", "tested")
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        shutil.rmtree(self.folder)

    def lack_id(self, step):
        return all(step.number not in game.ids for game in self.games)

    def marks(self):
        return [game.mark() for game in self.games]

    def undo_to(self, marks):
        for game, mark in zip(self.games, marks, strict=True):
            game.undo_to(mark)

    def play(self, move, marks=None, already_in=None):
        """Play a move in both twins, or in neither, and tell which. One may have played it since `marks`.

        The reference twin is kept free of open doubts, so that any in the other can only concern the trial.
        """
        marks = marks or self.marks()
        with suppress(Refusal):
            turns = [(step, game) for step, game in zip(move[:2], self.games, strict=True) if step]
            settled = [[] if game is already_in else step.run(game) for step, game in turns]
            if settled[0] == settled[-1] and not self.reference.ask("doubt list"):
                return True
        self.undo_to(marks)
        return False

    @property
    def games(self):
        return self.reference, self.tested

    def _level_days(self):
        """Bring each party to the same day in both, since a correction passes no time."""
        for party in [*self.reference.parties(), None]:
            for game, other in itertools.permutations(self.games):
                with suppress(Refusal):
                    game.wait(other.day(party), party)

    def _go_on_from_halts(self):
        """Finish the march of a party that is halted in either twin, since a halt is not a fact."""
        with suppress(Refusal):
            while halted := [party for game in self.games for party in game.halted()]:
                day = self.reference.day(halted[0]) + 1
                for game in self.games:
                    game.wait(day, halted[0])

    def _awaiting_encounter_roll(self):
        return {hunt["id"] for hunt in self.tested.ask("hunt list") if hunt["stage"] == "encounter"}

    def judge(self, trial):
        raised = []  # the doubts that the correction itself raised. No other excuses a difference
        if trial.correction:
            before = self.tested.ask("doubt list")
            waiting = self._awaiting_encounter_roll()
            try:
                trial.correction.run(self.tested)
            except Refusal as refusal:
                return Verdict("refusal", str(refusal))
            for hunt in self._awaiting_encounter_roll() - waiting:  # a Save was amended to a fumble
                self.tested.do(f"hunt save {hunt} --encounter-roll 1")
            raised = [doubt for doubt in self.tested.ask("doubt list") if doubt not in before]
            self._level_days()
            self._go_on_from_halts()
        same, doubts_differ = 0, None
        for check in trial.checks:
            expected = _answers(self.reference, check, check.reference_day)
            difference = first_difference(expected, _answers(self.tested, check, check.tested_day))
            if not difference:
                same += len(expected)
            elif check.view.line in DOUBT_VIEWS:  # a breach only if the doubt has no conflict to name
                doubts_differ = doubts_differ or self._breach(check, difference)
            elif trial.doubt_excuses and raised:
                return Verdict("doubt", f"{raised[0]['cause']}, for {difference[0]}")
            else:
                return self._breach(check, difference)
        return doubts_differ or Verdict("same", views=same)

    def _breach(self, check, difference):
        path, expected, got = difference
        on = "" if check.tested_day is None else f" (with --on {check.tested_day})"
        detail = f"{path}{on}\n  reference: {expected}\n  tested:    {got}"
        return Verdict("breach", detail, check, scripts=tuple(game.script for game in self.games))


def _answers(game, check, day):
    if check.step is None:
        return answers(game, check.view, day)
    if check.step.number not in game.ids:
        return {}
    [found] = answers(game, View(f"{check.view.line} {game.ids[check.step.number]}")).values()
    return {check.view.line: found}


def replay(trial):
    """Play a trial from the start. Return its verdict, or None if an essential move cannot be played."""
    with Twins() as twins:
        for move in trial.moves:
            if not twins.play(move) and move.essential:
                return None
        return twins.judge(trial)
