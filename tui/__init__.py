"""Everything a person sees: the command line, and the terminal UI that it opens."""

from tui.cli.root import main, run

__all__ = ["main", "run"]
