"""Fields that many forms share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from rules.corrections import Contradiction
from rules.names import plural
from rules.record import Named, noun
from rules.refusal import Refusal
from rules.search.records import Hunt
from rules.world.records import Creature, Party, Raid, Region
from saves.cells import joined
from tui.desk import Desk
from tui.dialogs.base import offer
from tui.dialogs.fields import Field
from tui.wording.lines import Line

WHEN = "A day such as 212, a date such as harvest 3, yesterday, or 2w ago."
MANY = "Type a few letters and press Enter for each. Enter again moves on."


def in_hand(desk: Desk, kind: type[Named]) -> str:
    """The name of the thing of this kind that the cursor is on, or that its hunt or raid concerns."""
    subject = desk.subject
    if isinstance(subject, Hunt | Raid) and (number := getattr(subject, noun(kind), None)):
        subject = desk.campaign.the(kind, number)
    return subject.name if isinstance(subject, kind) and not subject.retired else ""


def _remark(desk: Desk, kind: type[Named]) -> Callable[[str], str]:
    def remark(name: str) -> str:
        match desk.campaign.find(kind, name):
            case Creature() as creature:
                return creature.rarity if desk.campaign.total(creature) else "none"
            case Party() as party:
                out = any(hunt.party == party.id and hunt.afoot for hunt in desk.campaign.all(Hunt))
                return "out" if out else plural(party.size, "person", "people")
            case Region() as region:
                return region.terrain
        return ""

    return remark


def pick(desk: Desk, kind: type[Named], value: str | None = None, **more: Any) -> Field:
    """By default it holds what the cursor is on."""
    what = noun(kind)
    if not desk.names(kind) and not more.get("blank") and more.get("kind", "pick") == "pick":
        raise Refusal(
            f"There is no {what} yet. Add one first: "
            f"press {desk.commands.key('palette')} and type “add {what}”."
        )
    usual = {"key": what, "label": what.capitalize(), "kind": "pick", "choices": lambda _: desk.names(kind)}
    return Field(
        value=in_hand(desk, kind) if value is None else value, remark=_remark(desk, kind), **{**usual, **more}
    )


def several(
    desk: Desk, kind: type[Named], key: str, label: str, names: Iterable[str] = (), **more: Any
) -> Field:
    more.setdefault("hint", MANY)
    return replace(
        pick(desk, kind, joined(names), blank=more.pop("blank", "none")),
        key=key,
        label=label,
        kind="many",
        **more,
    )


def day_field(desk: Desk, day: int | None = None, **more: Any) -> Field:
    """Empty for today."""
    typed = "" if day is None or day == desk.campaign.day else desk.campaign.almanac.short(day)
    return Field(**{"key": "on", "label": "On", "value": typed, "blank": "today", "hint": WHEN, **more})


def settling(desk: Desk, correct: Callable[[str | None], object]) -> None:
    """Makes a correction, first asking what becomes of any later events that it contradicts."""
    try:
        correct(None)
    except Contradiction as contradiction:
        intro: list[Line] = [
            "That contradicts what followed:",
            *(f"  {event}" for event in contradiction.events),
        ]
        offer(
            desk,
            "Settle what followed",
            intro,
            (
                "Strike it out",
                "play follows the corrected roll, and any kill is undone",
                lambda: correct("strike"),
            ),
            ("Keep it as played", "only the roll on record changes", lambda: correct("keep")),
        )
