"""The UI's actions and pages for creatures."""

from rules.records.world import Creature
from rules.state.campaign import World
from tui.features.creatures.forms import creature_form, creatures_form
from tui.features.creatures.wording import creature_lines, creature_listing, fallen_uniques
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class CreaturesPage(ListPage):
    name = "Creatures"
    section = Section.BESTIARY
    add_action = "add-creature"
    hints = "add edit retire population take import search mark"
    sheet_kind = "creatures"
    markable = True

    def listing(self, world: World) -> Listing:
        return creature_listing(world)


class FallenPage(ListPage):
    name = "Fallen"
    section = Section.BESTIARY
    add_action = "add-creature"
    hints = "details edit population past"
    suggests_adding = False

    def listing(self, world: World) -> Listing:
        return fallen_uniques(world)


FEATURE = Feature(
    actions=[
        Action(
            "add-creature",
            "Add creature: something to hunt",
            creature_form,
            words="new create monster beast animal",
        )
    ],
    pages=[CreaturesPage, FallenPage],
    kinds=[Kind(Creature, creature_lines, creature_form, retire_named, creatures_form, history=True)],
)
