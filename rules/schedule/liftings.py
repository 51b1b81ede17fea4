"""The scheduled end of a siege, which follows that siege when it is amended, struck out or restored."""

from msgspec.structs import replace

from rules.base.draws import CERTAIN
from rules.calendar.repeats import Repeat
from rules.records.schedule import Move, Occurrence, RaidKind
from rules.records.world import Raid, Reminder
from rules.schedule.due_items import add_pending, remove_occurrence
from rules.schedule.items import ONCE, schedule
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.reminders import announce_item
from rules.world.scheduled import Due, next_of_each, scheduled_items


def _is_running(raid: Raid) -> bool:
    return raid.until is None and not raid.retired


def _lifting_of(campaign: Campaign, siege: Raid) -> Due | None:
    """Return when a running siege is to end. A lifting with a repeat or a chance belongs to no one siege."""
    for item, move in scheduled_items(campaign):
        for occurrence in item.pending:
            if occurrence.lifts and occurrence.region == siege.region:
                return Due(item, move, occurrence)
    for due in next_of_each(campaign):
        if due.regions != (siege.region,):
            continue
        if due.is_raid and due.move.raid_kind is RaidKind.BESIEGED:
            return None  # a later lifting is for that siege
        if due.move.kind == "lift" and due.item.repeat.kind == "once" and due.move.chance == CERTAIN:
            return due
    return None


def _on_day(campaign: Campaign, item: Reminder, day: int, region: int) -> Reminder:
    """Return an item that lifts a region's siege on a day. If that day has come, it waits for the GM."""
    pending = () if day > campaign.day else (Occurrence(day, region),)
    return replace(item, day=day, move=Move(kind="lift", regions=(region,)), pending=pending, skipped=())


def _move(turn: Turn, due: Due, day: int, region: int) -> None:
    if due.occurrence.lifts:
        remove_occurrence(turn, due)
        add_pending(turn, due.item.id, Occurrence(day, region, lifts=True))
    else:
        turn.put(_on_day(turn.campaign, due.item, day, region))


def _cancel(turn: Turn, due: Due) -> None:
    if due.occurrence.lifts:
        remove_occurrence(turn, due)
    else:
        turn.put(replace(due.item, retired=True))


def _strike_out_with(turn: Turn, due: Due, siege: Raid) -> None:
    """Strike out a lifting as an item of its own. That takes the siege's day, by which it is found again."""
    number = due.item.id
    if due.occurrence.lifts:
        remove_occurrence(turn, due)
        number = turn.campaign.next_id(Reminder)
    item = Reminder(number, "", siege.day, Repeat(), stop=due.item.stop, retired=True, with_owner=True)
    move = Move(kind="lift", regions=(siege.region,))
    turn.put(replace(item, move=move, pending=(Occurrence(due.day, siege.region),)))


def _restore_with(turn: Turn, siege: Raid) -> None:
    for item in turn.campaign.all(Reminder):
        if item.with_owner and item.day == siege.day and item.pending[0].region == siege.region:
            restored = replace(item, retired=False, with_owner=False)
            turn.put(_on_day(turn.campaign, restored, item.pending[0].day, siege.region))
            return


def follow_siege(turn: Turn, old: Raid, new: Raid) -> None:
    """Keep the schedule in step with a raid that is changed, lifted, struck out or restored."""
    if old.retired and _is_running(new):
        _restore_with(turn, new)
    elif _is_running(old) and (due := _lifting_of(turn.campaign, old)):
        if new.retired:
            _strike_out_with(turn, due, old)
        elif not _is_running(new):
            _cancel(turn, due)
        elif new.region != old.region:
            _move(turn, due, due.day, new.region)


def schedule_lifting(turn: Turn, siege: Raid, day: int) -> None:
    """Make a running siege end on a day to come, in place of any other."""
    if due := _lifting_of(turn.campaign, siege):
        _move(turn, due, day, siege.region)
        announce_item(turn, turn.campaign.require(Reminder, due.item.id), "")
    else:
        schedule(turn, Move(kind="lift", regions=(siege.region,)), day, ONCE)
