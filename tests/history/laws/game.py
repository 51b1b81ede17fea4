"""One campaign, driven through its commands in this process."""

import json
import shlex
from functools import cache

import click

from rules import Refusal
from rules.records.travel import Journey
from rules.records.world import Party
from tui.cli.base import Session, dispatch
from tui.registry import TWO_WORD_COMMANDS
from tui.root import root


@cache
def commands():
    """Return every command in the registry by its full name, such as "party change list"."""
    context, found = click.Context(root), {}

    def add(name, command):
        if isinstance(command, click.Group):
            for word in command.list_commands(context):
                add(f"{name} {word}", command.get_command(context, word))
        else:
            found[name] = command

    for name in [*root.list_commands(context), *TWO_WORD_COMMANDS]:
        add(name, root.resolve_command(context, name.split())[1])
    return found


def command_name(line):
    """Return the name of the command that a line runs."""
    words = line.split()
    for length in (3, 2, 1):
        if (name := " ".join(words[:length])) in commands():
            return name
    raise click.UsageError(f"No such command: {line}")


def has_option(line, flag):
    return any(flag in parameter.opts for parameter in commands()[command_name(line)].params)


class Game:
    """A refusal is raised as `Refusal`. Bad usage is a `click.UsageError`, and fails the test."""

    def __init__(self, folder, script=()):
        """Open a campaign in which `script` has been played, or with none make an empty one."""
        self.script = list(script)  # the commands that stand, in order
        self.ids = {}  # the id that each step's fact has here, by the step's number
        self._answers = {}
        self._session = Session(str(folder), self._receive)
        self._session.scripted = self._session.as_json = True
        if not script:
            self._run(f"new {shlex.quote(str(folder))} --world empty --seed 1 --name Twin")

    def _receive(self, reply, as_json):
        self._reply = json.dumps(reply.data)

    def _run(self, line):
        name = command_name(line)
        try:
            dispatch(commands()[name], self._session, shlex.split(line)[len(name.split()) :])
        except Refusal:
            raise
        except Exception as error:
            error.add_note("\n".join(["After this script:", *self.script, line]))
            raise
        return json.loads(self._reply)

    def do(self, line):
        """Run an action, and return its JSON."""
        self._answers.clear()
        reply = self._run(line)
        self.script.append(line)
        return reply

    def ask(self, line):
        """Run a view, and return its JSON."""
        if line not in self._answers:
            self._answers[line] = self._run(line)
        return self._answers[line]

    def parties(self):
        """Return the day of each party in play, without the rivals."""
        return {row["name"]: row["day"] for row in self.ask("party list") if not row["rival"]}

    def day(self, party=None):
        if party is None:
            return self.ask("status")["day"]
        if party not in self.parties():
            raise Refusal(f"{party} is not in play.")
        return self.parties()[party]

    def halted(self):
        """Return the parties that a meeting or a new place has halted within a day's march."""
        campaign = self._session.ledger.campaign
        return [campaign.require(Party, each.party).name for each in campaign.all(Journey) if each.paused]

    def wait(self, day, party=None):
        """Advance one party, or all on the world's day, to a day. Go on after any halt."""
        while (today := self.day(party)) < day:
            was_halted = self.halted()
            self.do(f"advance {day - today}" + (f" --party {party}" if party else ""))
            if self.day(party) == today and not was_halted:
                raise Refusal(f"Time cannot pass day {today}.")

    def mark(self):
        return self._session.ledger.head.top, len(self.script), dict(self.ids)

    def undo_to(self, mark):
        top, length, self.ids = mark
        while self._session.ledger.head.top != top:
            self.do("undo")
        del self.script[length:]

    def stored_kinds(self):
        """Return the class of every record that the journal holds."""
        ledger = self._session.ledger
        entries = map(ledger.journal.entry, range(1, ledger.head.number + 1))
        return {type(change.after) for entry in entries for change in entry.changes}
