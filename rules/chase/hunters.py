"""Adding and editing hunters."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import name_ref, tag
from rules.base.refusal import Refusal, check_range, parse_int
from rules.base.text import choose, plural
from rules.chase.bonuses import normalize_bonus
from rules.chase.weapons import WEAPONS, arrow_named, split_weapon_list, weapon_named
from rules.derived.hunters import HunterState
from rules.records.chase import DAMAGE, SKILLS, TRAITS, Hunter
from rules.records.world import Creature, Party
from rules.state.active_group import playing_group
from rules.state.campaign import Campaign, World
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.groups import move_to_party_day
from rules.world.inheritance import refuse_if_absent
from rules.world.naming import given_or, new_name, save_edit

UNTRAINED = dict.fromkeys(TRAITS, 2) | dict.fromkeys(SKILLS, 0)


class HunterRequest(NamedTuple):
    name: str | None = None
    ranks: Sequence[str] | None = None  # such as hunting=3
    emphases: Sequence[str] | None = None
    weapon: str | None = None  # or a list of them, the usual one first
    arrow: str | None = None
    party: str | None = None
    wounds: int | None = None
    glory: str | None = None
    void_left: int | None = None
    bonuses: Sequence[str] | None = None  # such as hunting=+1k0
    facts: Sequence[str] | None = None  # creatures
    harpy: bool | None = None
    on: str | None = None  # the day on which an edit takes effect


def day_of(campaign: Campaign, hunter: Hunter) -> int:
    """Return a hunter's day: their party's, or else the active group's."""
    if hunter.party and not campaign.require(Party, hunter.party).retired:
        return campaign.party_day(hunter.party)
    return playing_group(campaign).day if campaign is campaign.now else campaign.day


def read_rank(key: str, text: str) -> int:
    """Parse a rank: 1 to 10 for a trait, and 0 to 10 for a skill."""
    return check_range(parse_int(text, key.capitalize()), int(key in TRAITS), 10, key.capitalize())


def _ranks(old: dict[str, int], settings: Iterable[str]) -> dict[str, int]:
    ranks = dict(old)
    for setting in settings:
        match = re.fullmatch(r"([^=:]+)[=:](.*)", setting)
        if not match:
            raise Refusal(f"“{setting[:40]}” does not set a rank. Give one such as hunting=3.", value=setting)
        key = choose("trait or skill", match[1], {name: name for name in UNTRAINED})
        ranks[key] = read_rank(key, match[2])
    return ranks


def read_emphases(texts: Iterable[str]) -> tuple[str, ...]:
    options = {name: name for name in (*SKILLS, *WEAPONS)}
    return tuple(dict.fromkeys(choose("emphasis", text, options) for text in texts if text.strip()))


def read_bonuses(old: dict[str, str], settings: Iterable[str]) -> dict[str, str]:
    """Return the old bonuses with the typed ones set. A bonus of 0, or an empty one, is removed."""
    bonuses = dict(old)
    for setting in filter(str.strip, settings):
        match = re.fullmatch(r"([^=:+0-9]+?)\s*(?:[=:]|(?=[-+−]?[0-9]))(.*)", setting.strip()[:200])
        if not match:
            raise Refusal(
                f"“{setting[:40]}” does not set a bonus. Name a skill or damage, as in hunting=+1k0.",
                value=setting,
            )
        bonus = normalize_bonus(match[2])
        bonuses[choose("skill", match[1], {name: name for name in (*SKILLS, DAMAGE)})] = bonus
    return {key: bonus for key, bonus in bonuses.items() if bonus}


def bonuses_text(hunter: Hunter) -> str:
    return "; ".join(f"{key} {bonus}" for key, bonus in hunter.bonuses.items())


def with_weapons(hunter: Hunter, names: Iterable[str]) -> Hunter:
    """Return a hunter who carries these weapons. The first is the usual one."""
    weapons = tuple(dict.fromkeys(weapon_named(name).name for name in names))
    if weapons == hunter.carried:
        return hunter
    return replace(hunter, weapon=weapons[0] if weapons else "yumi", weapons=weapons)


def _party(turn: Turn, name: str) -> int:
    return turn.campaign.id_of(Party, name) if name.strip() else 0


def glory_text(points: int) -> str:
    """Return points of glory as a rank, such as 1.2."""
    return f"{points // 10}.{points % 10}"


def glory_in_full(points: int) -> str:
    return f"rank {glory_text(points)} ({plural(points, 'point')})"


def read_glory(text: str) -> int:
    """Parse whole points, or a rank such as 1.1, into points."""
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9])?", text.strip()):
        raise Refusal(
            f"“{text[:40]}” is not glory. Give points, as in 3, or a rank with one decimal, as in 1.2.",
            value=text,
        )
    return int(re.sub(r"\D", "", text))


def _apply_request(turn: Turn, old: Hunter, request: HunterRequest) -> Hunter:
    new = replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        ranks=_ranks(old.ranks, request.ranks or ()),
        emphases=read_emphases(given_or(request.emphases, old.emphases)),
        bonuses=read_bonuses(old.bonuses, request.bonuses or ()),
        arrow=arrow_named(given_or(request.arrow, old.arrow)),
        party=old.party if request.party is None else _party(turn, request.party),
        wounds=check_range(given_or(request.wounds, old.wounds), 0, limits.WOUNDS, "The wound penalty"),
        glory=old.glory if request.glory is None else read_glory(request.glory),
        facts=old.facts if request.facts is None else turn.campaign.ids_of(Creature, request.facts),
        harpy=given_or(request.harpy, old.harpy),
    )
    if request.weapon is not None:
        new = with_weapons(new, split_weapon_list(request.weapon))
    day = min(day_of(turn.campaign, new), turn.today)
    if request.void_left is None or request.void_left == new.void_left(day):
        return new
    ring = new.ranks["void"]
    left = check_range(request.void_left, 0, ring, "The Void points left")
    return replace(new, void_day=day, void_spent=ring - left)


def has_statistics(hunter: Hunter) -> bool:
    """Tell whether anything on a hunter's sheet is for the chase."""
    member = Hunter(id=hunter.id, name=hunter.name, ranks=UNTRAINED, party=hunter.party)
    return replace(hunter, facts=(), harpy=False, retired=False) != member


def add_hunter(turn: Turn, request: HunterRequest) -> Hunter:
    """Add a hunter. Their Facts, and being a harpy, count from their party's day or the one asked for."""
    hunter = _apply_request(turn, Hunter(id=turn.campaign.next_id(Hunter), name="", ranks=UNTRAINED), request)
    if hunter.is_specialist or request.on:
        _move_to_day_of(turn, hunter, request.on)
    turn.say("world", f"Hunter {name_ref(hunter)} added")
    return turn.put(hunter)


def move_to_hunters_day(turn: Turn, hunter: Hunter, on: str | None = None) -> Hunter:
    """Move the turn to the day on which an edit takes effect, and return the hunter as they were then."""
    _move_to_day_of(turn, hunter, on)
    return turn.world.require(Hunter, hunter.id)


def _move_to_day_of(turn: Turn, hunter: Hunter, on: str | None) -> None:
    if hunter.party and not turn.campaign.require(Party, hunter.party).retired:
        move_to_party_day(turn, hunter.party, on, "An edit")
    else:
        turn.move_to(played_day(turn.world_on(day_of(turn.campaign, hunter)), on, "An edit"))


def edit_hunter(turn: Turn, hunter: str, request: HunterRequest) -> Hunter:
    """Edit a hunter.

    An undated edit that moves a hunter to a party that is behind takes effect on that party's day.
    """
    current = turn.campaign.named(Hunter, hunter)
    if request.party and not request.on:
        joined = replace(current, party=_party(turn, request.party))
        current = min(current, joined, key=lambda each: day_of(turn.campaign, each))
    old = move_to_hunters_day(turn, current, request.on)
    new = _apply_request(turn, old, request)
    if new.party not in (0, old.party):
        refuse_if_absent(turn.campaign, new.party, turn.world.moment, turn.today)
    return save_edit(turn, old, new)


def trophies_of(world: World, hunter: int) -> dict[int, int]:
    """Return how many of each quarry a hunter has taken, from the smallest."""
    return dict(sorted(world.index().state(HunterState, tag(Hunter, hunter), world.moment).trophies.items()))
