"""Days as the GM types them, in a campaign."""

from rules.base.refusal import Refusal
from rules.calendar.typed import parse_day
from rules.state.campaign import Campaign


def typed_day(campaign: Campaign, text: str | None, lean: str = "past") -> int:
    """Nothing typed means today."""
    if text is None or not text.strip():
        return campaign.day
    day = parse_day(campaign.almanac, text, campaign.day, lean)
    if lean == "near" and day < 0:  # a date without a year seldom means before the campaign began
        return parse_day(campaign.almanac, text, campaign.day, "future")
    return day


def past_day(campaign: Campaign, text: str | None, what: str) -> int:
    day = typed_day(campaign, text)
    if day > campaign.now.day:
        raise Refusal(
            f"{what} cannot be dated day {day}, as today is day {campaign.now.day}. "
            "For something yet to come, add a reminder."
        )
    return day


def played_day(campaign: Campaign, text: str | None, what: str) -> int:
    """A day from the campaign's first to the world's."""
    day = past_day(campaign, text, what)
    if day < 0:
        raise Refusal(f"{what} cannot be dated day {day}, before the campaign began. Give day 0 or later.")
    return day
