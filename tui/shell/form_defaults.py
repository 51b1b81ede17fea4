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
    here = playing_group(ui.world).parties
    return ui.world.require(Party, here[0]).name if len(here) == 1 else ""


def default_party(ui: UiState) -> Party | None:
    """Return the party under the cursor, else the only one at the table, else the last there to set out."""
    world = ui.world
    if name := selected_name(ui, Party):
        return world.find(Party, name)
    here = playing_group(world).parties
    if len(here) == 1:
        return world.get(Party, here[0])
    out = [hunt for hunt in world.all(Hunt) if hunt.party in here]
    return world.require(Party, max(out, key=lambda hunt: hunt.id).party) if out else None


def default_region(ui: UiState) -> Region | None:
    """Return the region under the cursor, or else the one where the default party is."""
    if name := selected_name(ui, Region):
        return ui.world.find(Region, name)
    party = default_party(ui)
    region = ui.world.get(Region, place_of(ui.world, party.id).region) if party else None
    return region if region and not region.retired else None


def default_region_name(ui: UiState) -> str:
    region = default_region(ui)
    return region.name if region else ""


def game_first(ui: UiState, region: Region | None) -> list[str]:
    """Return the names of all creatures, with those that live in the region first."""
    game = [beast.name for beast, stock in ui.world.game(region.id) if stock.count] if region else []
    return list(dict.fromkeys([*game, *ui.names(Creature)]))
