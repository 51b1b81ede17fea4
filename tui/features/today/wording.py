"""What day is it, and what needs me?"""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from rules.base.record import Dated
from rules.base.text import plural
from rules.chase.outcome import hunters_text
from rules.records.chase import Chase
from rules.records.scales import Rarity
from rules.records.search import Doubt, Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import WORLD, Creature, Party, Region
from rules.search.modifiers import active_raids
from rules.search.plan import coming_save
from rules.state.campaign import Campaign
from rules.state.story import story
from rules.state.turn import Past
from rules.world.doubts import open_doubts
from rules.world.populations import deed_text, fallen
from rules.world.reminders import falling
from tui.features.chase.wording import chase_state
from tui.features.doubts.wording import change_text
from tui.features.journal.wording import entry_cell
from tui.features.raids.wording import trouble_text
from tui.features.search.wording import hunt_names, state_text, waiting_hunts
from tui.features.travel.wording import goal_text, journey_state
from tui.text.lines import Line, Span, muted, signed, title
from tui.text.listing import Listing

AHEAD = 14  # days of reminders
_FEW = 4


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
        change = Span(f"in doubt: {change_text(subject)}", "warn")
        return Item(subject, [subject.subject.capitalize(), [change, f". {campaign.tell(subject.text)}"]])
    if isinstance(subject, Chase):
        return Item(
            subject,
            [f"Chase {subject.id}", [f"{campaign.tell(hunters_text(subject))}. ", chase_state(subject)]],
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
            party = campaign.the(Party, journey.party).name
            cells = [party, "journey to", goal_text(campaign, journey), journey_state(campaign, journey)]
            items.append(Item(journey, cells))
    return items


def _few(items: list[Item], what: str) -> list[Item]:
    return (
        items
        if len(items) <= _FEW + 1
        else [*items[:_FEW], Item(None, ["", muted(f"and {len(items) - _FEW:,} more {what}")])]
    )


def _land(campaign: Campaign) -> list[Item]:
    raids = [
        Item(raid, [campaign.the(Region, raid.region).name, Span(trouble_text(campaign, raid), "bad")])
        for raid in reversed(active_raids(campaign, campaign.day).values())
    ]
    scarce = []
    for stock in sorted(
        (s for s in campaign.all_stocks() if s.capacity and s.depleted),
        key=lambda s: (s.count, s.creature, s.region),
    ):
        creature = campaign.the(Creature, stock.creature)
        region = None if stock.region == WORLD else campaign.the(Region, stock.region)
        if not (creature.retired or creature.rarity is Rarity.UNIQUE or (region and region.retired)):
            left = f"near its end: {stock.count:,} of {stock.capacity:,} left" if stock.count else "none left"
            scarce.append(
                Item(
                    creature,
                    [creature.name, Span(f"{left} in {region.name if region else 'the world'}", "warn")],
                )
            )
    falls = sorted(fallen(campaign), key=lambda pair: -pair[1].day if pair[1] else 0)
    gone = [
        Item(c, [c.name, f"gone: {campaign.tell(deed_text(fall))}" if fall else "gone"]) for c, fall in falls
    ]
    return [*_few(raids, "regions in trouble"), *_few(scarce, "running low"), *_few(gone, "fallen")]


def _reminders(campaign: Campaign) -> list[Item]:
    items = []
    for reminder, days in falling(campaign, campaign.day, campaign.day + AHEAD):
        away = days[0] - campaign.day
        items.append(
            Item(
                reminder,
                [muted(f"in {plural(away, 'day')}") if away else Span("today", "warn"), reminder.text],
            )
        )
    return _few(items, "on the calendar")


def today_listing(
    campaign: Campaign, past: Past, lately: int = 5, parties: Collection[int] | None = None
) -> Listing:
    decisions = waiting(campaign, parties)
    out = sorted(
        (hunt for hunt in campaign.all(Hunt) if hunt not in decisions and _theirs(hunt, parties)),
        key=lambda hunt: (hunt.due, hunt.id),
    )
    recent = islice(story(campaign, past), lately)
    parts = {
        "Waiting on you": [_item(campaign, past, each) for each in decisions],
        "Under way": [*_journeys(campaign, parties), *(_item(campaign, past, hunt) for hunt in out)]
        or [Item(None, [muted("No party is out.")])] * (not decisions),
        "Reminders": _reminders(campaign),
        "The land": _land(campaign),
        "Lately": [
            Item(entry, [muted(f"Day {entry.dated}"), entry_cell(campaign, entry)]) for entry in recent
        ],
    }
    items: list[Item] = []
    for heading, rows in parts.items():
        if rows:
            items += [Item(None, [""])] * bool(items) + [Item(None, [title(heading)]), *rows]
    return Listing(("", "", "", "", ">", ""), items, lambda item: item.cells, "", lambda item: item.subject)
