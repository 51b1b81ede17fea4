"""Recording raids and sieges, on the day or late."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import day_ref, escape_refs, ref
from rules.base.refusal import Refusal
from rules.base.text import clean_note, one_line
from rules.records.scales import RaidKind
from rules.records.world import Party, Raid, Region
from rules.state.campaign import Campaign
from rules.state.days import past_day
from rules.state.turn import Past, Turn
from rules.travel.placing import located
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or


class RaidRequest(NamedTuple):
    region: str | None = None
    kind: str | None = None
    on: str | None = None
    until: str | None = None  # empty makes a siege run on
    notes: str | None = None
    public: bool | None = None
    told: Sequence[str] | None = None  # the parties that know of it


def running_siege(campaign: Campaign, region: int) -> Raid | None:
    return next(
        (r for r in campaign.all(Raid) if r.until is None and r.region == region and not r.retired), None
    )


def raid_text(raid: Raid) -> str:
    lifted = (
        f", until {day_ref(raid.until)}" if raid.kind is RaidKind.BESIEGED and raid.until is not None else ""
    )
    public = " (public)" if raid.public else ""
    notes = f": {escape_refs(raid.notes)}" if raid.notes else ""
    return f"{ref(Region, raid.region)} {raid.kind}{lifted}{public}{notes}"


def _validate(turn: Turn, old: Raid | None, new: Raid) -> Raid:
    if new.until is not None and new.until < new.day:
        raise Refusal(
            f"The siege began on day {new.day}, so it cannot end on day {new.until}. Give a later day."
        )
    running = running_siege(turn.campaign, new.region)
    if running and running.id != new.id and new.until is None and not new.retired:
        region = turn.campaign.require(Region, new.region)
        raise Refusal(
            f"{region.name} is under siege already, since day {running.day}. Lift that siege first."
        )
    return new


def _announce(turn: Turn, raid: Raid, verb: str) -> None:
    turn.say("raid", f"Raid {raid.id} {verb.lower()}: {raid_text(raid)}", on=raid.day)


RAIDS = Lifecycle(Raid, _announce, _validate)


def _last_day(turn: Turn, kind: RaidKind, day: int, until: str | None) -> int | None:
    given = until is not None and until.strip()
    if kind is RaidKind.BESIEGED:
        return past_day(turn.world, turn.past, until, "The end of a siege") if given else None
    if given:
        raise Refusal(
            "Only a siege has a day on which it was lifted. Make it besieged, or leave that day out."
        )
    return day


def _filled(turn: Turn, old: Raid, request: RaidRequest) -> Raid:
    campaign = turn.campaign
    region = old.region if request.region is None else campaign.named(Region, request.region).id
    kind = RaidKind.parse(given_or(request.kind, old.kind))
    day = old.day if request.on is None else past_day(turn.world, turn.past, request.on, "A raid")
    still = request.until is None and kind is old.kind is RaidKind.BESIEGED
    until = old.until if still else _last_day(turn, kind, day, request.until)
    notes = one_line(clean_note(given_or(request.notes, old.notes)))
    public = given_or(request.public, old.public)
    told = old.told
    if request.told is not None:
        told = tuple(sorted({campaign.named(Party, name, retired=True).id for name in request.told if name}))
    return replace(old, region=region, kind=kind, day=day, until=until, notes=notes, public=public, told=told)


def witnesses(campaign: Campaign, past: Past, region: int, day: int) -> list[Party]:
    """Return the parties that stood in a region on a day, of those that have reached it."""
    reached = (party for party in campaign.active(Party) if campaign.party_day(party.id) >= day)
    return [party for party in reached if located(campaign, past, party.id, day).region == region]


def tell_witnesses(turn: Turn, raid: Raid) -> Raid:
    """Make a raid known to the parties that stood there."""
    there = witnesses(turn.campaign, turn.past, raid.region, raid.day)
    return turn.put(replace(raid, told=tuple(sorted({*raid.told, *(party.id for party in there)}))))


def add_raid(turn: Turn, request: RaidRequest) -> Raid:
    region = turn.campaign.named(Region, request.region or "")
    raid = _filled(
        turn, Raid(turn.campaign.next_id(Raid), region.id, RaidKind.RAIDED, turn.today, None), request
    )
    turn.say("raid", raid_text(raid), on=raid.day)
    return turn.put(_validate(turn, None, raid))


def lift_siege(turn: Turn, region: str, on: str | None = None) -> Raid:
    place = turn.campaign.named(Region, region)
    siege = running_siege(turn.campaign, place.id)
    if siege is None:
        raise Refusal(f"{place.name} is not under siege, so there is none to lift. A raid fades by itself.")
    day = past_day(turn.world, turn.past, on, "The end of a siege")
    turn.say("raid", f"The siege of {ref(Region, place.id)} lifted", on=day)
    return turn.put(_validate(turn, siege, replace(siege, until=day)))


def edit_raid(turn: Turn, raid: int, request: RaidRequest) -> Raid:
    return amend(turn, RAIDS, raid, lambda old: _filled(turn, old, request))
