"""The root of all commands: finding a subcommand, and turning its end into an exit code."""

import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from rules.base.refusal import Refusal
from rules.base.text import printable
from tui.cli import streams
from tui.cli.base import Reply, Session, dispatch
from tui.registry import EVERYDAY_COMMANDS, FEATURES, MORE_COMMANDS, TWO_WORD_COMMANDS

_HOMES = {command: feature for feature, commands in FEATURES.items() for command in commands.split()}


class _Root(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the everyday commands with a summary each, and the rest by name under a few headings."""
        with formatter.section("Everyday commands"):
            formatter.write_dl(list(EVERYDAY_COMMANDS.items()))
        with formatter.section("More commands"):
            formatter.write_dl(list(MORE_COMMANDS.items()))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = " ".join(args[:2]).lower()
        if name not in TWO_WORD_COMMANDS:
            return super().resolve_command(ctx, args)
        module, command = TWO_WORD_COMMANDS[name]
        return name, getattr(import_module(module), command), args[2:]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return None
        # Only the module of the command that is run is imported.
        found = vars(import_module(f"tui.features.{_HOMES[cmd_name]}.commands")).values()
        roots = [each for each in found if isinstance(each, click.Command) and each.name == cmd_name]
        return next(each for each in roots if getattr(each, "example", cmd_name).split()[0] == cmd_name)


@click.group(
    "gamewarden",
    cls=_Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "-c",
    "--campaign",
    type=click.Path(readable=False),
    help="Else $GAMEWARDEN_CAMPAIGN, else the default.",
)
@click.option("--ascii", is_flag=True, help="Draw the UI with ASCII characters only.")
@click.version_option(package_name="gamewarden")
@click.pass_context
def root(ctx: click.Context, campaign: str | None, ascii: bool) -> None:
    """A campaign tracker that keeps a living world and runs its hunts.

    With no command, it opens the terminal UI. Every command takes --json, and has an example in its --help.
    """
    session: Session = ctx.obj
    session.given = session.given if campaign is None else campaign
    if ctx.invoked_subcommand is None:
        if session.scripted or not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal(
                "The UI needs a terminal. Over SSH, use ssh -t. For the commands, see gamewarden --help."
            )
        gc.disable()  # until the first frame: start-up allocates long-lived objects, so collection is wasted
        from tui.app import open_ui

        ctx.exit(open_ui(session.given, ascii))


def exit_code(args: Sequence[str]) -> int:
    """Run a command line, print any refusal, and return the exit code."""
    session = Session()
    try:
        return dispatch(root, session, args)
    except Refusal as refusal:
        streams.print_error(printable(str(refusal)))
        return 1
    except click.ClickException as error:
        error.show(said := io.StringIO())
        streams.print_error(printable(said.getvalue()).removesuffix("\n"))
        return error.exit_code
    except click.Abort:
        with suppress(Refusal):
            streams.print_error(printable(session.interruption()))
        return 130


def answer(args: Sequence[str], campaign: str | os.PathLike[str] | None) -> Any:
    """Run a command line, and return what its --json would print."""
    replies: list[Reply] = []
    session = Session(
        None if campaign is None else os.fspath(campaign), lambda answer, _: replies.append(answer)
    )
    session.scripted = session.as_json = True
    try:
        dispatch(root, session, args)
    except click.ClickException as error:
        raise Refusal(error.format_message()) from None
    return json.loads(json.dumps(replies[-1].data)) if replies else None
