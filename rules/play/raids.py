"""Recording raids and sieges, on the day or late, and scheduling them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import ref
from rules.base.refusal import Refusal
from rules.base.text import clean_note, one_line, unknown_name
from rules.map.atlas import Atlas
from rules.records.schedule import Move, Raider, RaidKind
from rules.records.story import Topic
from rules.records.world import Party, Raid, Region, Reminder
from rules.schedule.items import ONCE, Timing, future_day, region_ids, schedule
from rules.schedule.liftings import follow_siege, schedule_lifting
from rules.state.campaign import Campaign
from rules.state.days import past_day, typed_day
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.travel.placing import known_to_witnesses
from rules.world.lifecycle import Lifecycle
from rules.world.naming import given_or
from rules.world.places import map_edition
from rules.world.raids import raid_text, running_siege


class RaidRequest(NamedTuple):
    region: str | None = None
    kind: str | None = None
    on: str | None = None
    until: str | None = None  # empty makes a siege run on
    notes: str | None = None
    public: bool | None = None
    told: Sequence[str] | None = None  # the parties that know of it
    by: str | None = None  # a party or a topic. Empty means nobody named
    at: str | None = None  # a hex
    # These are for a new raid:
    tell_witnesses: bool = False
    other_regions: Sequence[str] = ()  # one that is scheduled is drawn from these and `region`
    timing: Timing = ONCE


def _refuse_early_end(turn: Turn, new: Raid) -> None:
    if new.until is not None and new.until < new.day:
        raise Refusal(
            f"The siege began on {turn.dated(new.day)}, so it cannot end on {turn.dated(new.until)}. "
            "Give a later day."
        )


def _accepted(turn: Turn, old: Raid | None, new: Raid) -> Raid:
    """Refuse a version that cannot stand, or else have the scheduled end of its siege follow it."""
    _refuse_early_end(turn, new)
    running = running_siege(turn.campaign, new.region)
    if running and running.id != new.id and new.until is None and not new.retired:
        region = turn.campaign.require(Region, new.region)
        raise Refusal(
            f"{region.name} is under siege already, since {turn.dated(running.day)}. Lift that siege first."
        )
    if old:
        follow_siege(turn, old, new)
    return new


def _announce(turn: Turn, raid: Raid, verb: str) -> None:
    turn.say("raid", f"Raid {raid.id} {verb.lower()}: {raid_text(raid)}", on=raid.day)


RAIDS = Lifecycle(Raid, _announce, _accepted)


def _last_day(turn: Turn, kind: RaidKind, day: int, until: str | None) -> int | None:
    given = until is not None and until.strip()
    if kind is RaidKind.BESIEGED:
        lean = "future" if day > turn.campaign.day else "past"
        return typed_day(turn.world, until, lean) if given else None
    if given:
        raise Refusal(
            "Only a siege has a day on which it was lifted. Make it besieged, or leave that day out."
        )
    return day


def _raider(campaign: Campaign, name: str) -> Raider:
    """Return the party or the topic of a name. A party comes first."""
    if not name.strip():
        return Raider()
    if party := campaign.find(Party, name):
        return Raider(party=party.id)
    if topic := campaign.find(Topic, name) or campaign.lookup(Topic, name):
        return Raider(topic=topic.id)
    if party := campaign.lookup(Party, name):
        return Raider(party=party.id)
    names = [each.name for each in (*campaign.active(Party), *campaign.active(Topic))]
    raise unknown_name("party or topic", name, names, "Add it as a topic or a rival first.")


def _at_hex(turn: Turn, raid: Raid, label: str) -> Raid:
    if not label.strip():
        return replace(raid, hex=0, edition=0)
    key = Atlas(turn.world_on(raid.day)).find_within(turn.campaign.require(Region, raid.region), label)
    return replace(raid, hex=key, edition=map_edition(turn.campaign))


def _apply_request(turn: Turn, old: Raid, request: RaidRequest) -> Raid:
    campaign = turn.campaign
    region = old.region if request.region is None else campaign.named(Region, request.region).id
    kind = RaidKind.parse(given_or(request.kind, old.kind))
    day = old.day if request.on is None else past_day(turn.world, request.on, "A raid")
    still = request.until is None and kind is old.kind is RaidKind.BESIEGED
    until = old.until if still else _last_day(turn, kind, day, request.until)
    notes = one_line(clean_note(given_or(request.notes, old.notes)))
    public = given_or(request.public, old.public)
    told = old.told if request.told is None else campaign.ids_of(Party, request.told)
    by = old.by if request.by is None else _raider(campaign, request.by)
    new = replace(
        old, region=region, kind=kind, day=day, until=until, notes=notes, public=public, told=told, by=by
    )
    if request.at is None and region == old.region:
        return new
    return _at_hex(turn, new, request.at or "")


def _schedule_raid(turn: Turn, raid: Raid, request: RaidRequest) -> Reminder:
    regions = region_ids(turn, [request.region or "", *request.other_regions])
    if raid.hex and len(regions) > 1:
        raise Refusal("A raid that is drawn from several regions has no one hex. Leave it out.", field="at")
    lasts = raid.until - raid.day if raid.kind is RaidKind.BESIEGED and raid.until is not None else None
    move = Move(
        kind="raid",
        regions=regions,
        raid_kind=raid.kind,
        siege_days=lasts,
        by=raid.by,
        hex=raid.hex,
        edition=raid.edition,
        notes=raid.notes,
        public=raid.public,
        told=raid.told,
        tells_witnesses=request.tell_witnesses,
    )
    return schedule(turn, move, raid.day, request.timing)


def _put(turn: Turn, old: Raid | None, raid: Raid) -> Raid:
    """Put a raid. If its siege ends on a day to come, it runs on, and the lifting is scheduled."""
    text = raid_text(raid) if old is None else f"Raid {raid.id} amended: {raid_text(raid)}"
    if raid.until is not None and raid.until > turn.campaign.day:
        stored = turn.put(_accepted(turn, old, replace(raid, until=None)))
        schedule_lifting(turn, stored, raid.until)
        text += f". {turn.text}"
    else:
        stored = turn.put(_accepted(turn, old, raid))
    turn.say("raid", text, on=raid.day)
    return stored


def add_raid(turn: Turn, request: RaidRequest) -> Raid | Reminder:
    """Record a raid or the start of a siege, or schedule it if its day is yet to come."""
    region = turn.campaign.named(Region, request.region or "")
    raider = turn.campaign.get(Party, _raider(turn.campaign, request.by or "").party)
    if raider and not raider.rival:
        turn.move_to(turn.campaign.party_day(raider.id))
    blank = Raid(turn.campaign.next_id(Raid), region.id, RaidKind.RAIDED, turn.today, None)
    if (day := future_day(turn, request.on, request.timing)) is not None:
        raid = _apply_request(turn, replace(blank, day=day), request._replace(on=None))
        _refuse_early_end(turn, raid)
        return _schedule_raid(turn, raid, request)
    if request.other_regions:
        raise Refusal(
            "Only a scheduled raid is drawn from several regions. Name one, or give a later day.", field="on"
        )
    raid = _apply_request(turn, blank, request)
    return _put(turn, None, known_to_witnesses(turn, raid) if request.tell_witnesses else raid)


def lift_siege(turn: Turn, region: str, on: str | None = None, timing: Timing = ONCE) -> Raid | Reminder:
    """End a siege, or schedule that if its day is yet to come."""
    place = turn.campaign.named(Region, region)
    if (later := future_day(turn, on, timing)) is not None:
        if running_siege(turn.campaign, place.id) is None:
            turn.warn(f"{place.name} is not under siege today.")
        return schedule(turn, Move(kind="lift", regions=(place.id,)), later, timing)
    siege = running_siege(turn.campaign, place.id)
    if siege is None:
        raise Refusal(f"{place.name} is not under siege, so there is none to lift. A raid fades by itself.")
    day = past_day(turn.world, on, "The end of a siege")
    turn.say("raid", f"The siege of {ref(Region, place.id)} lifted", on=day)
    return turn.put(_accepted(turn, siege, replace(siege, until=day)))


def edit_raid(turn: Turn, raid: int, request: RaidRequest) -> Raid:
    """Amend a raid or a siege."""
    old = require_not_struck(turn.campaign, Raid, raid)
    new = _apply_request(turn, old, request)
    return old if new == old else _put(turn, old, new)
