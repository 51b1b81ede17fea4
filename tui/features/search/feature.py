"""The UI's actions and pages for the search."""

from rules.map.atlas import Spot
from rules.records.search import Hunt
from rules.records.unfinished import Forage
from rules.records.world import Creature, Party, Region
from rules.search.due import interrupted_forages
from rules.state.campaign import World
from rules.state.history import newest_records
from tui.features.search.amending import edit_hunt, edit_search, end_hunt, end_search
from tui.features.search.foraging import drop, forage_form, resume
from tui.features.search.forms import play_hunt
from tui.features.search.planning import where_form
from tui.features.search.starting import hunt_form, repeat_hunt
from tui.features.search.wording import Searches, forage_lines, hunt_lines, hunt_listing, waiting_hunts
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class HuntsPage(ListPage):
    name = "Hunts"
    section = Section.JOURNAL
    add_action = "hunt"
    hints = "details edit retire hunt search undo"
    sheet_kind = "hunts"

    def listing(self, world: World) -> Listing:
        return hunt_listing(world, newest_records(self.ui.past_view or world.now, self.ui.past, Hunt))


FEATURE = Feature(
    actions=[
        Action(
            "hunt",
            "Hunt: send a party out after a creature",
            hunt_form,
            on=(Region, Creature, Party, Spot),
            words="search track start detachment forgotten late",
        ),
        Action(
            "repeat", "Repeat: send a party on its last hunt again", repeat_hunt, on=(Party,), words="again"
        ),
        Action(
            "where",
            "Where to hunt: rank the regions, or the game by its yield",
            where_form,
            read_only=True,
            on=(Creature, Party),
            words="planner odds best feed rations",
        ),
        Action(
            "forage",
            "Forage: hunt until some days or kills",
            forage_form,
            on=(Region, Creature, Party),
            words="food gather",
        ),
    ],
    pages=[HuntsPage],
    kinds=[
        Kind(
            Hunt,
            hunt_lines,
            edit_hunt,
            end_hunt,
            open=play_hunt,
            waiting=waiting_hunts,
            retire_text="Give it up, or strike it out if it is over",
        ),
        Kind(Searches, edit=edit_search, retire=end_search, heading="Forage"),
        Kind(
            Forage,
            forage_lines,
            retire=drop,
            open=resume,
            waiting=interrupted_forages,
            open_text="Go on with it",
            retire_text="Drop it",
        ),
    ],
)
