"""Conditions: the GM's standing modifiers to Saves."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import Named, day_ref, escape_refs, ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, clean_name
from rules.records.conditions import Condition, Lasting
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign
from rules.state.days import typed_day
from rules.state.turn import Turn
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or
from rules.world.seasons import season_word

L = TypeVar("L", bound=Lasting)


class ConditionRequest(NamedTuple):
    """An empty region, creature, party, season or last day takes that limit away."""

    label: str | None = None
    value: int | None = None
    region: str | None = None
    creature: str | None = None
    party: str | None = None
    season: str | None = None
    on: str | None = None
    until: str | None = None


def conditions_on(campaign: Campaign, day: int, party: int, creature: int, region: int) -> list[Condition]:
    """Return the conditions that bear on a Save, in the order of their days and labels."""
    found = [
        each
        for each in campaign.all(Condition)
        if each.holds(day, region)
        and each.party in (0, party)
        and each.creature in (0, creature)
        and (not each.season or season_word(each.season) == season_word(campaign.almanac.season(day) or ""))
    ]
    return sorted(found, key=lambda each: (each.day, each.label, each.value))


def days_text(record: Lasting) -> str:
    """Return the days on which a record holds, as journal text."""
    if record.until == record.day:
        return f"on {day_ref(record.day)}"
    return f"from {day_ref(record.day)}" + ("" if record.until is None else f" to {day_ref(record.until)}")


def scope_text(condition: Condition) -> str:
    """Return the Saves that a condition is limited to, as journal text."""
    parts = [
        f"of {ref(Party, condition.party)}" if condition.party else "",
        f"for {ref(Creature, condition.creature)}" if condition.creature else "",
        f"in {ref(Region, condition.region)}" if condition.region else "",
        f"in {escape_refs(condition.season)}" if condition.season else "",
    ]
    return " ".join(["Saves", *filter(None, parts)]) if any(parts) else "every Save"


def condition_text(condition: Condition) -> str:
    label = escape_refs(condition.label)
    return f"{label}, {condition.value:+} to {scope_text(condition)}, {days_text(condition)}"


def _announce(turn: Turn, condition: Condition, verb: str) -> None:
    text = f"Condition {condition.id} {verb.lower()}: {condition_text(condition)}"
    turn.say("world", text, on=min(condition.day, turn.campaign.day))


CONDITIONS = Lifecycle(Condition, _announce)


def _limited_to(campaign: Campaign, kind: type[Named], name: str | None, old: int) -> int:
    if name is None:
        return old
    return campaign.named(kind, name).id if name.strip() else 0


def with_span_and_region(turn: Turn, old: L, on: str | None, until: str | None, region: str | None) -> L:
    """Return a record with the days and the region that were typed. Any of the days may be yet to come."""
    day = old.day if on is None else typed_day(turn.world, on, "near")
    last = old.until
    if until is not None:
        last = typed_day(turn.world, until, "near") if until.strip() else None
    if last is not None and last < day:
        raise Refusal(
            f"It begins on {turn.dated(day)}, so it cannot end on {turn.dated(last)}. Give a later day.",
            field="until",
        )
    return replace(old, day=day, until=last, region=_limited_to(turn.campaign, Region, region, old.region))


def _season(campaign: Campaign, typed: str) -> str:
    if not typed.strip():
        return ""
    names = [season.name for season in campaign.almanac.calendar.seasons]
    if not names:
        raise Refusal("This calendar has no seasons. Give a first and a last day instead.", field="on, until")
    same = [name for name in names if season_word(name) == season_word(typed)]
    return same[0] if same else choose("season", typed, {name: name for name in names})


def _apply_request(turn: Turn, old: Condition, request: ConditionRequest) -> Condition:
    campaign = turn.campaign
    value = check_range(given_or(request.value, old.value), -limits.MODIFIER, limits.MODIFIER, "A modifier")
    if not value:
        raise Refusal("A condition of 0 would change nothing. Give a value such as -1 or 2.", field="value")
    return replace(
        with_span_and_region(turn, old, request.on, request.until, request.region),
        label=clean_name(given_or(request.label, old.label), "label"),
        value=value,
        creature=_limited_to(campaign, Creature, request.creature, old.creature),
        party=_limited_to(campaign, Party, request.party, old.party),
        season=old.season if request.season is None else _season(campaign, request.season),
    )


def add_condition(turn: Turn, request: ConditionRequest) -> Condition:
    """Add a condition. By default it holds from today, or from the own day of the party that it names."""
    campaign = turn.campaign
    if sum(not each.retired for each in campaign.all(Condition)) >= limits.CONDITIONS:
        raise Refusal(f"A campaign has at most {limits.CONDITIONS:,} conditions. Strike out some first.")
    if request.party:
        turn.move_to(campaign.party_day(campaign.named(Party, request.party).id))
    blank = Condition(id=campaign.next_id(Condition), day=turn.today, label="", value=0)
    condition = turn.put(_apply_request(turn, blank, request))
    _announce(turn, condition, "Added")
    return condition


def amend_condition(turn: Turn, number: int, request: ConditionRequest) -> Condition:
    return amend(turn, CONDITIONS, number, lambda old: _apply_request(turn, old, request))
