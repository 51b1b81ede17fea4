"""Days as the GM types them, in a campaign."""

import re
from itertools import islice

from rules.base.refusal import Refusal
from rules.records.world import Evening
from rules.state.campaign import Campaign
from rules.state.turn import Past

_EVENING = r"(?:the )?(?:(?P<which>first|previous|last|latest|this) evening|evening ?#?(?P<number>[0-9]+))"


def evening_day(campaign: Campaign, past: Past, text: str) -> int | None:
    """The day on which `evening 2` or `last evening` began. None for other text, or a month so named."""
    from rules.calendar.date_parsing import normalize_time_text
    from rules.calendar.month_names import match_named_dates

    match = re.fullmatch(_EVENING, normalize_time_text(text))
    if match is None or match_named_dates(campaign.almanac.calendar, match[0]):
        return None
    last = (campaign.now.get(Evening) or Evening()).number
    if not last:
        raise Refusal("No evening has begun yet. Give a day or a date.")
    number = int(match["number"] or {"first": 1, "previous": last - 1}.get(match["which"], last))
    marks = (entry for entry in past() if entry.kind == "evening")
    mark = next(islice(marks, last - number, None), None) if 1 <= number <= last else None
    if mark is None:
        raise Refusal(f"There is no evening {number}. Give one from 1 to {last}.")
    return mark.dated


def typed_day(campaign: Campaign, past: Past, text: str | None, lean: str = "past") -> int:
    """Nothing typed means today."""
    from rules.calendar.date_parsing import parse_day

    if text is None or not text.strip():
        return campaign.day
    if (day := evening_day(campaign, past, text)) is not None:
        return day
    day = parse_day(campaign.almanac, text, campaign.day, lean)
    if lean == "near" and day < 0:  # a date without a year seldom means before the campaign began
        return parse_day(campaign.almanac, text, campaign.day, "future")
    return day


def past_day(campaign: Campaign, past: Past, text: str | None, what: str) -> int:
    day = typed_day(campaign, past, text)
    if day > campaign.now.day:
        raise Refusal(
            f"{what} cannot be dated day {day}, as today is day {campaign.now.day}. "
            "For something yet to come, add a reminder."
        )
    return day


def played_day(campaign: Campaign, past: Past, text: str | None, what: str) -> int:
    """A day from the campaign's first to the world's."""
    day = past_day(campaign, past, text, what)
    if day < 0:
        raise Refusal(f"{what} cannot be dated day {day}, before the campaign began. Give day 0 or later.")
    return day
