"""Words for doubts."""

from rules.records.search import Doubt, Hunt, Save
from rules.search.doubts import revised
from rules.search.outcome import dice_text, learned_text
from rules.state.campaign import Campaign
from rules.state.history import find_by_id
from rules.state.turn import Past
from tui.cli.base import Json, fields_of
from tui.text.lines import Line, facts, title

_CHANGES = {
    "gone": "nothing was there to find",
    "alive": "there was one to find",
    "short": "fewer were there to take",
    "unheld": "fewer were held",
}


def doubt_json(doubt: Doubt) -> Json:
    """One of `hunt`, `chase` and `record` says what is in doubt."""
    subject = {"hunt": doubt.hunt or None, "chase": doubt.chase or None, "record": doubt.fact or None}
    return subject | fields_of(doubt, "was now cause") | {"save": doubt.save + 1 if doubt.hunt else None}


def change_text(doubt: Doubt) -> str:
    if doubt.cause in _CHANGES:
        return _CHANGES[doubt.cause]
    return f"{doubt.was} either way" if doubt.was is doubt.now else f"{doubt.was} would be {doubt.now}"


def doubt_text(campaign: Campaign, doubt: Doubt) -> str:
    return f"{doubt.subject.capitalize()}, {change_text(doubt)}. {campaign.render(doubt.text)}"


def doubt_lines(campaign: Campaign, doubt: Doubt, past: Past | None) -> list[Line]:
    def told(save: Save) -> Line:
        return [title(dice_text(save)), f". {campaign.render(learned_text(save))}"]

    lines: list[Line] = [f"{campaign.render(doubt.text)}."]
    if past is None or not doubt.hunt or doubt.cause == "short":
        return lines
    hunt = find_by_id(campaign, past, Hunt, doubt.hunt)
    now = revised(campaign, past, hunt, doubt.save, doubt.cause, doubt.add)
    return [*lines, "", *facts(("As rolled", told(hunt.saves[doubt.save])), ("Revised", told(now)))]
