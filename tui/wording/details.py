"""Anything in full."""

from rules.records.chase import Chase, Event, Hunter
from rules.records.rulings import Ruling
from rules.records.search import Doubt, Hunt
from rules.records.world import Creature, Party, Raid, Region, Reminder, Table
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from rules.state.history import recall
from rules.state.turn import Past
from tui.wording import calendar, chase, journal, search, world
from tui.wording.lines import Line


def has_history(subject: object) -> bool:
    return isinstance(subject, Region | Creature | Party | Hunter | Event | Doubt)


def describe(campaign: Campaign, subject: object, past: Past | None) -> list[Line]:
    """Without `past` it is quick, and leaves out what must be read from the journal."""
    match subject:
        case Region():
            return world.region_lines(campaign, subject, past)
        case Creature():
            return world.creature_lines(campaign, subject, past)
        case Party():
            return world.party_lines(campaign, subject, past)
        case Raid():
            return world.raid_lines(campaign, subject)
        case Table():
            return world.table_lines(campaign, subject)
        case Ruling():
            return world.ruling_lines(campaign, subject)
        case Reminder():
            return calendar.reminder_lines(campaign, subject)
        case Entry():
            return journal.entry_lines(campaign, subject)
        case Hunt():
            return search.hunt_lines(campaign, subject)
        case Doubt() if past:
            return search.doubt_lines(campaign, subject, recall(campaign, past, Hunt, subject.hunt))
        case Hunter():
            return chase.hunter_lines(campaign, subject, past)
        case Chase():
            return chase.chase_lines(campaign, subject)
        case Event():
            return chase.event_lines(campaign, subject, past)
    return []
