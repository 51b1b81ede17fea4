"""The exception that every refused request raises."""


class Refusal(Exception):
    """A request that changed nothing. Its text gives the cause and the remedy.

    `field` names the input at fault, so that the text need not. A form moves to the field with that key, and
    the command line adds the flag. It may list alternatives, and give values: "settle keep, settle strike".
    A check that serves many inputs gives the `value` that it refused, and a form finds the field that has it.
    """

    def __init__(self, *args: object, field: str = "", value: str = "") -> None:
        super().__init__(*args)
        self.field, self.value = field, value


class Advice(str):
    """A warning that names the input which would remedy it, as a Refusal does."""

    field: str

    def __new__(cls, text: str, field: str = "") -> "Advice":
        advice = super().__new__(cls, text)
        advice.field = field
        return advice


def named_fields(message: Refusal | Advice) -> list[tuple[str, str]]:
    """Return each input that a message names, with the value that it suggests, if any."""
    parts = (each.partition(" ") for each in message.field.split(", ") if each)
    return [(name, value) for name, _, value in parts]


def check_range(value: int, low: int, high: int, what: str) -> int:
    """Return the value if it is from `low` to `high`, and refuse it otherwise. `what` names it."""
    if not low <= value <= high:
        raise Refusal(f"{what} cannot be {value}. Give a number from {low:,} to {high:,}.", value=str(value))
    return value


def parse_int(text: str, what: str) -> int:
    """Return the whole number in the text. `what` names it in the refusal."""
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise Refusal(f"{what} must be a whole number, such as 3, not “{text[:40]}”.", value=text) from None


class Missing(Refusal):
    """The campaign has nothing yet of a kind that an action needs. The UI opens the form that adds one."""

    def __init__(self, message: str, noun: str) -> None:
        super().__init__(message)
        self.noun = noun
