"""What all commands share: a campaign, an example, and a reply for people or for scripts."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec

from rules.base.record import Dated
from rules.base.refusal import Advice, Refusal, named_fields
from rules.base.text import printable
from rules.state.campaign import World
from saves.locations import chosen_campaign, path_from, remember_campaign
from saves.store.ledger import Done, Ledger
from tui.cli.json_output import Json
from tui.cli.options import Decorator, flag
from tui.cli.streams import discard_output, print_error
from tui.text.lines import Line, plain
from tui.text.listing import Listing


class Reply(NamedTuple):
    data: Any
    lines: Iterable[Line]  # left unread under --json
    warnings: Iterable[str] = ()
    raw: str | None = None  # a file's text, printed as it is
    saved: bool = False  # the command has changed something on disk


Answer = Reply | Done[Any]  # what a command returns. Its group makes the reply to a `Done`


def reply(done: Done[Any], more: Iterable[Line] = (), **data: Any) -> Reply:
    """Return the reply to an action, with more lines for people and more keys for scripts."""
    text = done.text or "Nothing changed."
    return Reply(
        {**data, "text": text, "warnings": done.warnings}, [text, *more], done.warnings, saved=bool(done.text)
    )


def list_reply(world: World, listing: Listing, to_json: Callable[[World, Any], Json]) -> Reply:
    """Return a listing, with each of its items as JSON for scripts."""
    listing = listing._replace(items=list(listing.items))

    def lines() -> Iterator[Line]:
        yield from listing.lines()

    return Reply([to_json(world, item) for item in listing.items], lines())


def show(answer: Reply, as_json: bool) -> None:
    """Print a reply, and then its warnings on standard error."""
    try:
        _print(answer, as_json)
    finally:
        for warning in answer.warnings:
            print_error(f"Warning: {printable(warning)}")


def _print(answer: Reply, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(answer.data))
    elif answer.raw is not None:
        click.echo(answer.raw.encode(), nl=False)
    else:
        click.echo("\n".join(printable(plain(line)).rstrip() for line in answer.lines))


class Session:
    """One command, or all the commands of a script."""

    def __init__(self, given: str | None = None, output: Callable[[Reply, bool], None] = show) -> None:
        self.given, self.output = given, output
        self.as_json = self.scripted = False
        self._default: Path | None = None
        self._ledger: Ledger | None = None
        self._told = 0  # the last entry when a reply was last given

    @property
    def folder(self) -> Path:
        if self.given is not None:
            return path_from(self.given)
        # Read once, so that a change in another terminal does not redirect the rest of a script.
        self._default = self._default or chosen_campaign(None)
        if self._default is None:
            raise Refusal(
                "There is no default campaign. Name one with -c PATH, choose one with “gamewarden use PATH”, "
                "or make one with “gamewarden new PATH”."
            )
        return self._default

    def make_default(self, folder: Path) -> list[str]:
        """Make a campaign the default, for the rest of a script too. Return any warnings."""
        self._default = None
        return remember_campaign(folder)

    @property
    def ledger(self) -> Ledger:
        folder = self.folder
        if self._ledger is None or self._ledger.folder != folder:
            self._ledger = Ledger(folder)
            self._told = self._ledger.head.number
            if self.scripted:
                self._ledger.journal.watch_for_rollbacks()
        return self._ledger

    def answer(self, answer: Reply) -> None:
        """Print a reply. An action that is saved has succeeded, even if its reply cannot be printed."""
        saved = answer.saved
        if self._ledger:
            saved = saved or self._ledger.head.number != self._told
            self._told = self._ledger.head.number
        try:
            self.output(answer, self.as_json)
        except BrokenPipeError:  # as with `| head`, whose reader has all that it wants
            discard_output(sys.stdout)
        except OSError as error:
            discard_output(sys.stdout)
            if not saved:
                raise
            rest = " The script goes on, with no output." if self.scripted else ""
            print_error(f"Warning: It was saved, but the reply cannot be printed: {error.strerror}.{rest}")

    def interruption(self) -> str:
        """Return what to say after Ctrl+C: whether the action that was under way is saved."""
        if self._ledger is None:
            return "Interrupted."
        entry = self._ledger.journal.last_appended()
        if entry is None:
            return "Interrupted. No action was saved."
        text = Ledger(self._ledger.folder).campaign.render(entry.text) or entry.kind
        return f"Interrupted, but this was saved{' last' if self.scripted else ''}: {text}"

    def name_any_damage(self) -> None:
        """Check a campaign of format 1, where an altered reference may show only when it is followed."""
        from saves.backups.integrity import check

        if self._ledger and self._ledger.journal.manifest.format == 1:
            check(self._ledger.folder)

    def world(self, on: str | None = None) -> World:
        """Return the campaign now, or as it stood at the end of a day."""
        ledger = self.ledger
        ledger.refresh()
        if not on:
            return ledger.campaign
        from rules.state.days import typed_day
        from rules.state.history import as_of

        return as_of(ledger.campaign, typed_day(ledger.campaign, on))


def _plain_reply(session: Session, done: Done[Any]) -> Reply:
    """Return the reply to an action, with the id of the dated record that it returns."""
    return reply(done, id=done.value.id) if isinstance(done.value, Dated) else reply(done)


def _is_request(annotation: object) -> bool:
    """Tell whether a type is a named tuple or a struct."""
    return hasattr(annotation, "__match_args__")


def _take_arguments(annotations: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    """Remove and return the values that a function or a request names.

    A name that is annotated with a request gets one, made from the values that are left.
    """
    taken = {name: values.pop(name) for name in annotations if name in values}
    for name, kind in annotations.items():
        if _is_request(kind) and name != "return":
            fields = _take_arguments(kind.__annotations__, values)
            taken[name] = kind(**{key: value for key, value in fields.items() if value is not None})
    return taken


class Command(click.Command):
    example = ""
    reply_to: Callable[[Session, Done[Any]], Reply] = staticmethod(_plain_reply)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space keeps a negative number or "- a list item" from being taken for an option.
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[0-9 ]", arg) else arg for arg in args])

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        assert self.callback
        before = session.as_json  # a script's --json holds for all its lines, and a line's for that line
        session.as_json = ctx.params.pop("json") or before
        arguments = _take_arguments(self.callback.__annotations__, ctx.params)
        try:
            answer = self.callback(session, **arguments, **ctx.params)
        except Refusal as refusal:
            if refusal.field:
                refusal.args, refusal.field = (self._with_flags(refusal),), ""
            raise
        if isinstance(answer, Done):
            answer = self.reply_to(session, answer)
        if answer is not None:
            warnings = [self._with_flags(warning) for warning in answer.warnings]
            if isinstance(answer.data, dict) and "warnings" in answer.data:
                answer.data["warnings"] = [self._with_flags(each) for each in answer.data["warnings"]]
            session.answer(answer._replace(warnings=warnings))
        session.as_json = before

    def _with_flags(self, message: Refusal | str) -> str:
        """Return a message with the flags for the inputs that it names, such as --in for a region."""
        if not isinstance(message, Refusal | Advice) or not message.field:
            return str(message)
        own = {param.name: param.opts[0] for param in self.params if isinstance(param, click.Option)}
        arguments = {param.name for param in self.params if isinstance(param, click.Argument)}
        flags = [
            f"{own.get(name, f'--{name}')} {value}".strip()
            for name, value in named_fields(message)
            if name not in arguments
        ]
        if not flags:
            return str(message)
        sentence, colon, listing = str(message).partition(":\n")
        return f"{sentence.removesuffix('.')} ({' or '.join(flags)}){colon or '.'}{listing}"

    def get_short_help_str(self, limit: int = 45) -> str:
        """Return the whole first sentence, which the list of commands wraps."""
        return super().get_short_help_str(limit=200)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\nExample:\n  gamewarden {self.example}\n")


def dispatch(root: click.Command, session: Session, args: Sequence[str]) -> int:
    """Run one command line. Errors of the disk or the journal become refusals."""
    try:
        return root.main(list(args), "gamewarden", standalone_mode=False, obj=session) or 0
    except msgspec.DecodeError:
        raise Refusal("An old journal entry is damaged. Run “gamewarden check” to find its file.") from None
    except LookupError:
        session.name_any_damage()
        raise
    except OSError as error:
        raise Refusal(
            f"{error.filename or 'The output'}: {error.strerror}. Fix that, then try again."
        ) from None


def command(example: str, *parameters: Decorator) -> Callable[[Callable[..., Answer | None]], Command]:
    """Declare a command, named by the first word of its example.

    Its function gets the session, then each parameter by name. One that is annotated with a request, such as
    `request: RegionRequest`, gets that, filled from the parameters that are named like its fields.
    """

    def declare(function: Callable[..., Answer | None]) -> Command:
        for parameter in reversed((*parameters, flag("--json", "Print one line of JSON."))):
            function = parameter(function)
        made = click.command(example.split()[0], cls=Command)(function)
        made.example = example
        return made

    return declare


class CommandGroup(click.Group):
    """The commands for one kind of thing. `path` is how it is typed, such as "party change"."""

    def __init__(
        self, path: str, help: str, reply_to: Callable[[Session, Done[Any]], Reply] = _plain_reply
    ) -> None:
        super().__init__(path.split()[-1], help=help)
        self.path, self.reply_to = path, reply_to

    def subcommand(self, example: str, *parameters: Decorator) -> Callable[[Callable[..., Answer]], Command]:
        """Declare a command of this group, as `command` does."""

        def declare(function: Callable[..., Answer]) -> Command:
            made = command(example, *parameters)(function)
            made.name, made.reply_to = example.removeprefix(self.path).split()[0], self.reply_to
            self.add_command(made)
            return made

        return declare
