"""Counts as the GM types them, in a form or a command."""


def rolled_count(text: str) -> str:
    """Return the text with dice such as 1d6 replaced by their total. A leading + or - is kept."""
    if "d" not in text.lower():
        return text
    from random import Random  # late, as most counts are plain numbers

    from rules.dice.formula import try_parse_dice
    from rules.dice.rolls import roll_dice

    text = text.strip()
    sign = text[0] if text.startswith(("+", "-")) else ""
    dice = try_parse_dice(text.removeprefix(sign))
    return f"{sign}{max(roll_dice(dice, Random()).total, 0)}" if dice else text
