"""Everything a person sees: the command line, and the terminal UI that it opens."""

from tui.main import main, run

__all__ = ["main", "run"]
