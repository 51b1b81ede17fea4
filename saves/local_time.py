"""The real times at which entries were made."""

from datetime import UTC, datetime, timedelta

from rules.state.entries import Entry


def local_date(entry: Entry) -> str:
    """Return the date of an entry on this machine's clock, as 2026-03-14."""
    return datetime.fromisoformat(entry.at).astimezone().date().isoformat()


def time_since(entry: Entry) -> timedelta:
    return datetime.now(UTC) - datetime.fromisoformat(entry.at)
