"""The UI's actions and pages for hunters."""

from rules.records.chase import Hunter
from rules.records.world import Party
from rules.state.campaign import World
from tui.features.files.importing import import_pasted
from tui.features.hunters.forms import edit_form, hunter_form, membership_form
from tui.features.hunters.wording import hunter_lines, hunter_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing


class HuntersPage(ListPage):
    name = "Hunters"
    section = Section.CHASE
    add_action = "add-hunter"
    hints = "chase add edit import retire dice"
    sheet_kind = "hunters"

    def listing(self, world: World) -> Listing:
        return hunter_listing(world)

    def paste(self, text: str) -> None:
        if self.typing:
            super().paste(text)
        else:
            self.ui.guarded(lambda: import_pasted(self.ui, self.sheet_kind, text))


def _members_in_use(ui: UiState) -> bool:
    return isinstance(ui.subject, Hunter) or any(hunter.party for hunter in ui.world.all(Hunter))


FEATURE = Feature(
    actions=[
        Action(
            "add-hunter",
            "Add hunter: a character for the chase",
            hunter_form,
            words="new create character pc player",
        ),
        Action(
            "member",
            "Member: name one of a party, who may hold Facts",
            membership_form,
            on=(Party, Hunter),
            words="add new person npc guide harpy",
            listed=_members_in_use,
        ),
    ],
    pages=[HuntersPage],
    kinds=[Kind(Hunter, hunter_lines, edit_form, retire_named, history=True)],
)
