"""The party and the place that a form starts from, so that the GM does not type what is already known."""

from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.active_group import playing_group
from rules.world.places import place_of
from tui.shell.pickers import selected_name
from tui.shell.state import UiState


def chosen_party_name(ui: UiState) -> str:
    """Return the party that the GM has put the cursor on, or else the only one at the table, if any."""
    if ui.page.prefills and (name := selected_name(ui, Party)):
        return name
    here = playing_group(ui.campaign).parties
    return ui.campaign.require(Party, here[0]).name if len(here) == 1 else ""


def default_party(ui: UiState) -> Party | None:
    """Return the party under the cursor, else the only one at the table, else the last there to set out."""
    campaign = ui.campaign
    if name := selected_name(ui, Party):
        return campaign.find(Party, name)
    here = playing_group(campaign).parties
    if len(here) == 1:
        return campaign.get(Party, here[0])
    out = [hunt for hunt in campaign.all(Hunt) if hunt.party in here]
    return campaign.require(Party, max(out, key=lambda hunt: hunt.id).party) if out else None


def default_region(ui: UiState) -> Region | None:
    """Return the region under the cursor, or else the one where the default party is."""
    if name := selected_name(ui, Region):
        return ui.campaign.find(Region, name)
    party = default_party(ui)
    region = ui.campaign.get(Region, place_of(ui.campaign, party.id).region) if party else None
    return region if region and not region.retired else None


def default_region_name(ui: UiState) -> str:
    region = default_region(ui)
    return region.name if region else ""


def game_first(ui: UiState, region: Region | None) -> list[str]:
    """Return the names of all creatures, with those that live in the region first."""
    game = [beast.name for beast, stock in ui.campaign.game(region.id) if stock.count] if region else []
    return list(dict.fromkeys([*game, *ui.names(Creature)]))
