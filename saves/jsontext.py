"""What the readers of JSON files share."""

from rules.base.refusal import Refusal

MOST_VALUES = 2_000_000


def refuse_too_many_values(text: str) -> None:
    """Refuse JSON with too many values. Parsed, a file of empty lists takes twenty times its size."""
    if text.count("{") + text.count("[") + text.count(",") > MOST_VALUES:
        raise Refusal(f"The JSON has more than {MOST_VALUES:,} values. Export only the part that you need.")
