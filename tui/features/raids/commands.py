"""Commands for raids and sieges."""

import click

from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.world import Raid, Region
from rules.state.campaign import Campaign
from saves.store.ledger import Done
from tui.cli.base import LATE, ON, Json, Reply, Session, arg, command, fields_of, number, opt, reply, switch
from tui.cli.dated import add_lifecycle_commands
from tui.features.doubts.wording import doubt_json
from tui.features.raids.wording import raid_listing


def raid_json(campaign: Campaign, raid: Raid) -> Json:
    return fields_of(raid, "id kind day until notes retired public") | {
        "region": campaign.require(Region, raid.region).name
    }


raid = click.Group("raid", help="Raids and sieges.")

_RAID = (
    opt("--kind", "KIND", "raided, which is the default, pillaged or besieged."),
    LATE,
    opt("--until", "DAY", "The day on which a siege was lifted."),
    opt("--notes", "TEXT", "For the GM alone, even where the raid is public."),
    switch("public", "Whether every party hears of it. By default none does."),
)


def _raided(session: Session, done: Done[Raid]) -> Reply:
    campaign = session.ledger.campaign
    affects = [doubt_json(campaign, doubt) for doubt in done.doubts]
    return reply(done, **raid_json(campaign, done.value), affects=affects)


@command('raid add Elderwood --kind pillaged --on "2w ago"', arg("region"), *_RAID, under=raid)
def add_raid(
    session: Session,
    region: str,
    kind: str | None,
    on: str | None,
    until: str | None,
    notes: str | None,
    public: bool | None,
) -> Reply:
    """Record a raid or the start of a siege, today or late."""
    request = RaidRequest(region=region, kind=kind, on=on, until=until, notes=notes, public=public)
    return _raided(session, session.ledger.do(raids.add_raid, request))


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
def edit_raid(
    session: Session,
    raid: int,
    region: str | None,
    kind: str | None,
    on: str | None,
    until: str | None,
    notes: str | None,
    public: bool | None,
) -> Reply:
    """Correct a raid."""
    request = RaidRequest(region=region, kind=kind, on=on, until=until, notes=notes, public=public)
    return _raided(session, session.ledger.do(raids.edit_raid, raid, request))


add_lifecycle_commands(raid, raids.RAIDS, _raided)


@command("raid list", ON, under=raid)
def list_raids(session: Session, on: str | None) -> Reply:
    """List the raids, newest first."""
    campaign = session.world(on)
    listing = raid_listing(campaign)
    return Reply([raid_json(campaign, each) for each in listing.items], listing.lines())
