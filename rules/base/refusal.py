"""The one way that Gamewarden says no."""


class Refusal(Exception):
    """A request that changed nothing. Its text gives the cause and the remedy."""


def check_range(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} cannot be {value}. Give a number from {low:,} to {high:,}.")
    return value


def parse_int(text: str, what: str) -> int:
    """A whole number as a GM types it."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"{what} must be a whole number, such as 3, not “{text[:40]}”.") from None
