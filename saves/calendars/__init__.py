"""Calendars from files: the built-in ones, a GM's own, and other tools' exports."""

from pathlib import Path

from rules.base.refusal import Refusal
from rules.base.text import fold, one_line, unknown
from saves.calendars.result import CalendarFile, SeveralCalendars
from saves.textfile import decode, read_bytes, unfenced

BUILT_IN = ("plain", "gregorian", "rokugani")


def load_calendar(source: str, pick: str | None = None) -> CalendarFile:
    """A built-in calendar by name, or the one in a file. `pick` chooses among several in a file."""
    from saves.calendars.formats import read

    if fold(source) in BUILT_IN:
        return read((Path(__file__).parent / f"{fold(source)}.toml").read_text("utf-8"), None)
    if source.isalpha() and not Path(source[:200]).exists():
        raise unknown("calendar or file", source, BUILT_IN)
    data = read_bytes(source)
    try:
        return read(unfenced(decode(data)), pick)
    except SeveralCalendars:
        raise
    except Refusal as refusal:
        raise Refusal(one_line(f"Cannot use the calendar “{source[-200:]}”. {refusal}")) from None
