"""Forms for dice."""

import re
from dataclasses import replace
from random import Random

from rules.base.refusal import Refusal
from rules.chase.dice import Pool, TypedRoll
from rules.chase.odds import typo_warnings
from rules.dice.model import Dice
from rules.play.loose_rolls import make_roll, parse_roll, record_roll
from rules.records.chase import Roll
from tui.features.dice.wording import chance_text, odds_lines, roll_lines
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, Span, title

_REQUEST = re.compile(
    r"(?:(?P<verb>roll|odds) *)?(?P<dice>(?=[-(0-9 x*]*(?:[0-9] ?k ?[0-9]|d ?[0-9%]|df\b)).+?)"
    r"(?: +(?:--)?(?:tn|vs) *(?P<named>-?[0-9]{1,9})|(?<=[0-9%f)]) +(?P<tn>[0-9]{1,9}))?",
    re.IGNORECASE,
)
_CONFIRM_MARK = "!"
DICE = Field(
    "dice",
    "Dice",
    blank="roll for me",
    hint="Each die's final value, as in 3 7 14, or just the total that the player calls.",
    takes_digits=True,
)


def typed_roll(values: Values) -> TypedRoll:
    """Return the real dice or total typed in a form's `DICE` field."""
    return TypedRoll.parse(values["dice"].rstrip().removesuffix(_CONFIRM_MARK))


def refuse_unlikely_roll(values: Values, roll: Roll) -> None:
    """Refuse a typed roll that is very unlikely, unless the GM confirmed it with a final `!`."""
    if (warnings := typo_warnings(roll)) and not values["dice"].rstrip().endswith(_CONFIRM_MARK):
        raise Refusal(f"{warnings[0]} Fix it, or if it is right, add {_CONFIRM_MARK} after it.")


def _real_dice(dice: Pool | Dice, text: str) -> TypedRoll:
    """Parse real dice. With one ordinary die, a single number is its face: 14 on 1d20+5 is 19."""
    if isinstance(dice, Dice) and sum(term.number for term in dice.terms) == 1 and "=" not in text:
        return TypedRoll(text.strip() or None)
    return TypedRoll.parse(text)


def _roll(ui: UiState, dice: Pool | Dice, typed: TypedRoll, tn: int | None) -> None:
    roll = ui.do(record_roll, dice, typed).value
    ui.message = roll_lines(roll)
    if typed.given and isinstance(roll, Roll):
        ui.message += [Span(text, "warn") for text in typo_warnings(roll)]
    if tn is not None:
        ui.message.append(title(f"TN {tn}: {'success' if roll.total >= tn else 'failure'}"))


def is_dice_request(text: str) -> bool:
    return _REQUEST.fullmatch(" ".join(text[:400].split())) is not None


def run_dice_request(ui: UiState, text: str) -> bool:
    """Run text such as `roll 2d6`, `1d20+5 15` or `odds 5k3 20`. Return False if it is not about dice."""
    request = _REQUEST.fullmatch(" ".join(text[:400].split()))
    if request is None:
        return False
    tn = request["named"] or request["tn"] or ""
    if (request["verb"] or "").lower() == "odds":
        dice_form(ui, request["dice"], tn)
    else:
        _roll(ui, parse_roll(request["dice"]), TypedRoll(), int(tn) if tn else None)
    return True


def dice_form(ui: UiState, formula: str = "", tn: str = "") -> None:
    """Open the form that rolls any dice and shows their odds."""

    def wanted(v: Values) -> Pool | Dice:
        return parse_roll(v["pool"], v.checked("emphasis"), v.checked("unskilled"))

    def preview(v: Values) -> list[Line]:
        if not v.maybe("pool"):
            return ["Type dice to see their odds."]
        dice, target = wanted(v), v.number("tn")
        lines: list[Line] = []
        if (typed := _real_dice(dice, v["dice"])).given:
            lines += roll_lines(make_roll(dice, Random(), typed))
        try:
            if target is not None:
                lines.append(title(chance_text(dice, target)))
            return [*lines, *odds_lines(dice)]
        except Refusal as refusal:  # dice whose odds cannot be counted can still be rolled
            return [*lines, Span(str(refusal), "warn")]

    fields = [
        Field("pool", "Roll", formula, hint="As in 5k3, 1d20+5, 4d6 keep 3, d66 or d%. Enter rolls it."),
        Field("tn", "TN", tn, blank="none", extra=True),
        checkbox("emphasis", "Emphasis", "A pool rerolls 1s, once."),
        checkbox("unskilled", "Unskilled", "A pool's 10s do not explode."),
        replace(DICE, extra=True, hint="Each real die, as in 3 7 14, or the total called, as in =24."),
    ]
    ui.ask(
        Form(
            "Dice and odds",
            fields,
            lambda v: _roll(ui, wanted(v), _real_dice(wanted(v), v["dice"]), v.number("tn")),
            "Roll",
            preview=preview,
            slow=True,
        )
    )
