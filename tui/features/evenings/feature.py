"""The UI's actions and pages for evenings of play, and for parties that are behind."""

from rules.records.story import Evening
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.evenings import EVENINGS
from tui.features.evenings.forms import catch_up, change_tables, evening_form, show_previously, title_form
from tui.features.evenings.wording import evening_lines, evening_listing
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.lines import Line
from tui.text.listing import Listing


class EveningsPage(ListPage):
    name = "Evenings"
    section = Section.JOURNAL
    add_action = "evening"
    hints = "add edit recap note search"
    words = "sessions"

    def listing(self, world: World) -> Listing:
        return evening_listing(self.ui.past_view or world.now, self.ui.past)


def _describe(world: World, evening: Evening, past: Past | None) -> list[Line]:
    """Describe an evening, which may be another group's and later than the day on view."""
    return evening_lines(world if evening.day <= world.day else world.now, evening, past)


FEATURE = Feature(
    actions=[
        Action("catch-up", "Catch up: bring parties to the world's day", catch_up),
        Action(
            "evening",
            "Begin an evening: mark the start of a session",
            evening_form,
            words="session new start game night",
        ),
        Action("table", "Change tables: an evening for another group", change_tables, words="session switch"),
        Action("previously", "Previously: where this table left off", show_previously, words="last session"),
    ],
    pages=[EveningsPage],
    kinds=[Kind(Evening, _describe, title_form, toggle_struck(EVENINGS), history=True)],
)
