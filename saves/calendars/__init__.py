"""Calendars from files: the built-in ones, a GM's own, and other tools' exports."""

from pathlib import Path

from rules import limits
from rules.names import fold, one_line
from rules.refusal import Refusal
from saves.calendars.result import CalendarFile, DatedNote, SeveralCalendars

__all__ = ["BUILT_IN", "CalendarFile", "DatedNote", "SeveralCalendars", "load_calendar"]

BUILT_IN: tuple[str, ...] = ("plain", "gregorian", "rokugani")


def _file_text(source: str) -> str:
    from charset_normalizer import from_bytes

    remedy = f"Give the path of a calendar file, or one of: {', '.join(BUILT_IN)}."
    try:
        path = Path(source).expanduser()
        if path.is_dir():
            raise Refusal(f"It is a folder. {remedy}")
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (FileNotFoundError, ValueError, RuntimeError):
        raise Refusal(f"There is no such file. {remedy}") from None
    except OSError as error:
        raise Refusal(f"It cannot be read ({error.strerror}). {remedy}") from None
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"It is larger than {limits.FILE_BYTES // 2**20} MB. Export the calendar by itself.")
    return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")


def load_calendar(source: str, pick: str | None = None) -> CalendarFile:
    """A built-in calendar by name, or the one in a file. `pick` chooses among several in a file."""
    from saves.calendars.formats import read

    if fold(source) in BUILT_IN:
        return read((Path(__file__).parent / f"{fold(source)}.toml").read_text("utf-8"), None)
    try:
        return read(_file_text(source), pick)
    except SeveralCalendars:
        raise
    except Refusal as refusal:
        raise Refusal(one_line(f"Cannot use the calendar “{source[-200:]}”. {refusal}")) from None
