"""The result of reading a calendar file."""

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.base.text import first_few
from rules.calendar.model import Calendar, Date
from rules.calendar.repeats import DatedNote
from saves.left_out import LeftOut

UNREAD = "Parts that Gamewarden does not read"


class CalendarFile(Struct, frozen=True):
    calendar: Calendar
    today: Date
    notes: list[DatedNote]
    skipped: dict[str, list[str]]  # each kind of thing that was not imported, with the names of those things
    path: str = ""
    has_weather: bool = False  # its own is not carried over, but the GM is offered ours

    @property
    def left_out(self) -> list[LeftOut]:
        """Return every part of the file that was not imported."""
        return [
            LeftOut(f"{self.path}, {name}" if name else self.path, f"Not carried over: {what}.")
            for what, names in self.skipped.items()
            for name in dict.fromkeys(names)
        ]

    @property
    def warnings(self) -> list[str]:
        """Return the same as `left_out`, shortened to one line for each kind of thing."""
        lines = []
        for what, names in self.skipped.items():
            examples = first_few(filter(None, names))
            if what == UNREAD:  # all of them, but without their paths
                examples = first_few((key.rpartition(".")[2] for key in names), 40)
            lines.append(f"Not carried over: {what}{f': {examples}' if examples else ''}.")
        return lines


class SeveralCalendars(Refusal):
    """The refusal for a file with several calendars, of which none was chosen."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(
            f"The file holds several calendars: {', '.join(names)}. Choose one.", field="pick NAME"
        )
        self.names = names
