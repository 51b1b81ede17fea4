"""What the UI has for the search."""

from rules.play.amend_hunt import keep_saves
from rules.records.search import Doubt, Hunt
from rules.search.doubts import open_doubts
from rules.search.hunts import abandon_hunt
from rules.state.campaign import Campaign
from rules.state.history import latest, recall
from rules.state.turn import Past
from tui.features.search.forms import edit_hunt, play_hunt, rule_on
from tui.features.search.setting_out import forage_form, hunt_form, repeat_hunt, where_form
from tui.features.search.wording import doubt_lines, hunt_lines, hunt_listing, waiting_hunts
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.lines import Line
from tui.text.listing import Listing


def _describe_doubt(campaign: Campaign, doubt: Doubt, past: Past | None) -> list[Line]:
    return doubt_lines(campaign, doubt, recall(campaign, past, Hunt, doubt.hunt)) if past else []


class HuntsPage(ListPage):
    name = "Hunts"
    section = Section.JOURNAL
    adds = "hunt"
    hints = "details edit hunt search undo"
    table = "hunts"

    def listing(self, campaign: Campaign) -> Listing:
        entries = (entry for entry in self.ui.past() if entry.day <= campaign.day)
        return hunt_listing(campaign, latest(entries, Hunt))


FEATURE = Feature(
    actions=[
        Action(Group.SEARCH, 10, "hunt", "h", "hunt", "Hunt: send a party out", hunt_form),
        Action(Group.SEARCH, 30, "repeat", ".", "repeat", "Repeat a party's last hunt", repeat_hunt),
        Action(Group.SEARCH, 40, "where", "w", "where", "Where should they hunt?", where_form, looks=True),
        Action(
            Group.SEARCH, 50, "forage", "f", "forage", "Forage: hunt until some days or kills", forage_form
        ),
    ],
    pages=[HuntsPage],
    kinds=[
        Kind(
            Hunt,
            lambda campaign, hunt, _: hunt_lines(campaign, hunt),
            edit_hunt,
            lambda ui, hunt: ui.do(abandon_hunt, hunt.id),
            offers=lambda hunt: "next" if hunt.ended is None else "",
            open=play_hunt,
            waiting=waiting_hunts,
        ),
        Kind(
            Doubt,
            _describe_doubt,
            rule_on,
            lambda ui, doubt: ui.do(keep_saves, doubt.hunt, doubt.save + 1),
            history=True,
            open=rule_on,
            waiting=open_doubts,
        ),
    ],
)
