"""Words for reminders."""

from rules.base import limits
from rules.calendar.repeats import repeat_text
from rules.records.world import Reminder
from rules.state.campaign import Campaign
from rules.world.reminders import next_day
from tui.text.lines import Line, facts, muted, title
from tui.text.listing import Listing


def next_text(campaign: Campaign, reminder: Reminder) -> Line:
    if reminder.retired:
        return muted("retired")
    day = next_day(campaign, reminder, campaign.day, max(campaign.day, reminder.day) + limits.ADVANCE_DAYS)
    return muted("past") if day is None else campaign.almanac.short(day)


def reminder_listing(campaign: Campaign) -> Listing:
    def soon(reminder: Reminder) -> tuple[bool, bool, int]:
        day = next_day(campaign, reminder, campaign.day, max(campaign.day, reminder.day) + limits.FORAGE_DAYS)
        return reminder.retired, day is None, -reminder.day if day is None else day

    def cells(r: Reminder) -> list[Line]:
        kind = f"{'public' if r.public else 'GM'}{', halts an advance' if r.stop else ''}"
        return [str(r.id), next_text(campaign, r), repeat_text(r.repeat), kind, r.text]

    return Listing(
        (">No.", "Next", "Repeats", "For", "Reminder"),
        sorted(campaign.all(Reminder), key=soon),
        cells,
        "No reminders yet.",
        sort_keys={"Next": soon},
    )


def reminder_lines(campaign: Campaign, reminder: Reminder) -> list[Line]:
    about = facts(
        ("First", campaign.almanac.short(reminder.day)),
        ("Next", next_text(campaign, reminder)),
        ("Repeats", repeat_text(reminder.repeat)),
        ("Seen by", "every party too, once it has fallen" if reminder.public else "the GM alone"),
        ("Advance", "stops here" if reminder.stop else "reports it and goes on"),
    )
    return [title(f"Reminder {reminder.id}"), reminder.text, "", *about]
