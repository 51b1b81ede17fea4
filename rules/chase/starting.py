"""Beginning a chase: who is in it, on what day, and at which event."""

from collections.abc import Sequence

from rules.base.record import name_ref
from rules.base.refusal import Advice, Refusal
from rules.chase.outcome import hunters_text, where_text
from rules.chase.quarries import QUARRIES, quarry_creature
from rules.chase.recording import announce_chase
from rules.chase.standings import chases_of, event_on
from rules.records.chase import Chase, Event, Hunter
from rules.records.world import Party, Region
from rules.state.active_group import playing_group
from rules.state.campaign import Campaign
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.conflicts import doubts_if_killed
from rules.world.groups import move_to_party_day, same_day_group

LARGEST_GROUP = 3


def named_hunters(campaign: Campaign, names: Sequence[str], retired: bool = False) -> list[Hunter]:
    """Return the one to three different hunters that are named, or refuse."""
    if not names:
        raise Refusal("A chase takes one to three hunters. Name at least one.", field="hunters")
    if len(names) > LARGEST_GROUP:
        raise Refusal(
            f"A chase takes one to three hunters, not {len(names)}. Split a larger group into two chases.",
            field="hunters",
        )
    group = [campaign.named(Hunter, name, retired) for name in names]
    for hunter in group:
        if group.count(hunter) > 1:
            raise Refusal(f"{hunter.name} is named twice. Name each hunter once.")
    return group


def _go_to_day(turn: Turn, group: Sequence[Hunter], on: str | None) -> None:
    """Move the turn to the hunters' day. Hunters of no party are on the active group's day."""
    campaign = turn.campaign
    parties = [each.party for each in group if each.party and not campaign.require(Party, each.party).retired]
    if not parties:
        turn.move_to(played_day(turn.world_on(playing_group(campaign).day), on, "A chase"))
    elif on and on.strip():
        move_to_party_day(turn, min(parties, key=campaign.party_day), on, "A chase")
    else:
        turn.move_to(same_day_group(campaign, parties, "share a chase").day)


def _doubts_if_killed(turn: Turn, chase: Chase) -> list[str]:
    world = turn.world_on(chase.day)
    creatures = filter(None, (quarry_creature(world, quarry, chase.region) for quarry in QUARRIES.values()))
    return [text for each in creatures for text in doubts_if_killed(world, each, chase.region, chase.day)]


def repeat_entry_warnings(campaign: Campaign, chase: Chase) -> list[str]:
    """Return a warning for each hunter who is in another chase of the same event."""
    if not chase.event:
        return []
    event = campaign.require(Event, chase.event)
    return [
        f"{campaign.require(Hunter, hunter).name} "
        f"{'is already out' if other.in_progress else 'has already hunted'} "
        f"at {event.name}, in chase {other.id}, and so stands twice in its standings."
        for other in chases_of(campaign, event)
        for hunter in chase.hunters
        if other.id != chase.id and hunter in other.hunters
    ]


def _warnings(turn: Turn, chase: Chase) -> list[str]:
    campaign = turn.campaign
    warnings = repeat_entry_warnings(campaign, chase)
    for other in campaign.all(Chase):
        if other.in_progress and other.id != chase.id and not (chase.event and other.event == chase.event):
            names = (campaign.require(Hunter, each).name for each in chase.hunters if each in other.hunters)
            warnings += [f"{name} is also in chase {other.id}, which is unfinished." for name in names]
    if not chase.event and (missed := event_on(campaign, chase.day)):
        warnings.append(
            Advice(
                f"{missed.name} is held that day, and chase {chase.id} is not part of it. "
                "To move it there, edit the chase.",
                "event",
            )
        )
    stakes = _doubts_if_killed(turn, chase)[:3]
    return warnings + [campaign.render(f"A kill would put later play in doubt. {text}.") for text in stakes]


def start_chase(
    turn: Turn,
    hunters: Sequence[str],
    region: str | None = None,
    event_name: str | None = None,
    on: str | None = None,
) -> Chase:
    """Start a chase on its hunters' day, or on the earlier day that was typed."""
    campaign = turn.campaign
    group = named_hunters(campaign, hunters)
    _go_to_day(turn, group, on)
    event = campaign.named(Event, event_name) if event_name else None
    if event and event.day != turn.today:
        earlier = event.day < turn.today
        remedy = "Date the chase then" if earlier else "Advance their party to it"
        raise Refusal(
            f"{event.name} is held on {turn.dated(event.day)}, and this chase would be on "
            f"{turn.dated(turn.today)}. "
            f"{remedy}, or add a new event.",
            field="on" if earlier else "",
        )
    place = event.region if event else 0
    chase = Chase(
        campaign.next_id(Chase),
        turn.today,
        tuple(hunter.id for hunter in group),
        turn.world.named(Region, region).id if region else place,
        event.id if event else 0,
        parties=tuple(turn.world.require(Hunter, hunter.id).party for hunter in group),
    )
    turn.put(chase)
    for warning in _warnings(turn, chase):
        turn.warn(warning)
    at = f" at {name_ref(event)}" if event else ""
    announce_chase(turn, chase, f"{hunters_text(chase)} began a chase{where_text(chase)}{at}")
    return chase
