"""Which actions the help and the palette list before anything is typed."""

from rules.records.chase import Hunter
from rules.state.active_group import player_parties
from rules.world.places import map_in_use
from tui.shell.actions import Action
from tui.shell.keymap import CHASE, GROUPS, MAP, SECTIONS
from tui.shell.pages import Section
from tui.shell.state import UiState


def sections_in_use(ui: UiState) -> dict[str, list[Action[UiState]]]:
    """Return the actions by heading, without those of features that the campaign does not use."""
    world = ui.world
    in_use = {
        CHASE: ui.page.section is Section.CHASE or any(world.all(Hunter)),
        GROUPS: len(player_parties(world)) > 1,
        MAP: ui.page.name == "Map" or map_in_use(world),
    }
    return {
        heading: [ui.actions.all[name] for name in names]
        for heading, names in SECTIONS.items()
        if in_use.get(heading, True)
    }
