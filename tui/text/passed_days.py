"""Words for what the passing days went by."""

from rules.play.upcoming import gone_by
from rules.state.campaign import Campaign
from tui.text.lines import Line


def passed_texts(campaign: Campaign, start: int, end: int) -> list[str]:
    return [campaign.render(each.text) for each in gone_by(campaign, start, end)]


def passed_lines(texts: list[str]) -> list[Line]:
    return [f"Meanwhile: {'; '.join(texts)}"] if texts else []
