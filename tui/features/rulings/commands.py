"""Commands for rulings."""

from rules.play.settings import set_ruling
from rules.records.rulings import RULINGS
from tui.cli.base import Answer, CommandGroup, Reply, Session
from tui.cli.options import AS_OF, EDIT_DAY, arg
from tui.features.rulings.wording import ruling_lines

ruling = CommandGroup("ruling", "The settings for where the rule texts are silent.")


@ruling.subcommand("ruling set crowd literal", arg("name"), arg("value"), EDIT_DAY)
def change_ruling(session: Session, name: str, value: str, on: str | None) -> Answer:
    """Change a ruling. It applies to rolls from its day on."""
    return session.ledger.do(set_ruling, name, value, on)


@ruling.subcommand("ruling list", AS_OF)
def list_rulings(session: Session, on: str | None) -> Reply:
    """Show each ruling, its value and its reason."""
    world = session.world(on)
    data = [{"name": r.name, "value": r.value(world.rulings), "reason": r.reason} for r in RULINGS.values()]
    return Reply(data, [line for each in RULINGS.values() for line in (*ruling_lines(world, each), "")])
