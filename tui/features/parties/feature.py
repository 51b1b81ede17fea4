"""The UI's actions and pages for parties."""

from rules.corrections.party_changes import PARTY_CHANGES
from rules.map.atlas import Spot
from rules.records.groups import PartyChange
from rules.records.search import Hunt
from rules.records.world import Party
from rules.state.active_group import player_parties
from rules.state.campaign import World
from rules.world.places import places_in_use
from tui.features.parties.forms import change_form, lair_form, merge_form, party_form, place_form, split_form
from tui.features.parties.people_forms import people_form, use_bait_form
from tui.features.parties.wording import change_lines, change_listing, party_lines, party_listing
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.pickers import selected_name
from tui.shell.state import UiState
from tui.text.listing import Listing


class PartiesPage(ListPage):
    name = "Parties"
    section = Section.PARTIES
    add_action = "add-party"
    hints = "hunt repeat where forage recap add edit retire"

    def listing(self, world: World) -> Listing:
        return party_listing(world)


class ChangesPage(ListPage):
    name = "Changes"
    section = Section.PARTIES
    hints = "edit retire"

    def listing(self, world: World) -> Listing:
        changes = world.index().during(PartyChange, 0, world.day, struck=True)
        return change_listing(world, changes[::-1])


def _carries_bait(ui: UiState) -> bool:
    party = ui.world.find(Party, selected_name(ui, Party))
    return party is not None and bool(party.bait)


def _has_several_parties(ui: UiState) -> bool:
    return len(player_parties(ui.world)) > 1


FEATURE = Feature(
    actions=[
        Action("lair", "Lair: tell a party of one, or have it forgotten", lair_form, on=(Party, Spot)),
        Action(
            "people",
            "Gain or lose people: record it, with a reason",
            people_form,
            on=(Party,),
            words="died dead recruit casualties size deserted",
        ),
        Action(
            "use-bait",
            "Bait is used up: a party no longer has it",
            use_bait_form,
            on=(Party, Hunt),
            listed=_carries_bait,
        ),
        Action(
            "place",
            "Place a party: say where it is",
            place_form,
            on=(Party, Spot),
            words="move put location",
            listed=lambda ui: isinstance(ui.subject, Spot) or places_in_use(ui.world),
        ),
        Action(
            "split",
            "Split a party: some leave to form another",
            split_form,
            on=(Party,),
            listed=_has_several_parties,
        ),
        Action(
            "merge",
            "Merge two parties: one joins the other",
            merge_form,
            on=(Party,),
            listed=_has_several_parties,
        ),
        Action(
            "add-party",
            "Add party: a group that hunts together",
            party_form,
            words="new create group band company rival army enemy",
        ),
    ],
    pages=[PartiesPage, ChangesPage],
    kinds=[
        Kind(Party, party_lines, party_form, retire_named, history=True),
        Kind(PartyChange, change_lines, change_form, toggle_struck(PARTY_CHANGES), heading="Party change"),
    ],
)
