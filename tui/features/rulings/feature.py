"""The UI's actions and pages for rulings."""

from dataclasses import replace

from rules.play.settings import set_ruling
from rules.records.rulings import RULINGS, Ruling
from rules.state.campaign import World
from tui.features.rulings.wording import ruling_lines, ruling_listing
from tui.kit.fields import Field
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.pickers import edit_day_fields
from tui.shell.state import UiState
from tui.text.listing import Listing


def ruling_form(ui: UiState, ruling: Ruling) -> None:
    """Open the form that changes a ruling."""
    ui.require_today()
    value, hint = ruling.value(ui.world.rulings), "It holds for the rolls from now on."
    field = Field("value", "Value", value, hint=hint)
    if not isinstance(ruling.values, range):
        field = replace(field, kind="pick", choices=ruling.values)
    ui.ask(
        Form(
            f"Ruling: {ruling.title}",
            [field, *edit_day_fields(ui, ui.world.rulings)],
            lambda v: do_or_warn(
                ui, lambda turn: set_ruling(turn, ruling.name, v["value"], v.changes(ruling).text("on"))
            ),
            intro=[ruling.reason],
            choice_rows=2,
        )
    )


class RulingsPage(ListPage):
    name = "Rulings"
    section = Section.RULINGS
    hints = "edit undo calendar theme open"
    shows_row_count = False
    words = " ".join(["settings options preferences house rules", *RULINGS])

    def listing(self, world: World) -> Listing:
        return ruling_listing(world)


FEATURE = Feature(
    pages=[RulingsPage],
    kinds=[
        Kind(
            Ruling,
            lambda world, ruling, _: ruling_lines(world, ruling),
            ruling_form,
            open=ruling_form,
            heading="Ruling",
            open_text="Change it",
        )
    ],
)
