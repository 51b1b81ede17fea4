"""The game itself: no files, no wall clock, no randomness but what is handed in."""

from rules.base.refusal import Refusal

__all__ = ["Refusal"]
