"""The briefing's rows for waiting decisions, coming events, raids and scarce game.

A feature is imported once it has a row, as most have none on most days.
"""

from collections.abc import Collection

from rules.base.text import plural
from rules.play.upcoming import upcoming_events
from rules.records.chase import Chase
from rules.records.doubts import Doubt
from rules.records.rarity_and_terrain import Rarity
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.unfinished import Forage, PassedReminder
from rules.records.world import WORLD, Creature, Party, Region, Reminder
from rules.search.due import interrupted_forages
from rules.search.modifiers import active_raids
from rules.state.campaign import World
from rules.story.links import Links
from rules.story.selection import concerns
from rules.world.conflicts import doubt_subject, open_doubts
from rules.world.populations import dead_uniques, take_text
from rules.world.reminders import waiting_reminders
from rules.world.scheduled import waiting_items
from tui.features.search.wording import forage_limits_text, hunt_names, state_text, waiting_hunts
from tui.features.today.now import odds_cell
from tui.features.today.rows import Briefing, DayRow, Item
from tui.text.chart import clock_spans
from tui.text.lines import Span, muted, spans
from tui.text.phrases import regrowth_note
from tui.text.story import with_links

_DAYS_AHEAD = 92
_REMINDERS = 4  # of those that wait


def waiting_decisions(world: World, parties: Collection[int] | None = None) -> list[Hunt | Doubt | Chase]:
    """Return the decisions before the GM, in the order to take them: everyone's, or those of some parties."""
    hunts = [hunt for hunt in waiting_hunts(world) if concerns(hunt, parties)]
    chases = [chase for chase in world.all(Chase) if concerns(chase, parties)]
    return [*hunts, *open_doubts(world), *sorted(chases, key=lambda chase: chase.id)]


def _item(briefing: Briefing, subject: Hunt | Doubt | Chase) -> Item:
    world = briefing.world
    if isinstance(subject, Doubt):
        from tui.features.doubts.wording import change_text

        change = Span(f"in doubt: {change_text(world, subject)}", "warn")
        return Item(
            subject, [doubt_subject(subject).capitalize(), [change, f". {world.render(subject.text)}"]]
        )
    if isinstance(subject, Chase):
        from rules.chase.outcome import hunters_text
        from tui.features.chase.wording import chase_state

        return Item(
            subject,
            [f"Chase {subject.id}", [f"{world.render(hunters_text(subject))}. ", chase_state(subject)]],
        )
    party, creature, region = hunt_names(world, subject)
    state = [*spans(state_text(world, subject)), *odds_cell(briefing, subject)]
    return Item(subject, [party, [f"after {creature} in {region}  ", *state]])


def _passed_item(world: World, passed: PassedReminder) -> Item:
    again = muted(" (and again since)" if passed.first < min(passed.last, world.day) else "")
    reminder = world.require(Reminder, passed.reminder)
    text = Span(Links(world).as_read(reminder.text, reminder), "warn")
    return Item(passed, [world.almanac.short(passed.first), [text, again]])


def _forage_item(world: World, job: Forage) -> Item:
    quarry = f"for {world.require(Creature, job.creature).name}, {forage_limits_text(world, job)}"
    return Item(
        job, [world.require(Party, job.party).name, [Span("forage interrupted", "warn"), f": {quarry}"]]
    )


def decision_items(briefing: Briefing) -> list[Item]:
    """Return a row for each decision that waits, and each interrupted forage."""
    world, parties = briefing.world, briefing.parties
    items = [_item(briefing, each) for each in waiting_decisions(world, parties)]
    return items + [_forage_item(world, job) for job in interrupted_forages(world, parties)]


def world_items(briefing: Briefing) -> list[Item]:
    """Return the scheduled items that wait for the GM, and the clocks that are full."""
    world = briefing.world
    items = [
        Item(due, ["Scheduled", [Span(world.render(due.text), "warn"), ": confirm, postpone or skip"]])
        for due in waiting_items(world)
    ]
    for topic in world.all(Topic):
        if topic.is_full and not (topic.closed or topic.retired):
            items.append(Item(topic, [topic.name, [*clock_spans(topic), ": close it, or wind it back"]]))
    return items


def reminder_items(briefing: Briefing) -> list[Item]:
    """Return a row for each of the first few reminders that are not yet dismissed."""
    passed = waiting_reminders(briefing.world)
    items = [_passed_item(briefing.world, each) for each in passed[:_REMINDERS]]
    if len(passed) > _REMINDERS:
        items.append(Item(None, ["", muted(f"and {plural(len(passed) - _REMINDERS, 'more reminder')}")]))
    return items


def coming_items(briefing: Briefing) -> list[Item]:
    """Return a row for each thing that falls in the next three months."""
    world, items = briefing.world, []
    for day, text, subject in upcoming_events(world, _DAYS_AHEAD, briefing.parties):
        away = day - world.day
        when = muted(f"in {plural(away, 'day')}") if away > 0 else Span("today", "warn")
        if not briefing.on_screen:
            when = muted(f"{world.almanac.short(day)}, {when.text}")
        told = with_links(briefing.links, world.render(text), subject)
        items.append(Item(subject or DayRow(day), [when, told]))
    return items


def raid_items(briefing: Briefing) -> list[Item]:
    """Return a row for each region that has a raid's penalty."""
    world, items = briefing.world, []
    for raid in reversed(active_raids(world, world.day).values()):
        from tui.features.raids.wording import trouble_text

        region = world.require(Region, raid.region)
        items.append(Item(raid, [region.name, Span(trouble_text(world, raid), "bad")]))
    return items


def scarce_items(briefing: Briefing) -> list[Item]:
    """Return what is running low, and then the uniques that are dead."""
    world, items = briefing.world, []
    low = (stock for stock in world.all_stocks() if stock.capacity and stock.depleted)
    for stock in sorted(low, key=lambda stock: (stock.count, stock.creature, stock.region)):
        creature = world.require(Creature, stock.creature)
        region = None if stock.region == WORLD else world.require(Region, stock.region)
        if not (creature.retired or creature.rarity is Rarity.UNIQUE or (region and region.retired)):
            left = f"{stock.count:,} of {stock.capacity:,}" if stock.count else "none"
            where = Span(f"{left} left in {region.name if region else 'the world'}", "warn")
            items.append(Item(creature, [creature.name, [where, regrowth_note(world, stock)]]))
    for creature, fall in sorted(dead_uniques(world), key=lambda pair: -pair[1].day if pair[1] else 0):
        items.append(
            Item(creature, [creature.name, f"gone: {world.render(take_text(fall))}" if fall else "gone"])
        )
    return items
