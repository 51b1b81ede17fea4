"""Commands for raids and sieges."""

import shlex

from rules.play import raids
from rules.play.raids import RaidRequest
from rules.records.world import Party, Raid, Region, Reminder
from rules.schedule.items import Timing
from rules.state.campaign import World
from rules.travel.placing import witnesses
from rules.world.scheduled import raider_text
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.options import AS_OF, EARLIER_DAY, arg, many, number, opt, switch
from tui.features.doubts.wording import doubt_json
from tui.features.raids.wording import hex_label, raid_listing
from tui.features.schedule.commands import DAY_OR_LATER, TIMING, scheduled_reply
from tui.text.phrases import record_names


def raid_json(world: World, raid: Raid) -> Json:
    return fields_of(raid, "id kind day until notes retired public") | {
        **names_of(world, raid, region=Region, told=Party),
        "by": world.render(raider_text(raid.by)) or None,
        "hex": hex_label(world, raid) or None,
    }


_RAID = (
    opt("--kind", "KIND", "raided, which is the default, pillaged or besieged."),
    opt("--until", "DAY", "The day on which a siege was lifted, or will be."),
    opt("--by", "PARTY|TOPIC", "Who did it. Players are not told."),
    opt("--at", "HEX", "Where on the map."),
    opt("--notes", "TEXT", "For the GM alone, even where the raid is public."),
    switch("public", "Whether every party hears of it. By default none does."),
    many("--tell told", "PARTY", "A party that saw it or heard of it, for its recap."),
)


def _untold_hints(world: World, raid: Raid) -> list[str]:
    """Return the command that tells those who stood there, and keeps those who are told already."""
    untold = [each.name for each in witnesses(world, raid.region, raid.day) if not raid.is_known_to(each.id)]
    flags = " ".join(
        f"--tell {shlex.quote(name)}" for name in [*record_names(world, Party, raid.told), *untold]
    )
    return [f"{', '.join(untold)} stood there. To tell them: raid edit {raid.id} {flags}"] if untold else []


def _raid_reply(session: Session, done: Done[Raid | Reminder]) -> Reply:
    if isinstance(done.value, Reminder):
        return scheduled_reply(done, done.value)
    campaign = session.ledger.campaign
    affects = [doubt_json(campaign, doubt) for doubt in done.doubts]
    return reply(done, **raid_json(campaign, done.value), affects=affects)


raid = CommandGroup("raid", "Raids and sieges.", _raid_reply)


@raid.subcommand(
    'raid add Elderwood --kind pillaged --on "2w ago"',
    arg("regions", nargs=-1, required=True, metavar="REGION..."),
    DAY_OR_LATER,
    *_RAID,
    *TIMING,
)
def add_raid(session: Session, regions: tuple[str, ...], request: RaidRequest) -> Reply:
    """Record a raid or the start of a siege, or schedule one. Of several regions, one is drawn each time."""
    done = session.ledger.do(raids.add_raid, request._replace(region=regions[0], other_regions=regions[1:]))
    answer = _raid_reply(session, done)
    hints = _untold_hints(session.ledger.campaign, done.value) if isinstance(done.value, Raid) else []
    return answer._replace(lines=[*answer.lines, *hints])


@raid.subcommand("raid lift Elderwood", arg("region"), DAY_OR_LATER, *TIMING)
def lift_siege(session: Session, region: str, on: str | None, timing: Timing) -> Answer:
    """End a siege, or schedule its end. Its penalty lasts for one more month."""
    return session.ledger.do(raids.lift_siege, region, on, timing)


@raid.subcommand(
    "raid edit 1 --on yesterday",
    number("raid"),
    opt("--region", "REGION", "Another region."),
    EARLIER_DAY,
    *_RAID,
)
def edit_raid(session: Session, raid: int, request: RaidRequest) -> Answer:
    """Correct a raid."""
    return session.ledger.do(raids.edit_raid, raid, request)


add_lifecycle_commands(raid, raids.RAIDS)


@raid.subcommand("raid list", AS_OF)
def list_raids(session: Session, on: str | None) -> Reply:
    """List the raids, newest first."""
    world = session.world(on)
    return list_reply(world, raid_listing(world), raid_json)
