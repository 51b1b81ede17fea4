"""What the UI has for doubts."""

from rules.play import doubts
from rules.play.doubts import Doubted
from rules.records.search import Doubt
from rules.world.doubts import open_doubts
from tui.features.doubts.wording import doubt_lines
from tui.kit.dialogs import Option, offer
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind
from tui.shell.pickers import settling
from tui.shell.state import UiState


def rule_on(ui: UiState, doubt: Doubt | None = None) -> None:
    """Shows one doubt, and then each of the others."""
    waiting = open_doubts(ui.campaign)
    if not waiting:
        return
    first = doubt or waiting[0]

    def keep(which: Doubted) -> None:
        ui.do(doubts.keep, which)
        rule_on(ui)

    def revise(settle: str | None) -> None:
        ui.do(doubts.revise, Doubted.of(first), settle)
        rule_on(ui)

    how = (
        "only as many as there were" if first.cause in ("short", "unheld") else "the same dice, judged again"
    )
    options: list[Option] = [
        ("Keep it", "it stands as it was played", lambda: keep(Doubted.of(first))),
        ("Revise it", how, lambda: settling(ui, revise)),
    ]
    if len(waiting) > 1:
        options.append((f"Keep all {len(waiting)}", "everything in doubt stands", lambda: keep(Doubted())))
    what = "A chase" if first.chase else "A take"
    if first.hunt and first.cause != "short":
        what = "A Save"
    offer(
        ui,
        f"{what} in doubt ({len(waiting)} to go)",
        doubt_lines(ui.campaign, first, ui.past),
        *options,
        about=[first],
    )


def _review(ui: UiState) -> None:
    if not open_doubts(ui.campaign):
        ui.say("Nothing is in doubt.")
    rule_on(ui)


FEATURE = Feature(
    actions=[Action(HelpSection.JOURNAL, 35, "doubts", "", "", "Doubts: keep or revise each", _review)],
    kinds=[
        Kind(
            Doubt,
            doubt_lines,
            rule_on,
            lambda ui, doubt: ui.do(doubts.keep, Doubted.of(doubt)),
            history=True,
            open=rule_on,
            waiting=open_doubts,
        )
    ],
)
