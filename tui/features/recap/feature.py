"""What the UI has for recaps."""

from rules.play.recap import recap
from rules.records.world import Evening, Party
from saves.exports.documents import recap_text
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature
from tui.shell.output import TO_FILE, hand_out
from tui.shell.pickers import WHEN, pick
from tui.shell.state import UiState


def recap_form(ui: UiState) -> None:
    def text(v: Values) -> str:
        return recap_text(ui.campaign, recap(ui.campaign, ui.past, v["party"], v.maybe("since")))

    ui.require_today()
    marked = ui.campaign.get(Evening) is not None
    since = Field("since", "Since", blank="this evening" if marked else "the beginning", hint=WHEN)
    ui.ask(
        Form(
            "Recap without spoilers",
            [pick(ui, Party), since, *TO_FILE],
            lambda v: hand_out(ui, "The recap was", text(v), v.maybe("file"), v.ticked("force")),
            "Hand out",
            preview=lambda v: [line for line in text(v).splitlines()[:80] if line],
            preview_rows=18,
            slow=True,
        )
    )


FEATURE = Feature(
    actions=[
        Action(Group.JOURNAL, 30, "recap", "R", "recap", "Recap for a party, without spoilers", recap_form)
    ]
)
