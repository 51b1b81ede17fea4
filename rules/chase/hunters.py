"""Adding and editing hunters."""

import re
from collections.abc import Iterable

from rules.base import limits
from rules.base.record import named
from rules.base.refusal import Refusal, whole, within
from rules.base.text import choose
from rules.chase.weapons import WEAPONS, arrow_named, weapon_named
from rules.records.chase import SKILLS, TRAITS, Hunter
from rules.records.world import Party
from rules.state.turn import Turn
from rules.world.naming import free_name, revise

UNTRAINED = dict.fromkeys(TRAITS, 2) | dict.fromkeys(SKILLS, 0)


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


def _wounds(wounds: int) -> int:
    return within(wounds, 0, limits.WOUNDS, "The wound penalty")


def glory_text(points: int) -> str:
    return f"{points // 10}.{points % 10}"


def read_glory(text: str) -> int:
    """Whole points, or a rank such as 1.1, read as digits so that nothing is rounded."""
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9])?", text.strip()):
        raise Refusal(
            f"“{text[:40]}” is not glory. Give points, as in 3, or a rank with one decimal, as in 1.2."
        )
    return int(re.sub(r"\D", "", text))


def add_hunter(
    turn: Turn,
    name: str,
    ranks: Iterable[str] = (),
    emphases: Iterable[str] = (),
    weapon: str = "yumi",
    arrow: str = "willow leaf",
    party: str = "",
    wounds: int = 0,
    glory: str = "0",
) -> Hunter:
    hunter = Hunter(
        id=turn.campaign.next_id(Hunter),
        name=free_name(turn.campaign, Hunter, name),
        ranks=_ranks(UNTRAINED, ranks),
        emphases=_emphases(emphases),
        weapon=weapon_named(weapon).name,
        arrow=arrow_named(arrow),
        party=_party(turn, party),
        wounds=_wounds(wounds),
        glory=read_glory(glory),
    )
    turn.say("world", f"Hunter {named(hunter)} added")
    return turn.put(hunter)


def edit_hunter(
    turn: Turn,
    hunter: str,
    name: str | None = None,
    ranks: Iterable[str] = (),
    emphases: Iterable[str] | None = None,
    weapon: str | None = None,
    arrow: str | None = None,
    party: str | None = None,
    wounds: int | None = None,
    glory: str | None = None,
    void_left: int | None = None,
) -> Hunter:
    old = turn.campaign.named(Hunter, hunter)
    new_ranks, void = _ranks(old.ranks, ranks), {}
    if void_left is not None and void_left != old.void_left(turn.today):
        ring = new_ranks["void"]
        void = {
            "void_day": turn.today,
            "void_spent": ring - within(void_left, 0, ring, "The Void points left"),
        }
    return revise(
        turn,
        old,
        name,
        ranks=new_ranks,
        emphases=None if emphases is None else _emphases(emphases),
        weapon=None if weapon is None else weapon_named(weapon).name,
        arrow=None if arrow is None else arrow_named(arrow),
        party=None if party is None else _party(turn, party),
        wounds=None if wounds is None else _wounds(wounds),
        glory=None if glory is None else read_glory(glory),
        **void,
    )
