"""The Topics page and its actions."""

from tui.shell.feature import Feature

FEATURE = Feature()
