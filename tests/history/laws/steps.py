"""A step is what one action typed, in a form that can be played again on a twin campaign."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules import Refusal
from tests.history.laws.game import command_name, commands, has_option
from tests.history.laws.views import without_ids

AMENDABLE = re.compile(r"<([\w -]*--[\w-]+) ([^|>]+)\|([^|>]+)>")  # <--flag right|wrong>
ID = re.compile(r"<id (\d+)>")  # the id of that step's fact, which differs between twins
DUE = re.compile(r"<due (\w+)>")  # the id of that party's hunt, where no reply gave one


class Wait(NamedTuple):
    day: int
    party: str | None = None


@dataclass
class Step:
    number: int
    action: str = ""
    lines: list = field(default_factory=list)  # commands and Waits
    party: str | None = None  # whose day it is typed on, if not the world's
    typed_on: int | None = None  # None if any day will do
    days: set = field(default_factory=set)  # the days on which it has facts
    group: str | None = None  # the command group that corrects it
    can_be_late: bool = False
    amended_as: dict = field(default_factory=dict)  # by flag, what it takes in place of the value as typed

    @property
    def id(self):
        return f"<id {self.number}>"

    def run_line(self, game, line):
        """Run one line with its right values, and return the reply."""
        if isinstance(line, Wait):
            return game.wait(*line)
        if any(int(number) not in game.ids for number in ID.findall(line)):
            raise Refusal("This twin lacks the fact that the line refers to.")
        line = ID.sub(lambda match: str(game.ids[int(match[1])]), AMENDABLE.sub(r"\2", line))
        reply = game.do(DUE.sub(lambda match: _hunt_under_way(game, match[1]), line))
        if "id" in reply:
            game.ids.setdefault(self.number, reply["id"])
        return reply

    def run(self, game):
        """Play the step, and return the doubts that it settled."""
        if self.typed_on is not None:
            game.wait(self.typed_on, self.party)
            if game.day(self.party) != self.typed_on:
                raise Refusal(f"Day {self.typed_on} has passed.")
        settled = []
        for line in self.lines:
            if settles_doubts(line):
                settled.append(without_ids(game.ask("doubt list")))
            self.run_line(game, line)
        return settled

    def only_time(self):
        """Return the step without its facts: the same days pass."""
        return replace(self, lines=[line for line in self.lines if isinstance(line, Wait)])

    def dated(self, day):
        return replace(self, lines=[f"{self.lines[0]} --on {day}", *self.lines[1:]])

    def amendable(self):
        """Return the flag, the right value and a wrong one, for each value that can be amended."""
        return [found for line in self.lines if isinstance(line, str) for found in AMENDABLE.findall(line)]

    def correction(self, flag, right):
        """Return the options that amend a mistyped value to the right one."""
        return f"{flag} {self.amended_as.get(flag, right)}"

    def mistyped(self, flag):
        """Return the step with the wrong value for one flag."""

        def choose(match):
            return match[3] if match[1] == flag else match[2]

        lines = [AMENDABLE.sub(choose, line) if isinstance(line, str) else line for line in self.lines]
        return replace(self, lines=lines)

    @property
    def amend_command(self):
        return f"{self.group} amend" if f"{self.group} amend" in commands() else f"{self.group} edit"

    @property
    def day_can_be_amended(self):
        return self.can_be_late and self.group is not None and has_option(self.amend_command, "--on")


def settles_doubts(line):
    return isinstance(line, str) and command_name(line).endswith((" keep", " revise"))


def _hunt_under_way(game, party):
    for row in game.ask("hunt list"):
        if row["party"] == party:
            return str(row["id"])
    raise Refusal(f"{party} has no hunt under way.")
