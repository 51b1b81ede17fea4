"""Making a change that may contradict later play. The GM is warned, and then asked about each doubt."""

from collections.abc import Callable
from typing import TypeVar

from rules.state.turn import D, Turn
from rules.world.lifecycle import Lifecycle, strike_out
from saves.store.ledger import Done
from tui.kit.dialogs import offer
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted

T = TypeVar("T")
_SHOWN = 5


def do_or_warn(
    ui: UiState, action: Callable[[Turn], T], then: Callable[[Done[T]], object] = lambda done: None
) -> None:
    """Save an action, first asking if it would put other play in doubt. It runs twice, so it cannot roll."""

    def go_ahead() -> None:
        done = ui.do(action)
        then(done)
        if not ui.dialogs:
            ui.actions.run(ui, "doubts")

    ui.require_today()
    doubts = ui.ledger.preview(action).doubts
    if not doubts:
        then(ui.do(action))
        return
    intro: list[Line] = [Span(f"{ui.world.render(doubt.text)}.", "warn") for doubt in doubts[:_SHOWN]]
    if len(doubts) > _SHOWN:
        intro.append(muted(f"and {len(doubts) - _SHOWN:,} more"))
    offer(
        ui,
        "That puts other play in doubt",
        intro,
        ("Go ahead", "nothing else changes until you keep or revise each", go_ahead),
        ("Leave it", "change nothing", lambda: ui.say("Nothing changed.")),
    )


def toggle_struck(lifecycle: Lifecycle[D], warn: bool = False) -> Callable[[UiState, D], None]:
    """Return a callback that strikes out a record, or restores one that is struck out.

    With `warn`, it first asks if that would put other play in doubt.
    """

    def toggle(ui: UiState, record: D) -> None:
        if warn:
            do_or_warn(ui, lambda turn: strike_out(turn, lifecycle, record.id, not record.retired))
        else:
            ui.do(strike_out, lifecycle, record.id, not record.retired)

    return toggle
