"""The UI's actions for doubts."""

from rules.corrections import doubts
from rules.corrections.doubts import DoubtFilter
from rules.records.doubts import Cause, Doubt
from rules.records.kinds import KINDS
from rules.records.search import Hunt
from rules.world.conflicts import open_doubts
from tui.features.doubts.wording import doubt_lines
from tui.kit.dialogs import Option, offer
from tui.shell.actions import Action
from tui.shell.correcting import ask_if_contradicted
from tui.shell.feature import Feature, Kind
from tui.shell.state import UiState


def ask_about_doubts(ui: UiState, doubt: Doubt | None = None) -> None:
    """Ask whether to keep or revise each open doubt in turn, starting with `doubt`."""
    waiting = open_doubts(ui.world)
    if not waiting:
        return
    first = doubt or waiting[0]

    def keep(which: DoubtFilter) -> None:
        ui.do(doubts.keep, which)
        ask_about_doubts(ui)

    def revise(settle: str | None) -> None:
        ui.do(doubts.revise, DoubtFilter(first.id), settle)
        ask_about_doubts(ui)

    how = (
        "only as many as there were"
        if first.cause in (Cause.SHORT, Cause.UNHELD)
        else "the same dice, judged again"
    )
    options: list[Option] = [
        ("Keep it", "it stands as it was played", lambda: keep(DoubtFilter(first.id))),
        ("Revise it", how, lambda: ask_if_contradicted(ui, revise)),
    ]
    if len(waiting) > 1:
        options.append(
            (f"Keep all {len(waiting)}", "everything in doubt stands", lambda: keep(DoubtFilter()))
        )
    what = f"A {KINDS[first.kind].noun}"
    if first.cause in (Cause.SHORT, Cause.UNHELD):
        what = "A take"
    elif first.number_of(Hunt) and first.cause is not Cause.DAYS:
        what = "A Save"
    offer(
        ui,
        f"{what} in doubt ({len(waiting)} to go)",
        doubt_lines(ui.world, first, ui.past),
        *options,
        about=[first],
    )


def _review(ui: UiState) -> None:
    if not open_doubts(ui.world):
        ui.say("Nothing is in doubt.")
    ask_about_doubts(ui)


FEATURE = Feature(
    actions=[Action("doubts", "Doubts: keep or revise each", _review)],
    kinds=[
        Kind(
            Doubt,
            doubt_lines,
            ask_about_doubts,
            lambda ui, doubt: ui.do(doubts.keep, DoubtFilter(doubt.id)),
            history=True,
            open=ask_about_doubts,
            waiting=open_doubts,
            open_text="Keep or revise it",
            retire_text="Keep it as played",
        )
    ],
)
