"""Adding and editing hunters."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import named
from rules.base.refusal import Refusal, whole, within
from rules.base.text import choose
from rules.chase.weapons import WEAPONS, arrow_named, weapon_named
from rules.records.chase import SKILLS, TRAITS, Hunter
from rules.records.world import Party
from rules.state.turn import Turn
from rules.world.naming import new_name, or_kept, revise

UNTRAINED = dict.fromkeys(TRAITS, 2) | dict.fromkeys(SKILLS, 0)


class HunterRequest(NamedTuple):
    name: str | None = None
    ranks: Sequence[str] | None = None  # such as hunting=3
    emphases: Sequence[str] | None = None
    weapon: str | None = None
    arrow: str | None = None
    party: str | None = None
    wounds: int | None = None
    glory: str | None = None
    void_left: int | None = None


def _ranks(old: dict[str, int], settings: Iterable[str]) -> dict[str, int]:
    ranks = dict(old)
    for setting in settings:
        match = re.fullmatch(r"([^=:]+)[=:](.*)", setting)
        if not match:
            raise Refusal(f"“{setting[:40]}” does not set a rank. Give one such as hunting=3.")
        key = choose("trait or skill", match[1], {name: name for name in UNTRAINED})
        ranks[key] = within(whole(match[2], key.capitalize()), int(key in TRAITS), 10, key.capitalize())
    return ranks


def _emphases(texts: Iterable[str]) -> tuple[str, ...]:
    options = {name: name for name in (*SKILLS, *WEAPONS)}
    return tuple(dict.fromkeys(choose("emphasis", text, options) for text in texts if text.strip()))


def _party(turn: Turn, name: str) -> int:
    return turn.campaign.named(Party, name, retired=True).id if name.strip() else 0


def glory_text(points: int) -> str:
    return f"{points // 10}.{points % 10}"


def read_glory(text: str) -> int:
    """Whole points, or a rank such as 1.1, read as digits so that nothing is rounded."""
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9])?", text.strip()):
        raise Refusal(
            f"“{text[:40]}” is not glory. Give points, as in 3, or a rank with one decimal, as in 1.2."
        )
    return int(re.sub(r"\D", "", text))


def _filled(turn: Turn, old: Hunter, request: HunterRequest) -> Hunter:
    new = replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        ranks=_ranks(old.ranks, request.ranks or ()),
        emphases=_emphases(or_kept(request.emphases, old.emphases)),
        weapon=weapon_named(or_kept(request.weapon, old.weapon)).name,
        arrow=arrow_named(or_kept(request.arrow, old.arrow)),
        party=old.party if request.party is None else _party(turn, request.party),
        wounds=within(or_kept(request.wounds, old.wounds), 0, limits.WOUNDS, "The wound penalty"),
        glory=old.glory if request.glory is None else read_glory(request.glory),
    )
    if request.void_left is None or request.void_left == old.void_left(turn.today):
        return new
    ring = new.ranks["void"]
    left = within(request.void_left, 0, ring, "The Void points left")
    return replace(new, void_day=turn.today, void_spent=ring - left)


def add_hunter(turn: Turn, request: HunterRequest) -> Hunter:
    hunter = _filled(turn, Hunter(id=turn.campaign.next_id(Hunter), name="", ranks=UNTRAINED), request)
    turn.say("world", f"Hunter {named(hunter)} added")
    return turn.put(hunter)


def edit_hunter(turn: Turn, hunter: str, request: HunterRequest) -> Hunter:
    old = turn.campaign.named(Hunter, hunter)
    return revise(turn, old, _filled(turn, old, request))
