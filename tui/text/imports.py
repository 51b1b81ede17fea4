"""The lines that report an import."""

from collections.abc import Sequence

from rules.base.text import plural
from saves.imports.accounting import by_reason
from saves.imports.report import ImportReport
from saves.left_out import LeftOut
from tui.text.lines import Line, Span, muted, title

PLACES_IN_DRY_RUN = 200  # that are listed for each reason to leave something out
_READINGS = 3
_WARNINGS = 4
_REASONS = 12


def report_text(report: ImportReport) -> str:
    return f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} unchanged"


def reading_lines(report: ImportReport) -> list[Line]:
    """Return the lines that say how the columns were read."""
    lines = report.readings[:_READINGS]
    if len(report.readings) > _READINGS:
        lines.append(f"and {len(report.readings) - _READINGS:,} more ways of reading columns")
    return [muted(line) for line in lines]


def left_out_lines(left_out: Sequence[LeftOut], places: int = 3) -> list[Line]:
    """Return a line for each reason, with the first few parts of the source that it applies to."""
    sentences = by_reason(left_out, places)
    lines: list[Line] = [Span(sentence, "warn") for sentence in sentences[: max(_REASONS, places)]]
    if more := len(sentences) - len(lines):
        lines.append(Span(f"and parts left out for {plural(more, 'more reason')}", "warn"))
    return lines


def preview_lines(report: ImportReport, warnings: Sequence[str] = (), places: int = 3) -> list[Line]:
    """Return what an import would do: its totals, warnings, parts left out and first rows."""
    lines: list[Line] = [title(report_text(report)), *report.fallbacks]
    lines += [Span(warning, "warn") for warning in warnings[:_WARNINGS]]
    if len(warnings) > _WARNINGS:
        lines.append(Span(f"and {plural(len(warnings) - _WARNINGS, 'more warning')}", "warn"))
    lines += [*left_out_lines(report.left_out, places), *reading_lines(report), *report.preview]
    if more := report.added + report.updated + report.unchanged - len(report.preview):
        lines.append(muted(f"and {more:,} more"))
    return lines
