"""What reading a calendar file gives."""

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.calendar.model import Calendar, Date
from rules.calendar.repeats import Repeat


class DatedNote(Struct, frozen=True):
    text: str
    date: Date
    repeat: Repeat
    public: bool


class CalendarFile(Struct, frozen=True):
    calendar: Calendar
    today: Date
    notes: list[DatedNote]
    dropped: list[str]


class SeveralCalendars(Refusal):
    def __init__(self, names: list[str]) -> None:
        super().__init__(
            f"The file holds several calendars: {', '.join(names)}. Choose one with --pick NAME."
        )
        self.names = names
