"""Long work, done in another thread while the screen shows how far it has come."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.base.refusal import Refusal
from tui.kit.dialogs import Dialog, Hints, Owner
from tui.text.lines import Line, bar

T = TypeVar("T")
ProgressCallback = Callable[[int, int], None]


class Progress(Dialog):
    def __init__(self, ui: Owner, title: str, stoppable: bool = False) -> None:
        """Esc stops `stoppable` work at its next tick, so that work must not tick once it has written."""
        super().__init__(ui, title)
        self._stoppable, self._stopping = stoppable, False
        self._done = self._total = 0

    def _tick(self, done: int, total: int) -> None:
        if self._stopping:
            raise Refusal("Stopped. Nothing was changed.")
        if total != self._total or abs(done - self._done) * 100 >= total:
            self._done, self._total = done, total
            self.ui.host.repaint_soon()

    def run(
        self,
        work: Callable[[ProgressCallback], T],
        then: Callable[[T], object],
        refused: Callable[[str], object],
    ) -> None:
        """Run `work` in another thread, then call `then` with its result or `refused` with the reason."""

        def guarded() -> T | Exception:
            try:
                return work(self._tick)
            except Exception as error:
                return error

        def finish(result: T | Exception) -> None:
            self.ui.busy = False
            self.ui.close(self)
            self.ui.changed()
            if isinstance(result, Refusal):
                refused(str(result))
            elif isinstance(result, Exception):
                refused(self.ui.note_error(result))
            else:
                then(result)

        self.ui.busy = True
        self.ui.open(self)
        self.ui.host.background(guarded, finish)

    def size(self, width: int, height: int) -> tuple[int, int]:
        return 56, 1

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._total:
            return ["One moment…"]
        return [[*bar(self._done / self._total, 30), f"  {self._done:,} of {self._total:,}"]]

    def hints(self) -> Hints:
        return [("esc", "stop")] if self._stoppable else []

    def press(self, key: str) -> None:
        if key == "escape" and self._stoppable:
            self._stopping = True
