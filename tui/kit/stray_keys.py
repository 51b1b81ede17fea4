"""Ignore the rest of a burst of typing once its form has closed, as it would run as commands."""

from collections import deque
from statistics import median

_PAUSE = 0.4  # seconds without a key that end a burst
_RHYTHM = 2.5  # a key is part of the typing if it follows within this many of the typist's usual gaps


class BurstGuard:
    """All times are those at which the keys arrived from the terminal."""

    def __init__(self) -> None:
        self.ignored = ""  # the characters that were ignored from the current burst
        self._gaps: deque[float] = deque(maxlen=7)
        self._last_key = float("-inf")
        self._typed = False  # this burst has typed into a form
        self._just_typed = False  # and its last key did
        self._ignore_until = float("-inf")

    def ignores(self, key: str, arrived: float) -> bool:
        """Return whether a key belongs to a burst that has lost its form. Ctrl keys are always deliberate."""
        if arrived > self._ignore_until or (key.startswith("ctrl+") and key != "ctrl+j"):
            self.ignored, self._ignore_until = "", float("-inf")
            return False
        self._ignore_until = max(self._ignore_until, arrived + _PAUSE)
        self.ignored += key if len(key) == 1 else " "
        return True

    def _follow(self, arrived: float) -> None:
        if arrived - self._last_key > _PAUSE:
            self._gaps.clear()
            self._typed = self._just_typed = False
        else:
            self._gaps.append(arrived - self._last_key)
        self._last_key = arrived

    def handled(self, key: str, arrived: float, in_form: bool) -> None:
        """Note a key that closed no form."""
        self._follow(arrived)
        self._just_typed = in_form and len(key) == 1
        self._typed = self._typed or self._just_typed

    def closed_form(self, arrived: float, now: float, cancelled_typing: bool) -> None:
        """Note a key that closed the last form. Keys that are already waiting were meant for that form."""
        self._follow(arrived)
        if self._typed or cancelled_typing:
            self._ignore_until = now
        if self._just_typed and len(self._gaps) > 3:  # it closed in mid-sentence
            self._ignore_until = max(now, arrived + min(_RHYTHM * median(self._gaps), _PAUSE))
        self._typed = self._just_typed = False
