"""The rows of the briefing. A feature is imported once it has a row, as most have none on most days."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.base.record import Dated
from rules.base.text import plural
from rules.play.upcoming import coming
from rules.records.chase import Chase
from rules.records.doubts import Doubt
from rules.records.scales import Rarity
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.waiting import Forage, PassedReminder
from rules.records.world import WORLD, Creature, Party, Region, Reminder
from rules.search.due import interrupted_forages, last_hunt
from rules.search.modifiers import active_raids
from rules.search.plan import coming_save
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.conflicts import doubt_subject, open_doubts
from rules.world.populations import deed_text, fallen
from rules.world.reminders import waiting_reminders
from tui.features.raids.wording import trouble_text
from tui.features.search.wording import hunt_names, state_text, terms_text, waiting_hunts
from tui.text.lines import Line, Span, muted, signed
from tui.text.phrases import regrowth_note

_REMINDERS = 4  # of those that wait


class DayRow(NamedTuple):
    """A row that stands for a day of the calendar."""

    day: int


class Item(NamedTuple):
    subject: object  # None for a heading
    cells: Sequence[Line]


def _theirs(record: Dated, parties: Collection[int] | None) -> bool:
    return parties is None or not record.party_ids or any(party in parties for party in record.party_ids)


def waiting(campaign: Campaign, parties: Collection[int] | None = None) -> list[Hunt | Doubt | Chase]:
    """The decisions before the GM, in the order to take them: everyone's, or those of some parties."""
    hunts = [hunt for hunt in waiting_hunts(campaign) if _theirs(hunt, parties)]
    chases = [chase for chase in campaign.all(Chase) if _theirs(chase, parties)]
    return [*hunts, *open_doubts(campaign), *sorted(chases, key=lambda chase: chase.id)]


def _item(campaign: Campaign, past: Past, subject: Hunt | Doubt | Chase) -> Item:
    if isinstance(subject, Doubt):
        from tui.features.doubts.wording import change_text

        change = Span(f"in doubt: {change_text(campaign, subject)}", "warn")
        return Item(
            subject, [doubt_subject(subject).capitalize(), [change, f". {campaign.render(subject.text)}"]]
        )
    if isinstance(subject, Chase):
        from rules.chase.outcome import hunters_text
        from tui.features.chase.wording import chase_state

        return Item(
            subject,
            [f"Chase {subject.id}", [f"{campaign.render(hunters_text(subject))}. ", chase_state(subject)]],
        )
    cells = [*hunt_names(campaign, subject), state_text(campaign, subject)]
    if subject.stage is Stage.SEARCHING:
        plan = coming_save(campaign, past, subject)
        cells += [signed(plan.net), f"find {float(plan.find):.0%}" if plan.find else Span("no find", "bad")]
    return Item(subject, cells)


def _journeys(campaign: Campaign, parties: Collection[int] | None) -> list[Item]:
    items = []
    for journey in sorted(campaign.all(Journey), key=lambda journey: (journey.due, journey.id)):
        if _theirs(journey, parties):
            from tui.features.travel.wording import goal_text, journey_state

            party = campaign.require(Party, journey.party).name
            cells = [party, "journey to", goal_text(campaign, journey), journey_state(campaign, journey)]
            items.append(Item(journey, cells))
    return items


def _passed_item(campaign: Campaign, passed: PassedReminder) -> Item:
    again = muted(" (and again since)" if passed.first < min(passed.last, campaign.day) else "")
    text = Span(campaign.require(Reminder, passed.reminder).text, "warn")
    return Item(passed, [campaign.almanac.short(passed.first), [text, again]])


def _forage_item(campaign: Campaign, job: Forage) -> Item:
    quarry = f"for {campaign.require(Creature, job.creature).name}, {terms_text(campaign, job)}"
    return Item(
        job, [campaign.require(Party, job.party).name, [Span("forage interrupted", "warn"), f": {quarry}"]]
    )


def waiting_items(campaign: Campaign, past: Past, parties: Collection[int] | None) -> list[Item]:
    items = [_item(campaign, past, each) for each in waiting(campaign, parties)]
    items += [_forage_item(campaign, job) for job in interrupted_forages(campaign, parties)]
    passed = waiting_reminders(campaign)
    items += [_passed_item(campaign, each) for each in passed[:_REMINDERS]]
    if len(passed) > _REMINDERS:
        items.append(Item(None, ["", muted(f"and {plural(len(passed) - _REMINDERS, 'more reminder')}")]))
    return items


def under_way(campaign: Campaign, past: Past, parties: Collection[int] | None) -> list[Item]:
    due = waiting_hunts(campaign)
    out = [hunt for hunt in campaign.all(Hunt) if hunt not in due and _theirs(hunt, parties)]
    out.sort(key=lambda hunt: (hunt.due, hunt.id))
    return [*_journeys(campaign, parties), *(_item(campaign, past, hunt) for hunt in out)]


def idle(campaign: Campaign, parties: Collection[int] | None) -> list[Item]:
    """Those who hunted last come first, as they are the likeliest to go again."""
    busy = {hunt.party for hunt in campaign.all(Hunt) if hunt.ended is None}
    busy |= {journey.party for journey in campaign.all(Journey)}
    free = [
        each
        for each in campaign.active(Party)
        if each.id not in busy and (parties is None or each.id in parties)
    ]
    habits = {party.id: last for party in free if (last := last_hunt(campaign, party.id))}
    items = []
    for party in sorted(free, key=lambda party: -habits[party.id].id if party.id in habits else 0):
        about = [plural(party.size, "person", "people")]
        if last := habits.get(party.id):
            creature, region = (
                campaign.require(Creature, last.creature),
                campaign.require(Region, last.region),
            )
            about.append(f"last after {creature.name} in {region.name}")
        if (behind := campaign.day - campaign.party_day(party.id)) > 0:
            about.append(f"{plural(behind, 'day')} behind")
        items.append(Item(party, [party.name, muted(", ".join(about))]))
    return items


def coming_up(campaign: Campaign, days: int, parties: Collection[int] | None) -> list[Item]:
    items = []
    for day, text, subject in coming(campaign, days, parties):
        away = day - campaign.day
        when = muted(f", in {plural(away, 'day')}" if away > 0 else "") if away else Span(", today", "warn")
        items.append(
            Item(subject or DayRow(day), [campaign.almanac.short(day), [campaign.render(text), when]])
        )
    return items


def raids(campaign: Campaign) -> list[Item]:
    return [
        Item(raid, [campaign.require(Region, raid.region).name, Span(trouble_text(campaign, raid), "bad")])
        for raid in reversed(active_raids(campaign, campaign.day).values())
    ]


def scarce(campaign: Campaign) -> list[Item]:
    """What is running low, and then the uniques that are gone."""
    items = []
    low = (stock for stock in campaign.all_stocks() if stock.capacity and stock.depleted)
    for stock in sorted(low, key=lambda stock: (stock.count, stock.creature, stock.region)):
        creature = campaign.require(Creature, stock.creature)
        region = None if stock.region == WORLD else campaign.require(Region, stock.region)
        if not (creature.retired or creature.rarity is Rarity.UNIQUE or (region and region.retired)):
            left = f"{stock.count:,} of {stock.capacity:,}" if stock.count else "none"
            where = Span(f"{left} left in {region.name if region else 'the world'}", "warn")
            items.append(Item(creature, [creature.name, [where, regrowth_note(campaign, stock)]]))
    for creature, fall in sorted(fallen(campaign), key=lambda pair: -pair[1].day if pair[1] else 0):
        items.append(
            Item(creature, [creature.name, f"gone: {campaign.render(deed_text(fall))}" if fall else "gone"])
        )
    return items
