"""Making a change that may contradict later play. The GM is warned, and then asked about each doubt."""

from collections.abc import Callable
from typing import TypeVar

from rules.corrections.contradictions import Contradiction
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


def ask_if_contradicted(ui: UiState, correct: Callable[[str | None], object]) -> None:
    """Make a correction, first asking what becomes of any later events that it contradicts."""
    try:
        correct(None)
    except Contradiction as contradiction:
        intro: list[Line] = [
            "That contradicts what followed:",
            *(f"  {event}" for event in contradiction.events),
        ]
        offer(
            ui,
            "Settle what followed",
            intro,
            (
                "Strike it out",
                "play follows the corrected roll, and any kill is undone",
                lambda: correct("strike"),
            ),
            ("Keep it as played", "only the roll on record changes", lambda: correct("keep")),
        )


def amend_or_ask(
    ui: UiState, amend: Callable[[Turn, str | None], T], then: Callable[[Done[T]], object] = lambda done: None
) -> None:
    """Amend a hunt or a chase, first asking about what it contradicts and what it puts in doubt."""
    ask_if_contradicted(ui, lambda settle: do_or_warn(ui, lambda turn: amend(turn, settle), then))


def toggle_struck(lifecycle: Lifecycle[D]) -> Callable[[UiState, D], None]:
    """Return a callback that strikes out a record, or restores one that is struck out."""

    def toggle(ui: UiState, record: D) -> None:
        do_or_warn(ui, lambda turn: strike_out(turn, lifecycle, record.id, not record.retired))

    return toggle
