"""Beginning a forage, going on with one, and giving one up."""

from rules.base import limits
from rules.calendar.date_parsing import parse_span
from rules.play.forage import drop_forage, forage, resume_forage
from rules.records.search import Outfit
from rules.records.unfinished import Forage
from rules.records.world import Party
from rules.search.due import due_hunts
from rules.search.modifiers import Search
from rules.state.active_group import playing_group
from rules.supplies.levels import supplies_in_use
from rules.world.amounts import parse_amount
from tui.features.search.fields import (
    ANYWAY,
    chosen_search,
    first_field,
    outfit_fields,
    outfit_request,
    plan_preview,
    search_fields,
    travel_choice,
    travel_fields,
)
from tui.features.search.forms import play_hunt, report_forage
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.state import UiState


def forage_form(ui: UiState, search: Search | None = None, travel: bool | None = None) -> None:
    """Open the form that begins a forage, filled in from `search` if given."""

    def go(v: Values) -> None:
        who = v["party"], v["creature"], v["region"]
        done = ui.do(
            forage,
            *who,
            outfit_request(v).outfit(),
            v.maybe("span"),
            v.number("kills"),
            v.needed("each"),
            v.checked("anyway"),
            real_dice=v.checked("real"),
            supply=v.maybe("supply"),
            travel=travel_choice(ui, v),
        )
        report_forage(ui, done)

    until = [
        Field(
            "span",
            "For days",
            blank="no limit",
            hint="Days, a span such as 2w, or a date. A fumble or another party's Save stops it sooner.",
            check=lambda text: parse_span(ui.world.almanac, text, ui.world.day),
        ),
        Field(
            "kills", "Or kills", blank="no limit", hint="Stop at this many kills.", between=(1, limits.COUNT)
        ),
        Field(
            "each",
            "Per find",
            1,
            hint="How many are killed at each find.",
            extra=True,
            between=(1, limits.COUNT),
        ),
        checkbox("real", "Real dice", "It asks for the dice of each Save."),
    ]
    if supplies_in_use(ui.world):
        hint = "Stop once they have this much, as in 200 rations."
        until.insert(2, Field("supply", "Or supplies", blank="no limit", hint=hint, check=parse_amount))
    fields = [
        *search_fields(ui, search),
        *until,
        *travel_fields(ui, travel),
        *outfit_fields(ui, search.outfit if search else Outfit(), lambda v: chosen_search(ui, v)),
        ANYWAY,
    ]
    ui.ask(
        Form(
            "Forage: hunt again and again",
            fields,
            go,
            "Forage",
            preview=lambda v: plan_preview(ui, v),
            start="span" if search else first_field(ui),
        )
    )


def resume(ui: UiState, job: Forage) -> None:
    """Resume an interrupted forage. A Save that is due comes first."""
    if due := due_hunts(ui.world, (*playing_group(ui.world).parties, job.party)):
        play_hunt(ui, due[0])
    else:
        report_forage(ui, ui.do(resume_forage, ui.world.require(Party, job.party).name))


def drop(ui: UiState, job: Forage) -> None:
    """Give up an interrupted forage."""
    ui.do(drop_forage, ui.world.require(Party, job.party).name)
