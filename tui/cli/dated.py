"""The commands that every kind of dated record has: retire and restore."""

from collections.abc import Callable

import click

from rules.state.turn import D
from rules.world.lifecycle import Lifecycle, strike_out
from saves.store.ledger import Done
from tui.cli.base import Reply, Session, command, number, opt, reply

EDIT_DAY = opt("--on", "DAY", "The day from which the change applies. 0 means from the start.")


def add_lifecycle_commands(
    group: click.Group,
    lifecycle: Lifecycle[D],
    answer: Callable[[Session, Done[D]], Reply] = lambda session, done: reply(done),
    parent: str = "",
) -> None:
    """Give a group `retire ID` and `restore ID`. `answer` words the reply; `parent` is an outer group."""
    noun = lifecycle.kind.noun

    def add(verb: str, struck: bool, summary: str) -> None:
        def run(session: Session, record: int) -> Reply:
            return answer(session, session.ledger.do(strike_out, lifecycle, record, struck))

        run.__doc__ = summary
        command(f"{parent} {group.name} {verb} 1".strip(), number("record"), under=group)(run)

    add("retire", True, f"Strike out a {noun}, as if it had never been entered.")
    add("restore", False, f"Bring back a {noun} that was struck out.")
