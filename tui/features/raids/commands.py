"""Commands for raids and sieges."""

import shlex
from typing import Any

import click

from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.world import Party, Raid, Region, Reminder
from rules.state.campaign import World
from rules.travel.placing import witnesses
from rules.world.scheduled import raider_text
from saves.store.ledger import Done
from tui.cli.base import (
    AS_OF,
    EARLIER_DAY,
    Json,
    Reply,
    Session,
    arg,
    command,
    fields_of,
    many,
    number,
    opt,
    reply,
    switch,
)
from tui.cli.dated import add_lifecycle_commands
from tui.features.doubts.wording import doubt_json
from tui.features.raids.wording import hex_label, raid_listing
from tui.features.schedule.commands import DAY_OR_LATER, TIMING, pop_timing, scheduled_reply
from tui.text.phrases import record_names


def raid_json(world: World, raid: Raid) -> Json:
    return fields_of(raid, "id kind day until notes retired public") | {
        "region": world.require(Region, raid.region).name,
        "told": record_names(world, Party, raid.told),
        "by": world.render(raider_text(raid.by)) or None,
        "hex": hex_label(world, raid) or None,
    }


raid = click.Group("raid", help="Raids and sieges.")

_RAID = (
    opt("--kind", "KIND", "raided, which is the default, pillaged or besieged."),
    opt("--until", "DAY", "The day on which a siege was lifted, or will be."),
    opt("--by", "PARTY|TOPIC", "Who did it. Players are not told."),
    opt("--at", "HEX", "Where on the map."),
    opt("--notes", "TEXT", "For the GM alone, even where the raid is public."),
    switch("public", "Whether every party hears of it. By default none does."),
    many("--tell told", "PARTY", "A party that saw it or heard of it, for its recap."),
)


def _untold_hints(session: Session, raid: Raid) -> list[str]:
    there = witnesses(session.ledger.campaign, raid.region, raid.day)
    names = [party.name for party in there if not raid.is_known_to(party.id)]
    flags = " ".join(f"--tell {shlex.quote(party.name)}" for party in there)
    return [f"{', '.join(names)} stood there. To tell them: raid edit {raid.id} {flags}"] if names else []


def _raid_reply(session: Session, done: Done[Raid] | Done[Raid | Reminder]) -> Reply:
    if isinstance(done.value, Reminder):
        return scheduled_reply(done, done.value)
    campaign = session.ledger.campaign
    affects = [doubt_json(campaign, doubt) for doubt in done.doubts]
    return reply(done, **raid_json(campaign, done.value), affects=affects)


@command(
    'raid add Elderwood --kind pillaged --on "2w ago"',
    arg("regions", nargs=-1, required=True, metavar="REGION..."),
    DAY_OR_LATER,
    *_RAID,
    *TIMING,
    under=raid,
)
def add_raid(session: Session, regions: tuple[str, ...], **fields: Any) -> Reply:
    """Record a raid or the start of a siege, or schedule one. Of several regions, one is drawn each time."""
    timing = pop_timing(fields)
    request = RaidRequest(region=regions[0], other_regions=regions[1:], timing=timing, **fields)
    done = session.ledger.do(raids.add_raid, request)
    answer = _raid_reply(session, done)
    hints = _untold_hints(session, done.value) if isinstance(done.value, Raid) else []
    return answer._replace(lines=[*answer.lines, *hints])


@command("raid lift Elderwood", arg("region"), DAY_OR_LATER, *TIMING, under=raid)
def lift_siege(session: Session, region: str, on: str | None, **timing: Any) -> Reply:
    """End a siege, or schedule its end. Its penalty lasts for one more month."""
    return _raid_reply(session, session.ledger.do(raids.lift_siege, region, on, pop_timing(timing)))


@command(
    "raid edit 1 --on yesterday",
    number("raid"),
    opt("--region", "REGION", "Another region."),
    EARLIER_DAY,
    *_RAID,
    under=raid,
)
def edit_raid(session: Session, raid: int, **fields: Any) -> Reply:
    """Correct a raid."""
    return _raid_reply(session, session.ledger.do(raids.edit_raid, raid, RaidRequest(**fields)))


add_lifecycle_commands(raid, raids.RAIDS, _raid_reply)


@command("raid list", AS_OF, under=raid)
def list_raids(session: Session, on: str | None) -> Reply:
    """List the raids, newest first."""
    world = session.world(on)
    listing = raid_listing(world)
    return Reply([raid_json(world, each) for each in listing.items], listing.lines())
