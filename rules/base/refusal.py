"""The exception that every refused request raises."""


class Refusal(Exception):
    """A request that changed nothing. Its text gives the cause and the remedy.

    `field` names the input at fault, or several with spaces between. A form moves to the field with that key,
    and the command line adds the flag of that name.
    """

    def __init__(self, *args: object, field: str = "") -> None:
        super().__init__(*args)
        self.field = field


def check_range(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} cannot be {value}. Give a number from {low:,} to {high:,}.")
    return value


def parse_int(text: str, what: str) -> int:
    """Return the whole number in the text. `what` names it in the refusal."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"{what} must be a whole number, such as 3, not “{text[:40]}”.") from None
