"""What the two Foundry modules, Simple Calendar and Seasons & Stars, have in common."""

from rules.base.refusal import Refusal
from rules.calendar.leaps import parse_rule
from rules.calendar.model import LeapRule, LeapTerm, Phase, Quarter
from saves.calendars.builder import NamedStruct

_QUARTERS: dict[str, Quarter] = {
    "new": "new",
    "first-quarter": "first quarter",
    "full": "full",
    "last-quarter": "last quarter",
}


class FoundryPhase(NamedStruct):
    length: float = 1
    icon: str = ""


def phases(listed: list[FoundryPhase]) -> tuple[Phase, ...]:
    """Convert a moon's phases."""
    return tuple(Phase(phase.name, phase.length, _QUARTERS.get(phase.icon)) for phase in listed)


def leap_rule(kind: str, every: int, offset: int) -> LeapRule | None:
    """Convert a leap rule. Return None if there are no leap years."""
    if kind == "gregorian":
        return parse_rule("400,!100,4", offset)
    if kind == "custom" and every > 0:
        return (LeapTerm(every, offset % every),) if every > 1 else ()
    if kind not in ("none", "custom"):
        raise Refusal(f"Its leap rule “{kind[:40]}” is not known. Choose none, gregorian or custom.")
    return None
