"""The commands that kinds of dated record share."""

from collections.abc import Callable, Iterable

from rules.derived.order import FOREVER
from rules.state.campaign import World
from rules.state.turn import D
from rules.world.lifecycle import Lifecycle, strike_out
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply
from tui.cli.json_output import Json
from tui.cli.options import flag, number
from tui.text.listing import Listing


def add_lifecycle_commands(group: CommandGroup, lifecycle: Lifecycle[D]) -> None:
    """Give a group `retire ID` and `restore ID`."""
    noun = lifecycle.kind.noun

    def add(verb: str, struck: bool, summary: str) -> None:
        def run(session: Session, record: int) -> Answer:
            return session.ledger.do(strike_out, lifecycle, record, struck)

        run.__doc__ = summary
        group.subcommand(f"{group.path} {verb} 1", number("record"))(run)

    add("retire", True, f"Strike out a {noun}, as if it had never been entered.")
    add("restore", False, f"Bring back a {noun} that was struck out.")


def add_open_list_command(
    group: CommandGroup,
    kind: type[D],
    listing: Callable[[World, Iterable[D]], Listing],
    to_json: Callable[[World, D], Json],
) -> None:
    """Give a group `list`, for a kind that is played step by step."""
    over = flag("--all everything", "Include those that are over, unless they are struck out.")

    @group.subcommand(f"{group.path} list", over)
    def list_them(session: Session, everything: bool) -> Reply:
        """List those that are open."""
        world = session.world()
        found = world.index().during(kind, 0, FOREVER) if everything else world.all(kind)
        rows = listing(world, sorted(found, key=lambda each: each.id))
        return list_reply(
            world, rows if everything else rows._replace(empty=f"No {kind.noun} is open."), to_json
        )
