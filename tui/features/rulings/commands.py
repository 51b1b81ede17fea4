"""Commands for rulings."""

import click

from rules.play.settings import set_ruling
from rules.records.rulings import RULINGS
from tui.cli.base import Reply, Session, arg, command, reply
from tui.features.rulings.wording import ruling_lines

ruling = click.Group("ruling", help="The settings for where the rule texts are silent.")


@command("ruling set crowd literal", arg("name"), arg("value"), under=ruling)
def change_ruling(session: Session, name: str, value: str) -> Reply:
    """Change a ruling. It affects later rolls only."""
    return reply(session.ledger.do(set_ruling, name, value))


@command("ruling list", under=ruling)
def list_rulings(session: Session) -> Reply:
    """Show each ruling, its value and its reason."""
    campaign = session.world()
    data = [
        {"name": r.name, "value": r.value(campaign.rulings), "reason": r.reason} for r in RULINGS.values()
    ]
    return Reply(data, [line for each in RULINGS.values() for line in (*ruling_lines(campaign, each), "")])
