"""A random trial for each law of history."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import click

from rules import Refusal
from tests.history.laws import features
from tests.history.laws.play import ACTIONS, Play, new_step
from tests.history.laws.steps import Step, Wait, settles_doubts
from tests.history.laws.twins import Check, Move, Trial
from tests.history.laws.views import View, all_views, has_past, shows_by_id

features.load()
STEPS = 8  # before the step under test, and again after it


class Unplayable(Exception):
    """This campaign has no place for the step under test, so another is generated."""


def urgent_actions():
    return [name for name in ACTIONS if ACTIONS[name].urgent]


class Generator:
    """Grows a trial move by move. An action drafts a step on one twin, which is then played on the other."""

    def __init__(self, twins, seed):
        self.twins, self.trial, self.rng = twins, Trial(), Random(seed)
        self._favourites = set()
        self.steps = []  # all but the one under test
        self._drafted = 0

    def try_action(self, name, make_move, game=None, parties=None, subject=False):
        """Play an action as the move that `make_move` makes of its step. Return the step, or None."""
        game = game or self.twins.reference
        self._drafted += 1
        step, marks = new_step(self._drafted, name), self.twins.marks()
        parties = [party for party in game.parties() if parties is None or party in parties]
        days_late = self.rng.randint(1, 4) if not subject and self.rng.random() < 0.15 else 0
        play = Play(game, self.rng, self._favourites, step, self.steps, parties, days_late)
        had_doubts = game.ask("doubt list")
        move = None
        with suppress(Refusal):
            ACTIONS[name].function(play)
            if not (subject or had_doubts):
                features.settle_doubts(play)
            move = make_move(step) if step.lines else None
        if not move:
            self.twins.undo_to(marks)
            return None
        if move[self.twins.games.index(game)] is step and not any(map(settles_doubts, step.lines)):
            played = self.twins.play(move, marks, already_in=game)
        else:
            self.twins.undo_to(marks)
            played = self.twins.play(move)
        if not played:
            return None
        self.trial.moves.append(move)
        return step

    def add(self, move):
        played = self.twins.play(move)
        if played:
            self.trial.moves.append(move)
        return played

    def add_steps(self, count, allowed=lambda step: True, parties=None, tested_only=False, first=()):
        """Add random steps, trying the actions named in `first` before any others."""

        def make_move(step):
            return Move(None if tested_only else step, step) if allowed(step) else None

        names, first = list(ACTIONS), list(first)
        game = self.twins.tested if tested_only else self.twins.reference
        goal = len(self.steps) + count
        for _ in range(count * 4 + len(first)):
            if first:
                name = first.pop()
            elif len(self.steps) >= goal:
                break
            elif self.rng.random() < 0.2:
                name = self.rng.choice(urgent_actions())
            else:
                [name] = self.rng.choices(names, [ACTIONS[name].weight for name in names])
            if step := self.try_action(name, make_move, game, parties):
                self.steps.append(step)

    def add_subject(self, name, make_move):
        """Add the step under test, playing on until it fits, and return it."""
        self.add_steps(STEPS, first=ACTIONS[name].after * 2)
        for _ in range(STEPS):
            for _ in range(3):
                if step := self.try_action(name, make_move, subject=True):
                    if step.group and self.twins.lack_id(step):
                        raise click.UsageError(f"No reply to {name} gives the id that corrects it.")
                    self._favourites = set(re.findall(r"\w+", str(step.lines)))
                    return step
            self.add_steps(1, first=ACTIONS[name].after)
        raise Unplayable

    def add_consequences(self, allowed=lambda step: True):
        """Add the steps that follow the one under test. Most are facts, which may come to depend on it."""
        facts = [name for name in ACTIONS if ACTIONS[name].group]
        for _ in range(STEPS // 2):
            first = self.rng.choices(facts, [ACTIONS[name].weight for name in facts], k=2)
            self.add_steps(2, allowed, first=first)

    def bring_to(self, day, parties):
        """Bring parties to a day in both twins, dealing with whatever holds them up."""

        def make_move(step):
            return Move(step, step) if max(step.days) <= day else None

        wait = Step(0, lines=[Wait(day, party) for party in parties])
        for _ in range(3):
            if self.add(Move(wait, wait, essential=True)):
                return
            for name in urgent_actions():
                self.try_action(name, make_move, parties=parties)
        raise Unplayable

    def finish(self, subject, correction, doubt_excuses=True):
        """Return the trial, to be compared by every view: today, on the subject's day and on another."""
        today = self.twins.reference.day()
        days = {min(today, *subject.days), self.rng.randint(0, today)}
        self.trial.checks = [Check(view) for view in all_views()]
        for day in sorted(days):
            self.trial.checks += [Check(view, day, day) for view in all_views() if has_past(view)]
        self.trial.correction, self.trial.doubt_excuses = correction, doubt_excuses
        return self.trial


def entered_late(generator, name):
    """Law 1: entering a fact late gives the same world as entering it in order."""
    subject = generator.add_subject(name, lambda step: Move(step, step.only_time(), essential=True))
    # A late fact is the last of its day, so in order too nothing else may follow it on that day.
    next_day = Step(0, lines=[Wait(max(subject.days) + 1)])
    generator.add(Move(next_day, next_day))
    generator.add_consequences(lambda step: not step.days & subject.days)
    return generator.finish(subject, replace(subject.dated(subject.typed_on), typed_on=None))


def amended(generator, name):
    """Law 2: amending a fact gives the same world as entering it correctly."""
    rng, amendments = generator.rng, {}

    def mistype(step):
        choices = [
            (step, step.mistyped(flag), step.correction(flag, right)) for flag, right, _ in step.amendable()
        ]
        if step.day_can_be_amended and step.typed_on:
            day = max(0, step.typed_on - rng.randint(1, 4))
            too_early = step, step.dated(day), f"--on {step.typed_on}"
            choices.append(rng.choice([too_early, (step.dated(day), step, f"--on {day}")]))
        if not choices:
            return None
        right, wrong, amendments[step.number] = rng.choice(choices)
        return Move(right, wrong, essential=True)

    subject = generator.add_subject(name, mistype)
    generator.add_consequences()
    line = f"{subject.amend_command} {subject.id} {amendments[subject.number]}"
    return generator.finish(subject, Step(0, lines=[line]))


def struck_out(generator, name):
    """Law 3: striking a fact out gives the same world as never entering it."""
    subject = generator.add_subject(name, lambda step: Move(step.only_time(), step, essential=True))
    generator.add_consequences()
    return generator.finish(subject, Step(0, lines=[f"{subject.group} retire {subject.id}"]))


def restored(generator, name):
    """Law 3: restoring a fact gives the world as it was before."""
    subject = generator.add_subject(name, lambda step: Move(step, step, essential=True))
    generator.add_consequences()
    lines = [f"{subject.group} {verb} {subject.id}" for verb in ("retire", "restore")]
    return generator.finish(subject, Step(0, lines=lines), doubt_excuses=False)


def seen_later(generator, names):
    """Law 4: `--on D` gives the answer that was given at the end of day D."""
    generator.add_steps(STEPS + STEPS // 2)
    game = generator.twins.reference
    day = game.day()
    generator.bring_to(day, list(game.parties()))
    if game.halted():  # so the day is not over
        raise Unplayable
    if not generator.add(Move(None, Step(0, lines=[Wait(day + 1)]), essential=True)):
        raise Unplayable
    generator.add_steps(STEPS, lambda step: min(step.days) > day, tested_only=True, first=names)
    generator.trial.checks = [Check(view, None, day) for view in all_views() if has_past(view)]
    return generator.trial


def left_behind(generator, names):
    """Law 5: a party never sees, and is never judged by, anything dated after its own day."""
    generator.add_steps(STEPS)
    game = generator.twins.reference
    others = list(game.parties())
    party = others.pop(generator.rng.randrange(len(others)))
    if not others:
        raise Unplayable
    ahead = game.day() + 8
    generator.bring_to(ahead, others)

    def is_ahead(step):
        return min(step.days) >= ahead

    def is_behind(step):
        return step.party == party and max(step.days) < ahead

    # Those ahead include any party that splits from them, but not the one that is behind.
    generator.add_steps(STEPS, is_ahead, others, tested_only=True, first=names)
    played = len(generator.steps)
    generator.add_steps(STEPS // 2, is_behind, [party])
    checks = [
        Check(view._replace(line=view.line.replace("{party}", party))) for view in all_views() if view.own
    ]
    for step in generator.steps[played:]:
        if shows_by_id(step.group):
            checks.append(Check(View(f"{step.group} show"), step=step))
    generator.trial.checks = checks
    return generator.trial
