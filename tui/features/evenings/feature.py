"""What the UI has for evenings of play."""

from rules.world.evenings import begin_evening
from tui.kit.fields import Field
from tui.kit.form import Form
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature
from tui.shell.state import UiState


def evening_form(ui: UiState) -> None:
    field = Field("title", "Title", blank="none", hint="Recaps begin at the latest mark.")
    ui.ask(Form("Begin an evening of play", [field], lambda v: ui.do(begin_evening, v["title"]), "Begin"))


FEATURE = Feature(
    actions=[Action(Group.JOURNAL, 20, "evening", "b", "evening", "Begin an evening of play", evening_form)]
)
