"""The party and the place that a form starts from, so that the GM does not type what is plain already."""

from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.active_group import playing
from rules.world.places import place_of
from tui.shell.pickers import selected_name
from tui.shell.state import UiState


def party_at_hand(ui: UiState) -> Party | None:
    """The one under the cursor; else the only one at the table; else the one there that set out last."""
    campaign = ui.campaign
    if name := selected_name(ui, Party):
        return campaign.find(Party, name)
    here = playing(campaign).parties
    if len(here) == 1:
        return campaign.get(Party, here[0])
    out = [hunt for hunt in campaign.all(Hunt) if hunt.party in here]
    return campaign.require(Party, max(out, key=lambda hunt: hunt.id).party) if out else None


def region_at_hand(ui: UiState) -> Region | None:
    """The one under the cursor, or else the one where the party at hand is."""
    if name := selected_name(ui, Region):
        return ui.campaign.find(Region, name)
    party = party_at_hand(ui)
    region = ui.campaign.get(Region, place_of(ui.campaign, ui.past, party.id).region) if party else None
    return region if region and not region.retired else None


def region_name_at_hand(ui: UiState) -> str:
    region = region_at_hand(ui)
    return region.name if region else ""


def game_first(ui: UiState, region: Region | None) -> list[str]:
    """The names of all creatures, with those that live in the region first."""
    game = [beast.name for beast, stock in ui.campaign.game(region.id) if stock.count] if region else []
    return list(dict.fromkeys([*game, *ui.names(Creature)]))
