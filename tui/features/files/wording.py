"""Words for import and export."""

from collections.abc import Sequence

from rules.base.text import first_few, plural
from saves.imports.report import ImportReport
from saves.left_out import LeftOut
from tui.text.lines import Line, Span, muted, title

_READINGS = 3
_WARNINGS = 4
_REASONS = 12


def report_text(report: ImportReport) -> str:
    return f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged"


def readings(report: ImportReport) -> list[str]:
    """How the file was understood."""
    lines = report.readings[:_READINGS]
    if len(report.readings) > _READINGS:
        lines.append(f"and {len(report.readings) - _READINGS:,} more ways of reading columns")
    if report.set_aside:
        lines.append(f"Passed over, unless chosen by number: {first_few(report.set_aside)}")
    return lines


def report_lines(report: ImportReport, warnings: Sequence[str] = ()) -> list[Line]:
    lines: list[Line] = [title(report_text(report))]
    lines += [Span(warning, "warn") for warning in warnings[:_WARNINGS]]
    if len(warnings) > _WARNINGS:
        lines.append(Span(f"and {plural(len(warnings) - _WARNINGS, 'more warning')}", "warn"))
    lines += [*map(muted, readings(report)), *report.preview]
    if more := report.added + report.updated + report.unchanged - len(report.preview):
        lines.append(muted(f"and {more:,} more"))
    return lines


def left_out_lines(left_out: Sequence[LeftOut]) -> list[Line]:
    """Return a line for each reason, with the first few parts of the source that it applies to."""
    places: dict[str, list[str]] = {}
    for where, why in left_out:
        places.setdefault(why, []).append(where)
    lines: list[Line] = [
        Span(f"Left out: {first_few(wheres, 3)}. {why}", "warn")
        for why, wheres in list(places.items())[:_REASONS]
    ]
    if more := sum(map(len, list(places.values())[_REASONS:])):
        lines.append(Span(f"and {plural(more, 'more part')} left out, which --json lists", "warn"))
    return lines
