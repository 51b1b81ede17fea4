"""Days as the GM types them, in a campaign."""

import re

from rules.base.refusal import Refusal
from rules.derived.order import FOREVER
from rules.records.story import Evening
from rules.state.campaign import Campaign
from rules.state.history import require_not_struck

_EVENING = r"(?:the )?(?:(?P<which>first|previous|last|latest|this) evening|evening ?#?(?P<number>[0-9]+))"


def typed_evening(campaign: Campaign, text: str, party: int = 0) -> Evening | None:
    """Return the evening that `evening 2` or `last evening` means, or None for other text.

    Given a party, only its own evenings are first, last or previous. A month named Evening comes first.
    """
    from rules.calendar.date_parsing import normalize_time_text
    from rules.calendar.month_names import match_named_dates

    match = re.fullmatch(_EVENING, normalize_time_text(text))
    if match is None or match_named_dates(campaign.almanac.calendar, match[0]):
        return None
    evenings = sorted(campaign.index().during(Evening, -FOREVER, FOREVER), key=lambda evening: evening.id)
    if not evenings:
        raise Refusal("No evening has begun yet. Give a day or a date.")
    if match["number"]:
        return require_not_struck(campaign, Evening, int(match["number"]))
    theirs = [evening for evening in evenings if not party or evening.includes(party)] or evenings
    if match["which"] == "previous" and len(theirs) == 1:
        raise Refusal("There is no evening before this one. Give “this evening”, a day or a date.")
    return theirs[{"first": 0, "previous": -2}.get(match["which"], -1)]


def typed_day(campaign: Campaign, text: str | None, lean: str = "past") -> int:
    """Return the day that the GM typed, or today if nothing was typed. `lean` chooses a missing year."""
    from rules.calendar.date_parsing import parse_day

    if text is None or not text.strip():
        return campaign.day
    if evening := typed_evening(campaign, text):
        return evening.day
    day = parse_day(campaign.almanac, text, campaign.day, lean)
    if lean == "near" and day < 0:  # a date without a year seldom means before the campaign began
        return parse_day(campaign.almanac, text, campaign.day, "future")
    return day


def past_day(campaign: Campaign, text: str | None, what: str) -> int:
    """Return a typed day, or refuse one after the world's. `what` names the thing being dated."""
    day = typed_day(campaign, text)
    if day > campaign.now.day:
        raise Refusal(
            f"{what} cannot be dated {campaign.almanac.dated(day)}, as today is "
            f"{campaign.almanac.dated(campaign.now.day)}. "
            "Give today or an earlier day."
        )
    return day


def played_day(campaign: Campaign, text: str | None, what: str) -> int:
    """Return a typed day, or refuse one before day 0 or after the world's."""
    day = past_day(campaign, text, what)
    if day < 0:
        raise Refusal(
            f"{what} cannot be dated {campaign.almanac.dated(day)}, before the campaign began. Give day "
            "0 or later."
        )
    return day
