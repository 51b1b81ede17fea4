"""Words for the journal."""

from collections.abc import Iterable

from rules.state.campaign import Campaign
from rules.state.entries import Entry
from tui.text.lines import Line, Span, facts, muted, title
from tui.text.listing import Listing
from tui.text.phrases import day_text

_ROLES = {"raid": "bad", "amend": "warn", "evening": "title", "time": "muted"}


def entry_cell(campaign: Campaign, entry: Entry) -> list[Span]:
    kind = [Span(f"{entry.kind.capitalize()}: ", "key")] if entry.kind.endswith("note") else []
    return [*kind, Span(campaign.tell(entry.text), _ROLES.get(entry.kind, ""))]


def journal_listing(campaign: Campaign, entries: Iterable[Entry]) -> Listing:
    return Listing(
        (">Day", "Date", "What happened"),
        entries,
        lambda entry: (
            str(entry.dated),
            muted(campaign.almanac.short(entry.dated)),
            entry_cell(campaign, entry),
        ),
        "Nothing in the journal matches.",
    )


def entry_lines(campaign: Campaign, entry: Entry) -> list[Line]:
    late = f"on day {entry.day}, " if entry.on is not None else ""
    seen = {"note": "the GM alone", "public note": "players too, in recaps"}.get(entry.kind, "")
    about = facts(
        ("Seen by", seen), ("Recorded", f"{late}{entry.at[:16].replace('T', ' ')} UTC, entry {entry.number}")
    )
    return [title(day_text(campaign, entry.dated)), campaign.tell(entry.text), "", *about]
