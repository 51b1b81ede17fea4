"""Words for raids and sieges."""

from rules.base.text import plural
from rules.map.atlas import Atlas
from rules.records.scales import RaidKind
from rules.records.world import Party, Raid, Region
from rules.search.modifiers import last_penalty_day
from rules.state.campaign import Campaign
from rules.world.places import on_this_map
from rules.world.scheduled import raider_text
from tui.text.lines import Line, Span, facts, muted, title
from tui.text.listing import Listing
from tui.text.phrases import day_text


def penalty_text(campaign: Campaign, raid: Raid) -> str:
    last = last_penalty_day(campaign, raid)
    if last is None or raid.until is None or raid.until > campaign.day:
        return "-1 while it lasts"
    left = last - campaign.day
    return f"-1 for {plural(left, 'more day')}" if left > 0 else "-1 ends today" if left == 0 else "faded"


def penalty_end_text(campaign: Campaign, raid: Raid) -> str:
    last = last_penalty_day(campaign, raid)
    return "a month after it is lifted" if last is None else day_text(campaign, last)


def kind_text(campaign: Campaign, raid: Raid) -> str:
    """A siege that is over is no longer called one that runs."""
    if (lifted := raid.lifted_by(campaign.day)) is not None:
        return f"siege, lifted {campaign.almanac.short(lifted)}"
    return raid.kind


def brief_text(campaign: Campaign, raid: Raid) -> str:
    return f"{kind_text(campaign, raid)}: {penalty_text(campaign, raid)}"


def trouble_text(campaign: Campaign, raid: Raid) -> str:
    day = campaign.day
    if raid.until is None or raid.until > day:
        return f"under siege for {plural(day - raid.day, 'day')}: -1"
    if raid.kind is RaidKind.BESIEGED:
        return brief_text(campaign, raid)
    when = f"{plural(day - raid.until, 'day')} ago" if day > raid.until else "today"
    return f"{raid.kind} {when}: {penalty_text(campaign, raid)}"


def raid_state(campaign: Campaign, raid: Raid) -> Span:
    if raid.retired:
        return muted("struck out")
    counts = raid.counts_on(campaign.day, campaign.rulings.month_days)
    return Span(penalty_text(campaign, raid), "bad") if counts else muted("faded")


def hex_label(campaign: Campaign, raid: Raid) -> str:
    """Return the label of a raid's hex, or "" if it has none on this map."""
    key = on_this_map(campaign, raid.hex, raid.edition)
    return Atlas(campaign).label(key) if key else ""


def raid_listing(campaign: Campaign) -> Listing:
    begun = (raid for raid in campaign.all(Raid) if raid.day <= campaign.day)
    raids = sorted(begun, key=lambda raid: (raid.day, raid.id), reverse=True)

    def cells(raid: Raid) -> list[Line]:
        region = campaign.require(Region, raid.region).name
        by = campaign.render(raider_text(raid.by))
        kind: Line = [
            kind_text(campaign, raid),
            f" by {by}" if by else "",
            Span(", public" if raid.public else "", "key"),
        ]
        return [str(raid.id), campaign.almanac.short(raid.day), region, kind, raid_state(campaign, raid)]

    return Listing(
        (">Raid", "Date", "Region", "Kind", "Now"),
        raids,
        cells,
        "No raids yet.",
        sort_keys={"Date": lambda raid: raid.day},
    )


def _readers(campaign: Campaign, raid: Raid) -> str:
    names = (
        "every party" if raid.public else ", ".join(campaign.require(Party, each).name for each in raid.told)
    )
    return f"{names}, without your notes" if names else "the GM alone"


def raid_lines(campaign: Campaign, raid: Raid) -> list[Line]:
    lifted = (
        day_text(campaign, raid.until) if raid.kind is RaidKind.BESIEGED and raid.until is not None else ""
    )
    return [
        title(f"Raid {raid.id}: {campaign.require(Region, raid.region).name}, {kind_text(campaign, raid)}"),
        *facts(
            ("On", day_text(campaign, raid.day)),
            ("By", campaign.render(raider_text(raid.by))),
            ("At", hex_label(campaign, raid)),
            ("Lifted", lifted),
            ("-1 until", penalty_end_text(campaign, raid)),
            ("Now", raid_state(campaign, raid)),
            ("Seen by", _readers(campaign, raid)),
            ("Notes", raid.notes),
        ),
    ]
