"""The limits on a calendar. Every calendar is checked here before it is saved."""

from rules.base.refusal import Refusal, check_range
from rules.calendar.day_numbers import calendar_math
from rules.calendar.model import ONE_YEAR, Calendar, LeapRule

MAX_MONTHS = 400
MAX_MONTH_DAYS = 10_000
MAX_WEEKDAYS = 100
MAX_LEAP_DAYS = 400
MAX_RULE_TERMS = 100
MAX_MOONS = 50
MAX_YEAR = 1_000_000_000
MAX_CYCLE_DAYS = 10_000_000
_MAX_OFFSET = 1e13


def _check_rule(rule: LeapRule) -> None:
    check_range(len(rule), 0, MAX_RULE_TERMS, "The number of terms in a leap rule")
    for term in rule:
        check_range(term.every, 1, MAX_YEAR, "The years between leap years")
        check_range(term.offset, -MAX_YEAR, MAX_YEAR, "A leap offset")


def _check_days(days: float, low: float, high: float, what: str) -> None:
    if not low <= days <= high:  # also true of NaN
        raise Refusal(f"{what} cannot be {days:g} days. Give a number from {low:,.0f} to {high:,.0f}.")


def _check_year(calendar: Calendar) -> None:
    months = calendar.months
    if not any(month.days > 0 and not month.years for month in months):
        raise Refusal("The year has no days. Give it a month of at least one day that comes every year.")
    check_range(len(months), 1, MAX_MONTHS, "The number of months")
    check_range(len(calendar.weekdays), 1, MAX_WEEKDAYS, "The number of weekdays")
    check_range(len(calendar.leap_days), 0, MAX_LEAP_DAYS, "The number of leap days")
    check_range(calendar.first_weekday_year, -MAX_YEAR, MAX_YEAR, "The year")
    for leap in calendar.leap_days:
        check_range(leap.month + 1, 1, len(months), "The month of a leap day")
        check_range(leap.days, -MAX_MONTH_DAYS, MAX_MONTH_DAYS, "The days that a leap year adds")
        check_range(leap.after or 0, 0, MAX_MONTH_DAYS, "The day that a leap day follows")
        _check_rule(leap.years)
    for index, month in enumerate(months):
        check_range(month.days, 1, MAX_MONTH_DAYS, f"The days in {month.name}")
        leaps = [leap for leap in calendar.leap_days if leap.month == index]
        # A cut in one single year never adds to another.
        cuts = [leap for leap in leaps if [term.every for term in leap.years] == [ONE_YEAR]]
        changes = [leap.days for leap in leaps if leap not in cuts]
        totals = sum(min(x, 0) for x in changes), sum(max(x, 0) for x in changes)
        for days in *totals, *(cut.days for cut in cuts):
            check_range(month.days + days, 1, MAX_MONTH_DAYS, f"The days in {month.name} in a leap year")
        check_range(len(month.weekdays), 0, MAX_WEEKDAYS, f"The number of weekdays in {month.name}")
        _check_rule(month.years)
    if not calendar_math(calendar).months.per_period:
        raise Refusal("The year has only festivals. Give it at least one ordinary month.")


def check_calendar(calendar: Calendar) -> Calendar:
    """Return the calendar if it is usable and within the limits, and refuse it otherwise."""
    _check_year(calendar)
    check_range(len(calendar.seasons), 0, MAX_MONTHS, "The number of seasons")
    check_range(len(calendar.eras), 0, MAX_MONTHS, "The number of eras")
    check_range(len(calendar.moons), 0, MAX_MOONS, "The number of moons")
    _check_days(calendar.seasons_start, -_MAX_OFFSET, _MAX_OFFSET, "The seasons' offset")
    for season in calendar.seasons:
        _check_days(season.days, 0, MAX_CYCLE_DAYS, f"The length of {season.name}")
    for moon in calendar.moons:
        _check_days(moon.cycle, 1, MAX_CYCLE_DAYS, f"The cycle of {moon.name}")
        _check_days(moon.new, -_MAX_OFFSET, _MAX_OFFSET, f"The shift of {moon.name}")
        _check_rule(moon.reset.years if moon.reset else ())
        check_range(len(moon.phases), 0, MAX_MONTHS, f"The number of phases of {moon.name}")
        for phase in moon.phases:
            _check_days(phase.days, 0, MAX_CYCLE_DAYS, f"The phase {phase.name}")
    return calendar
