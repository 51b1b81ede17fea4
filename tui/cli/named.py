"""The commands that every named thing has: list, show, retire and restore."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import click

from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.naming import T, restore, retire
from tui.cli.base import AS_OF, Json, Reply, Session, arg, command, flag, reply
from tui.text.lines import Line
from tui.text.listing import Listing


def named_group(
    kind: type[T],
    summary: str,
    sample: str,
    listing: Callable[[World], Listing],
    describe: Callable[[World, T, Past], list[Line]],
    shape: Callable[[World], Callable[[T], Json]],
    more: Callable[[World, T], Json] = lambda *_: {},
) -> click.Group:
    """Return a command group with list, show, retire and restore for a kind of named record."""
    return named_group_with_past(
        kind, summary, sample, lambda c, _: listing(c), describe, lambda c, _: shape(c), more
    )


def named_group_with_past(
    kind: type[T],
    summary: str,
    sample: str,
    listing: Callable[[World, Past], Listing],
    describe: Callable[[World, T, Past], list[Line]],
    shape: Callable[[World, Past], Callable[[T], Json]],
    more: Callable[[World, T], Json] = lambda *_: {},
) -> click.Group:
    """Return such a group for a kind whose list needs the journal. `more` gives the keys only `show` has."""
    what = kind.noun
    group = click.Group(what, help=summary)

    @command(f"{what} list", AS_OF, flag("--all everything", "Include retired ones."), under=group)
    def list_them(session: Session, on: str | None, everything: bool) -> Reply:
        """List those that are in play."""
        world = session.world(on)
        whole = listing(world, session.ledger.past)
        items = [item for item in whole.items if everything or not item.retired]

        def lines() -> Iterator[Line]:
            yield from whole._replace(items=items).lines()

        return Reply(list(map(shape(world, session.ledger.past), items)), lines())

    @command(f"{what} show {sample}", arg("name"), AS_OF, under=group)
    def show(session: Session, name: str, on: str | None) -> Reply:
        """Show one in full."""
        world = session.world(on)
        record = world.named(kind, name, retired=True)
        past = session.ledger.past
        from rules.story.links import Links
        from tui.text.story import links_json, with_links

        if not session.as_json:
            links = Links(world)
            return Reply(None, [with_links(links, line, record) for line in describe(world, record, past)])
        return Reply(shape(world, past)(record) | more(world, record) | links_json(world, record), [])

    @command(f"{what} retire {sample}", arg("name"), under=group)
    def retire_one(session: Session, name: str) -> Reply:
        """Take one out of play. Its history stays."""
        return reply(session.ledger.do(retire, kind, name))

    @command(f"{what} restore {sample}", arg("name"), under=group)
    def restore_one(session: Session, name: str) -> Reply:
        """Bring a retired one back."""
        return reply(session.ledger.do(restore, kind, name))

    return group


def refuse_for_several(names: Sequence[str], request: NamedTuple, *together: str) -> None:
    """Refuse a request that sets a field outside `together` for more than one name."""
    alone = [key for key, value in request._asdict().items() if value is not None and key not in together]
    if alone and len(names) > 1:
        raise click.UsageError(
            f"Only {', '.join(sorted(together))} can be set for several at once, not {min(alone)}."
        )
