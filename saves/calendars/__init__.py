"""Calendars from files: the built-in ones, a GM's own, and other tools' exports."""

import os
from pathlib import Path

from rules.base.refusal import Refusal
from rules.base.text import name_key, one_line, unknown_name
from saves.calendars.result import CalendarFile, SeveralCalendars
from saves.calendars.vault import calendarium_data
from saves.codepages import decoded
from saves.locations import path_from
from saves.textfile import read_bytes, unfenced

BUILT_IN = ("plain", "gregorian", "rokugani")


def load_calendar(source: str, pick: str | None = None) -> CalendarFile:
    """A built-in calendar by name, or the one in a file or a vault. `pick` chooses among several."""
    from saves.calendars.formats import read

    if name_key(source) in BUILT_IN:
        return read((Path(__file__).parent / f"{name_key(source)}.toml").read_text("utf-8"), None)
    if source.isalpha() and not os.path.exists(source):  # noqa: PTH110 (Path's own raises for a name too long)
        raise unknown_name("calendar or file", source, BUILT_IN)
    if os.path.isdir(path := path_from(source)):  # noqa: PTH112 (Path's own raises for a name too long)
        source = str(calendarium_data(path))
    data = read_bytes(source)
    try:
        text, warnings = decoded(data, remedy="save it again as UTF-8")
        file = read(unfenced(text), pick)
    except SeveralCalendars:
        raise
    except Refusal as refusal:
        raise Refusal(one_line(f"Cannot use the calendar “{source[-200:]}”. {refusal}")) from None
    file.dropped.extend(f"Any letters of another code page. {warning}" for warning in warnings)
    return file
