"""Forms for roll-and-keep dice."""

from dataclasses import replace

from rules.base import limits
from rules.base.refusal import within
from rules.chase import steps
from rules.chase.dice import Pool, TypedRoll, parse_pool
from tui.features.dice.wording import chance_text, roll_lines
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, title

DICE = Field(
    "dice",
    "Dice",
    blank="roll for me",
    hint="Each die's final value, as in 3 7 14, or just the total that the player calls.",
)


def typed_roll(values: Values) -> TypedRoll:
    return TypedRoll.typed(values["dice"])


def roll_dice(ui: UiState, pool: Pool, typed: TypedRoll, tn: int | None = None) -> None:
    roll = ui.do(steps.record_roll, pool, typed).value
    verdict = [title(f"TN {tn}: {'success' if roll.total >= tn else 'failure'}")] if tn is not None else []
    ui.message = [*roll_lines(roll), *verdict]


def dice_form(ui: UiState, pool: str = "", tn: str = "") -> None:
    def dice(v: Values) -> Pool:
        return parse_pool(v["pool"], v.ticked("emphasis"), v.ticked("unskilled"))

    def preview(v: Values) -> list[Line]:
        if not v.maybe("pool"):
            return ["Type a pool to see its odds."]
        wanted = v.number("tn")
        ladder: list[Line] = [chance_text(dice(v), each) for each in range(10, 45, 5)]
        return (
            ladder
            if wanted is None
            else [title(chance_text(dice(v), within(wanted, 0, limits.TN, "The TN"))), "", *ladder]
        )

    fields = [
        Field("pool", "Pool", pool, hint="Rolled k kept, as in 5k3. Enter rolls it."),
        Field("tn", "TN", tn, blank="none", extra=True),
        Field("emphasis", "Emphasis", False, "tick", hint="Reroll 1s, once.", extra=True),
        Field("unskilled", "Unskilled", False, "tick", hint="10s do not explode.", extra=True),
        replace(DICE, extra=True),
    ]
    ui.ask(
        Form(
            "Dice and odds",
            fields,
            lambda v: roll_dice(ui, dice(v), typed_roll(v), v.number("tn")),
            "Roll",
            preview=preview,
            preview_rows=9,
            slow=True,
        )
    )
