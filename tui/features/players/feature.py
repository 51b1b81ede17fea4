"""The UI's forms for the players' handouts, each with a preview."""

from rules.base.text import plural
from rules.hexes.picture import Picture
from rules.players.projection import Projection, Recap, RecapRequest
from rules.records.story import Evening
from rules.records.world import Party
from rules.state.days import typed_day
from saves.handouts.files import format_of, handout
from saves.handouts.markdown import chat_messages
from saves.handouts.outline import Outline, sheet_outline, story_outline
from tui.features.players.left_out import left_out
from tui.features.players.sharing import LeftOutDialog
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.feature import Feature
from tui.shell.output import TO_FILE, copy_in_parts, copy_or_write
from tui.shell.pickers import DAY_HINT, pick_player_party
from tui.shell.state import UiState
from tui.text.handouts import outline_lines
from tui.text.lines import Line, Span


def _projection(ui: UiState, v: Values) -> Projection:
    return Projection.named(ui.ledger.campaign, ui.past, v["party"])


def _hand_out(ui: UiState, what: str, outline: Outline, picture: Picture | None, v: Values) -> None:
    def write(file: str, force: bool) -> None:
        copy_or_write(ui, f"{what} was", handout(outline, format_of(file), picture), file, force, public=True)

    if file := v.maybe("file"):
        write(file, v.checked("force"))
    else:
        copy_in_parts(ui, what, chat_messages(outline), write)


def _is_story(v: Values) -> bool:
    return not v.checked("sheet")


def recap_form(ui: UiState) -> None:
    """Open the form for a party's sheet or recap: of the evening under the cursor, or else the latest."""

    def recap(v: Values) -> Recap:
        return _projection(ui, v).recap(RecapRequest(v.maybe("since"), v.maybe("until")))

    def preview(v: Values) -> list[Line]:
        if v.checked("sheet"):
            return outline_lines(sheet_outline(_projection(ui, v).sheet()))
        told = recap(v)
        lines = outline_lines(story_outline(told.story))
        if private := left_out(ui.ledger.campaign, told):
            lines.insert(
                0, Span(f"{plural(len(private), 'private item')} left out. You can share any next.", "warn")
            )
        return lines

    def submit(v: Values) -> None:
        def send() -> None:
            _hand_out(ui, "The recap", story_outline(recap(v).story), None, v)

        if v.checked("sheet"):
            projection = _projection(ui, v)
            _hand_out(ui, "The sheet", sheet_outline(projection.sheet()), projection.map(), v)
        elif left_out(ui.ledger.campaign, recap(v)) and not ui.past_view:
            ui.open(LeftOutDialog(ui, recap(v), send))
        else:
            send()

    chosen = f"evening {ui.subject.id}" if isinstance(ui.subject, Evening) else ""
    check, hint = (
        lambda text: typed_day(ui.world, text),
        f"0 for all, or an evening, as in evening 3. {DAY_HINT}",
    )
    start = "their latest evening" if ui.world.next_id(Evening) > 1 else "the beginning"
    sheet = "All that they know, in place of the story. A file that ends in .html has their map too."
    fields = [
        pick_player_party(ui),
        Field("since", "Since", chosen, blank=start, hint=hint, check=check, shown=_is_story),
        checkbox("sheet", "Their sheet", sheet),
        *TO_FILE,
        Field("until", "Until", chosen, blank="now", hint=hint, check=check, extra=True, shown=_is_story),
    ]
    ui.ask(
        Form(
            "Recap without spoilers", fields, submit, "Hand out", preview=preview, preview_rows=18, slow=True
        )
    )


def _is_for_players(ui: UiState) -> bool:
    return not (isinstance(ui.subject, Party) and ui.subject.rival)


FEATURE = Feature(
    actions=[
        Action(
            "recap",
            "Recap: a party's story, or a sheet of all that it knows",
            recap_form,
            on=(Party, Evening),
            words="summary session handout players spoilers what for",
            listed=_is_for_players,
        ),
    ]
)
