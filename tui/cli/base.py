"""What all commands share: a campaign, an example, and a reply for people or for scripts."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec

from rules.base.refusal import Advice, Refusal, named_fields
from rules.base.text import printable
from rules.state.campaign import World
from saves.locations import chosen_campaign, path_from, remember_campaign
from saves.store.ledger import Done, Ledger
from tui.cli.streams import discard_output, print_error
from tui.text.lines import Line, plain
from tui.text.rolled_counts import rolled_count

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

Json = dict[str, Any]  # scripts rely on the keys that the manual shows
Texts = tuple[str, ...] | None  # the value of an option declared with `many`


class Reply(NamedTuple):
    data: Any
    lines: Iterable[Line]  # left unread under --json
    warnings: Iterable[str] = ()
    raw: str | None = None  # a file's text, printed as it is
    saved: bool = False  # the command has changed something on disk


def reply(done: Done[Any], more: Iterable[Line] = (), **data: Any) -> Reply:
    """Return the reply to an action, with more lines for people and more keys for scripts."""
    text = done.text or "Nothing changed."
    return Reply(
        {**data, "text": text, "warnings": done.warnings}, [text, *more], done.warnings, saved=bool(done.text)
    )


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


def count_or_dice(text: str | int) -> int:
    """Parse a number of creatures, rolling it if it is given as dice."""
    try:
        return int(rolled_count(str(text)))
    except ValueError:
        raise click.BadParameter(f"“{text}” is neither a whole number nor dice such as 1d6.") from None


class Command(click.Command):
    example = ""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space keeps a negative number or "- a list item" from being taken for an option.
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[0-9 ]", arg) else arg for arg in args])

    def invoke(self, ctx: click.Context) -> None:
        session: Session = ctx.obj
        assert self.callback
        before = session.as_json  # a script's --json holds for all its lines, and a line's for that line
        session.as_json = ctx.params.pop("json") or before
        try:
            answer = self.callback(session, **ctx.params)
        except Refusal as refusal:
            if refusal.field:
                refusal.args, refusal.field = (self._with_flags(refusal),), ""
            raise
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
        flags = (f"{own.get(name, f'--{name}')} {value}".strip() for name, value in named_fields(message))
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


def command(
    example: str, *parameters: Decorator, under: click.Group | None = None
) -> Callable[[Callable[..., Reply | None]], Command]:
    """Declare a command, named by its example. Its function gets the session, then each parameter."""

    def declare(function: Callable[..., Reply | None]) -> Command:
        for parameter in reversed((*parameters, flag("--json", "Print one line of JSON."))):
            function = parameter(function)
        words = example.split()
        # A group may be inside another, as in "party change list".
        name = words[words.index(under.name) + 1] if under and under.name else words[0]
        made = click.command(name, cls=Command)(function)
        made.example = example
        if under:
            under.add_command(made)
        return made

    return declare


def arg(name: str, **more: Any) -> Decorator:
    return click.argument(name, **more)


def number(name: str) -> Decorator:
    return click.argument(name, type=int, metavar="ID")


def opt(names: str, metavar: str, help: str, **more: Any) -> Decorator:
    """Declare an option. A metavar of N makes it a whole number."""
    kind = {"N": int, "COUNT": count_or_dice}.get(metavar, str)
    return click.option(*names.split(), metavar=metavar, help=help, type=kind, **more)


def flag(names: str, help: str) -> Decorator:
    return click.option(*names.split(), is_flag=True, help=help)


def switch(name: str, help: str) -> Decorator:
    """Declare --name and --no-name. With neither, the value is None."""
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


def many(names: str, metavar: str, help: str) -> Decorator:
    """Declare a repeatable option. It is None if never given; one empty string stands for an empty list."""
    return opt(
        names, metavar, f"{help} Repeatable.", multiple=True, callback=lambda ctx, param, value: value or None
    )


AS_OF = opt("--on", "DAY", "Show it as it stood at the end of that day.")
EARLIER_DAY = opt("--on", "DAY", "Record it on an earlier day.")
RENAME = opt("--name", "NAME", "A new name.")
NOTES = opt("--notes", "TEXT", "Private text that players never see.")
SETTLE = opt("--settle", "strike|keep", "Whether to strike out or keep later events that this contradicts.")


def fields_of(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}
