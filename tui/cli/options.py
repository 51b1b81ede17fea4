"""Declaring a command's arguments and options, and the options that many commands have."""

from collections.abc import Callable
from typing import Any

import click

from tui.text.rolled_counts import rolled_count

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Texts = tuple[str, ...] | None  # the value of an option declared with `many`

arg = click.argument


def count_or_dice(text: str | int) -> int:
    """Parse a number of creatures, rolling it if it is given as dice."""
    try:
        return int(rolled_count(str(text)))
    except ValueError:
        raise click.BadParameter(f"“{text}” is neither a whole number nor dice such as 1d6.") from None


def number(name: str, required: bool = True) -> Decorator:
    """Declare the argument for a record's id."""
    return click.argument(name, type=int, required=required, metavar="ID" if required else "[ID]")


def opt(names: str, metavar: str, help: str, **more: Any) -> Decorator:
    """Declare an option. A metavar of N makes it a whole number, and COUNT a number or dice."""
    kind = {"N": int, "COUNT": count_or_dice}.get(metavar, str)
    return click.option(*names.split(), metavar=metavar, help=help, type=kind, **more)


def flag(names: str, help: str) -> Decorator:
    return click.option(*names.split(), is_flag=True, help=help)


def switch(names: str, help: str) -> Decorator:
    """Declare --name and --no-name, with any other name for the value. With neither, the value is None."""
    name, *rest = names.split()
    return click.option(f"--{name}/--no-{name}", *rest, default=None, help=help)


def many(names: str, metavar: str, help: str, joiner: str = "", **more: Any) -> Decorator:
    """Declare a repeatable option. It is None if never given; one empty string stands for an empty list.

    With a `joiner`, its values arrive as one text.
    """

    def value(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> Texts | str:
        if not given:
            return None
        return joiner.join(given) if joiner else given

    return opt(names, metavar, f"{help} Repeatable.", multiple=True, callback=value, **more)


AS_OF = opt("--on", "DAY", "Show it as it stood at the end of that day.")
EARLIER_DAY = opt("--on", "DAY", "Record it on an earlier day.")
OTHER_DAY = opt("--on", "DAY", "Another day.")
EDIT_DAY = opt("--on", "DAY", "The day from which the change applies. 0 means from the start.")
RENAME = opt("--name", "NAME", "A new name.")
NOTES = opt("--notes", "TEXT", "Private text that players never see.")
SETTLE = opt("--settle", "strike|keep", "Whether to strike out or keep later events that this contradicts.")
