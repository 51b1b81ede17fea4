"""What is needed both to record a raid and to play one that was scheduled."""

from rules.base.record import day_ref, escape_refs, ref
from rules.derived.order import FOREVER, end_of
from rules.derived.raids import RAIDS, LongestRaid
from rules.records.schedule import RaidKind
from rules.records.world import Raid, Region
from rules.state.campaign import Campaign
from rules.world.scheduled import raider_text


def longest_raid(campaign: Campaign, region: int, day: int = FOREVER) -> Raid | None:
    """Return the raid whose penalty ends last, of those that had begun in a region by the end of a day."""
    if campaign.next_id(Raid) == 1:
        return None
    return campaign.index().state(LongestRaid, f"{RAIDS}:{region}", end_of(day)).raid


def running_siege(campaign: Campaign, region: int) -> Raid | None:
    raid = longest_raid(campaign, region)
    return raid if raid and raid.until is None else None


def raid_summary(raid: Raid) -> str:
    """Return where a raid was, of what kind and by whom, as journal text."""
    raider = raider_text(raid.by)
    return f"{ref(Region, raid.region)} {raid.kind}{f' by {raider}' if raider else ''}"


def raid_text(raid: Raid) -> str:
    """Return a raid in full, as journal text."""
    lifted = (
        f", until {day_ref(raid.until)}" if raid.kind is RaidKind.BESIEGED and raid.until is not None else ""
    )
    public = " (public)" if raid.public else ""
    notes = f": {escape_refs(raid.notes)}" if raid.notes else ""
    return f"{raid_summary(raid)}{lifted}{public}{notes}"
