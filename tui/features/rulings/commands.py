"""Commands for rulings."""

import click

from rules.play.settings import set_ruling
from rules.records.rulings import RULINGS
from tui.cli.base import AS_OF, Reply, Session, arg, command, reply
from tui.cli.dated import EDIT_DAY
from tui.features.rulings.wording import ruling_lines

ruling = click.Group("ruling", help="The settings for where the rule texts are silent.")


@command("ruling set crowd literal", arg("name"), arg("value"), EDIT_DAY, under=ruling)
def change_ruling(session: Session, name: str, value: str, on: str | None) -> Reply:
    """Change a ruling. It applies to rolls from its day on."""
    return reply(session.ledger.do(set_ruling, name, value, on))


@command("ruling list", AS_OF, under=ruling)
def list_rulings(session: Session, on: str | None) -> Reply:
    """Show each ruling, its value and its reason."""
    world = session.world(on)
    data = [{"name": r.name, "value": r.value(world.rulings), "reason": r.reason} for r in RULINGS.values()]
    return Reply(data, [line for each in RULINGS.values() for line in (*ruling_lines(world, each), "")])
