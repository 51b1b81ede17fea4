"""Commands for raids and sieges."""

import shlex
from typing import Any

import click

from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.world import Party, Raid, Region
from rules.state.campaign import Campaign
from saves.store.ledger import Done
from tui.cli.base import (
    LATE,
    ON,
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
from tui.features.raids.wording import raid_listing


def raid_json(campaign: Campaign, raid: Raid) -> Json:
    return fields_of(raid, "id kind day until notes retired public") | {
        "region": campaign.require(Region, raid.region).name,
        "told": [campaign.require(Party, party).name for party in raid.told],
    }


raid = click.Group("raid", help="Raids and sieges.")

_RAID = (
    opt("--kind", "KIND", "raided, which is the default, pillaged or besieged."),
    LATE,
    opt("--until", "DAY", "The day on which a siege was lifted."),
    opt("--notes", "TEXT", "For the GM alone, even where the raid is public."),
    switch("public", "Whether every party hears of it. By default none does."),
    many("--tell told", "PARTY", "A party that saw it or heard of it, for its recap."),
)


def _untold_hints(session: Session, raid: Raid) -> list[str]:
    there = raids.witnesses(session.ledger.campaign, session.ledger.past, raid.region, raid.day)
    names = [party.name for party in there if not raid.is_known_to(party.id)]
    flags = " ".join(f"--tell {shlex.quote(party.name)}" for party in there)
    return [f"{', '.join(names)} stood there. To tell them: raid edit {raid.id} {flags}"] if names else []


def _raided(session: Session, done: Done[Raid]) -> Reply:
    campaign = session.ledger.campaign
    affects = [doubt_json(campaign, doubt) for doubt in done.doubts]
    return reply(done, **raid_json(campaign, done.value), affects=affects)


@command('raid add Elderwood --kind pillaged --on "2w ago"', arg("region"), *_RAID, under=raid)
def add_raid(session: Session, **fields: Any) -> Reply:
    """Record a raid or the start of a siege, today or late."""
    done = session.ledger.do(raids.add_raid, RaidRequest(**fields))
    answer = _raided(session, done)
    return answer._replace(lines=[*answer.lines, *_untold_hints(session, done.value)])


@command("raid lift Elderwood", arg("region"), LATE, under=raid)
def lift_siege(session: Session, region: str, on: str | None) -> Reply:
    """End a siege. It counts for a month more."""
    return _raided(session, session.ledger.do(raids.lift_siege, region, on))


@command(
    "raid edit 1 --on yesterday",
    number("raid"),
    opt("--region", "REGION", "Another region."),
    *_RAID,
    under=raid,
)
def edit_raid(session: Session, raid: int, **fields: Any) -> Reply:
    """Correct a raid."""
    return _raided(session, session.ledger.do(raids.edit_raid, raid, RaidRequest(**fields)))


add_lifecycle_commands(raid, raids.RAIDS, _raided)


@command("raid list", ON, under=raid)
def list_raids(session: Session, on: str | None) -> Reply:
    """List the raids, newest first."""
    campaign = session.world(on)
    listing = raid_listing(campaign)
    return Reply([raid_json(campaign, each) for each in listing.items], listing.lines())
