"""What the UI has for parties."""

from rules.map.atlas import Spot
from rules.records.groups import Placement, Regrouping
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.world.lifecycle import strike_out
from rules.world.places import PLACEMENTS
from tui.features.parties.forms import lair_form, merge_form, party_form, place_form, split_form
from tui.features.parties.wording import party_lines, party_listing, placement_lines, regrouping_lines
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class PartiesPage(ListPage):
    name = "Parties"
    section = Section.PARTIES
    adds = "add-party"
    hints = "hunt repeat where forage recap add edit retire"

    def listing(self, campaign: Campaign) -> Listing:
        return party_listing(campaign, self.ui.past)


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.WORLD,
            40,
            "lair",
            "",
            "",
            "Lair: tell a party of one, or have it forgotten",
            lair_form,
            on=(Party,),
        ),
        Action(
            HelpSection.MAP,
            6,
            "place",
            "@",
            "place party",
            "Place a party: say where it is",
            place_form,
            on=(Party, Spot),
            words="move put location",
        ),
        Action(
            HelpSection.GROUPS,
            50,
            "split",
            "",
            "",
            "Split a party: some leave to form another",
            split_form,
            on=(Party,),
        ),
        Action(
            HelpSection.GROUPS,
            60,
            "merge",
            "",
            "",
            "Merge two parties: one joins the other",
            merge_form,
            on=(Party,),
        ),
        Action(
            HelpSection.WORLD,
            70,
            "add-party",
            "",
            "",
            "Add party: a group that hunts together",
            party_form,
            words="new create group band company",
        ),
    ],
    pages=[PartiesPage],
    kinds=[
        Kind(Party, party_lines, party_form, retire_named, history=True),
        Kind(Regrouping, regrouping_lines, heading="Split or merge"),
        Kind(
            Placement,
            placement_lines,
            retire=lambda ui, placed: ui.do(strike_out, PLACEMENTS, placed.id, not placed.retired),
        ),
    ],
)
