"""The commands that every named thing has: list, show, retire and restore."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import click

from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.naming import T, restore, retire
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.json_output import Json
from tui.cli.options import AS_OF, arg, flag
from tui.text.lines import Line
from tui.text.listing import Listing


def named_commands(
    kind: type[T],
    summary: str,
    sample: str,
    listing: Callable[[World], Listing],
    describe: Callable[[World, T, Past], list[Line]],
    to_json: Callable[[World, T], Json],
    more: Callable[[World, T], Json] = lambda *_: {},
) -> CommandGroup:
    """Return a group with list, show, retire and restore. `more` gives the keys that only `show` has."""

    def reply_to(session: Session, done: Done[Any]) -> Reply:
        if isinstance(done.value, kind):
            return reply(done, **to_json(session.ledger.campaign, done.value))
        return reply(done)

    what = kind.noun
    group = CommandGroup(what, summary, reply_to)

    @group.subcommand(f"{what} list", AS_OF, flag("--all everything", "Include retired ones."))
    def list_them(session: Session, on: str | None, everything: bool) -> Reply:
        """List those that are in play."""
        world = session.world(on)
        whole = listing(world)
        items = [item for item in whole.items if everything or not item.retired]
        return list_reply(world, whole._replace(items=items), to_json)

    @group.subcommand(f"{what} show {sample}", arg("name"), AS_OF)
    def show(session: Session, name: str, on: str | None) -> Reply:
        """Show one in full."""
        from rules.story.links import Links  # late, as only this command needs them
        from tui.text.story import links_json, with_links

        world = session.world(on)
        record = world.named(kind, name, retired=True)
        if session.as_json:
            return Reply(to_json(world, record) | more(world, record) | links_json(world, record), [])
        links, lines = Links(world), describe(world, record, session.ledger.past)
        return Reply(None, [with_links(links, line, record) for line in lines])

    @group.subcommand(f"{what} retire {sample}", arg("name"))
    def retire_one(session: Session, name: str) -> Answer:
        """Take one out of play. Its history stays."""
        return session.ledger.do(retire, kind, name)

    @group.subcommand(f"{what} restore {sample}", arg("name"))
    def restore_one(session: Session, name: str) -> Answer:
        """Bring a retired one back."""
        return session.ledger.do(restore, kind, name)

    return group


def refuse_for_several(names: Sequence[str], request: NamedTuple, *together: str) -> None:
    """Refuse a request that sets a field outside `together` for more than one name."""
    alone = [key for key, value in request._asdict().items() if value is not None and key not in together]
    if alone and len(names) > 1:
        raise click.UsageError(
            f"Only {', '.join(sorted(together))} can be set for several at once, not {min(alone)}."
        )
