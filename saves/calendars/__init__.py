"""Calendars from files: the built-in ones, a GM's own, and other tools' exports."""

import os
from pathlib import Path

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import name_key, one_line, printable, unknown_name
from rules.play.calendar_change import set_calendar
from rules.state.turn import Turn
from saves.calendars.result import CalendarFile, SeveralCalendars
from saves.codepages import decoded
from saves.locations import path_from
from saves.textfile import read_bytes, unfenced

BUILT_IN = ("plain", "gregorian", "rokugani")


_PLUGINS = ("calendarium", "fantasy-calendar")  # the second is its former name
# A vault's settings folder may be renamed, and the GM may point at any folder on the way down.
_PLACES = (
    ".obsidian/plugins/{}/data.json",
    ".*/plugins/{}/data.json",
    "plugins/{}/data.json",
    "{}/data.json",
)


def calendarium_data(vault: Path) -> Path:
    """Return the path of Calendarium's data.json in an Obsidian vault."""
    found = [
        path for name in _PLUGINS for place in _PLACES for path in sorted(vault.glob(place.format(name)))
    ]
    if vault.name in _PLUGINS:
        found.append(vault / "data.json")
    for path in found:
        if path.is_file() and path.resolve().is_relative_to(vault.resolve()):
            return path
    raise Refusal(
        f"The folder “{str(vault)[-200:]}” has no Calendarium data in .obsidian/plugins. "
        "Give the top folder of the vault, or a calendar file."
    )


def load_calendar(source: str, pick: str | None = None) -> CalendarFile:
    """Load a built-in calendar by name, or the one in a file or vault. `pick` chooses among several."""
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
    for warning in warnings:
        file.skipped[f"Any letters of another code page. {warning}".removesuffix(".")] = [""]
    return replace(file, path=printable(Path(source).name))


def use_calendar(turn: Turn, source: str, pick: str | None = None, today: str | None = None) -> CalendarFile:
    """Load a calendar and make it the campaign's."""
    file = load_calendar(source, pick)
    set_calendar(turn, file, today)
    return file
