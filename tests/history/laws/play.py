"""What a feature's file describes its actions with: `setup`, `action` and `Play`."""

from collections.abc import Callable
from typing import NamedTuple

from rules import Refusal
from tests.history.laws.game import has_option
from tests.history.laws.steps import Step, Wait

SETUP = []
ACTIONS = {}


class Action(NamedTuple):
    function: Callable
    group: str | None
    late: bool
    weight: float
    urgent: bool
    after: tuple


def setup(*lines):
    """Add commands that every campaign begins with, after those of `features/__init__.py`."""
    SETUP.extend(lines)


def action(group=None, *, late=False, weight=1, urgent=False, after=()):
    """Register a function that plays one step. If any of its commands is refused, the step is undone.

    group: the command group whose `amend` (or `edit`), `retire` and `restore` take the first id in a reply.
    late: its first command takes `--on`, and so the whole step can be entered late.
    weight: how often it is played, compared with the others.
    urgent: it deals with something that holds up time, so it is tried often, and before everyone catches up.
    after: the actions that make it possible, such as "populations.take". They are tried before it is tested.
    """

    def register(function):
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        ACTIONS[name] = Action(function, group, late, weight, urgent, after)
        return function

    return register


class Play:
    """One step in the making. It is dated the world's day, unless the action calls `party` or `dated`."""

    def __init__(self, game, rng, favourites, step, earlier, parties, days_late=0):
        self.game, self.rng, self.step = game, rng, step
        self.earlier = earlier  # the steps that it may refer to
        self.parties = parties  # those that may act
        self._favourites, self._days_late = favourites, days_late
        step.typed_on = game.day()

    @property
    def day(self):
        return self.step.typed_on

    @property
    def id(self):
        """Stand for the id of this step's fact, in a command."""
        return self.step.id

    def ask(self, line):
        return self.game.ask(line)

    def require(self, condition):
        """Give up the step unless the condition holds."""
        if not condition:
            raise Refusal("The action does not apply now.")

    def chance(self, probability):
        return self.rng.random() < probability

    def maybe(self, text, probability=0.5):
        return text if self.chance(probability) else ""

    def pick(self, options, amend=None):
        """Return one of the options. With the flag that amends it, the laws also try a wrong one.

        Words that the step under test used are preferred, so that later steps often depend on it.
        """
        options = list(options)
        self.require(options)
        preferred = [each for each in options if isinstance(each, str) and each in self._favourites]
        right = self.rng.choice(preferred if preferred and self.chance(0.7) else options)
        others = [option for option in options if option != right]
        if amend and others:
            return f"<{amend} {right}|{self.rng.choice(others)}>"
        return right

    def names(self, group):
        return [row["name"] for row in self.ask(f"{group} list")]

    def party(self, among=None, amend=None):
        """Pick the party that acts, which dates the step. Call it before `do`."""
        party = self.pick(name for name in self.parties if among is None or name in among)
        self.step.party, self.step.typed_on = party, self.game.day(party)
        others = [name for name in self.companions() if amend]
        return f"<{amend} {party}|{self.rng.choice(others)}>" if others else party

    def companions(self):
        """Return the other parties that stand on the step's day."""
        return [name for name in self.parties if name != self.step.party and self.game.day(name) == self.day]

    def dated(self, *days):
        """Declare the days on which the step has facts, if not the day that it is typed on."""
        self.step.days.update(days)

    def do(self, line):
        """Run a command, and return its JSON."""
        step = self.step
        if not step.lines and step.can_be_late and self._days_late and has_option(line, "--on"):
            day = max(0, self.day - self._days_late)
            line, step.can_be_late = f"{line} --on {day}", False
            step.days.add(day)
        elif not step.days:
            step.days.add(self.day)
        reply = step.run_line(self.game, line)
        step.lines.append(line)
        step.days.update(reply[key] for key in ("started", "due") if isinstance(reply.get(key), int))
        return reply

    def wait(self, day):
        """Pass time until a day, for the step's party and often for all who stand on the world's day."""
        party = self.step.party
        everyone = self.parties == list(self.game.parties()) and self.game.day(party) == self.game.day()
        wait = Wait(day, None if everyone and self.chance(0.7) else party)
        if day > self.game.day(party):
            self.step.days.update({self.game.day(party) + 1, day})
            self.step.run_line(self.game, wait)
            self.step.lines.append(wait)

    def step_of(self, group, row):
        """Return the earlier step that made a row of `GROUP list`, whose `id` can go in a command."""
        made = [step for step in self.earlier if step.group == group]
        return self.pick(step for step in made if self.game.ids.get(step.number) == row["id"])


def new_step(number, name):
    return Step(number, name, group=ACTIONS[name].group, can_be_late=ACTIONS[name].late)
