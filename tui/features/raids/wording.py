"""Listings and descriptions of raids and sieges."""

from rules.base.text import plural
from rules.map.atlas import Atlas
from rules.records.schedule import RaidKind
from rules.records.world import Raid, Region
from rules.search.modifiers import last_penalty_day
from rules.state.campaign import World
from rules.world.places import on_this_map
from rules.world.scheduled import next_of_each, raider_text
from tui.text.advances import party_names
from tui.text.lines import Line, Span, key_values, muted, title
from tui.text.listing import Listing
from tui.text.phrases import day_text


def penalty_text(world: World, raid: Raid) -> str:
    """Return how much longer a raid's -1 lasts."""
    last = last_penalty_day(world, raid)
    if last is None or raid.until is None or raid.until > world.day:
        return "-1 while it lasts"
    left = last - world.day
    if left < 0:
        return "faded"
    return f"-1 for {plural(left, 'more day')}" if left else "-1 ends today"


def penalty_end_text(world: World, raid: Raid) -> str:
    last = last_penalty_day(world, raid)
    return "a month after it is lifted" if last is None else day_text(world, last)


def kind_text(world: World, raid: Raid) -> str:
    """Return a raid's kind. For a siege that is over, say when it was lifted."""
    if (lifted := raid.lifted_by(world.day)) is not None:
        return f"siege, lifted {world.almanac.short(lifted)}"
    return raid.kind


def brief_text(world: World, raid: Raid) -> str:
    return f"{kind_text(world, raid)}: {penalty_text(world, raid)}"


def trouble_text(world: World, raid: Raid) -> str:
    """Return when a region was raided, or how long it has been besieged, and the penalty."""
    day = world.day
    if raid.until is None or raid.until > day:
        return f"under siege for {plural(day - raid.day, 'day')}: -1"
    if raid.kind is RaidKind.BESIEGED:
        return brief_text(world, raid)
    when = f"{plural(day - raid.until, 'day')} ago" if day > raid.until else "today"
    return f"{raid.kind} {when}: {penalty_text(world, raid)}"


def raid_state(world: World, raid: Raid) -> Span:
    """Return a raid's penalty today, or that it has faded or is struck out."""
    if raid.retired:
        return muted("struck out")
    counts = raid.counts_on(world.day, world.rulings.month_days)
    return Span(penalty_text(world, raid), "bad") if counts else muted("faded")


def hex_label(world: World, raid: Raid) -> str:
    """Return the label of a raid's hex, or "" if it has none on this map."""
    key = on_this_map(world, raid.hex, raid.edition)
    return Atlas(world).label(key) if key else ""


def raid_listing(world: World) -> Listing:
    """Return the raids that have begun, newest first."""
    begun = (raid for raid in world.all(Raid) if raid.day <= world.day)
    raids = sorted(begun, key=lambda raid: (raid.day, raid.id), reverse=True)
    is_scheduled = not raids and any(due.is_raid for due in next_of_each(world))

    def cells(raid: Raid) -> list[Line]:
        region = world.require(Region, raid.region).name
        by = world.render(raider_text(raid.by))
        kind: Line = [
            kind_text(world, raid),
            f" by {by}" if by else "",
            Span(", public" if raid.public else "", "key"),
        ]
        return [str(raid.id), world.almanac.short(raid.day), region, kind, raid_state(world, raid)]

    return Listing(
        (">Raid", "Date", "Region", "Kind", "Now"),
        raids,
        cells,
        "No raids yet. Those scheduled are in Calendar, under Reminders."
        if is_scheduled
        else "No raids yet.",
        sort_keys={"Date": lambda raid: raid.day},
    )


def _readers(world: World, raid: Raid) -> str:
    names = "every party" if raid.public else party_names(world, raid.told)
    return f"{names}, without your notes" if names else "the GM alone"


def raid_lines(world: World, raid: Raid) -> list[Line]:
    """Return a raid's detail page."""
    lifted = day_text(world, raid.until) if raid.kind is RaidKind.BESIEGED and raid.until is not None else ""
    return [
        title(f"Raid {raid.id}: {world.require(Region, raid.region).name}, {kind_text(world, raid)}"),
        *key_values(
            ("On", day_text(world, raid.day)),
            ("By", world.render(raider_text(raid.by))),
            ("At", hex_label(world, raid)),
            ("Lifted", lifted),
            ("-1 until", penalty_end_text(world, raid)),
            ("Now", raid_state(world, raid)),
            ("Seen by", _readers(world, raid)),
            ("Notes", raid.notes),
        ),
    ]
