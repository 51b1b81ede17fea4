"""The Conditions page and its form."""

from rules.base import limits
from rules.base.record import Named
from rules.records.conditions import Condition
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.world.conditions import CONDITIONS, ConditionRequest, add_condition, amend_condition
from tui.features.conditions.wording import condition_lines, condition_listing
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.correcting import do_or_warn, toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.pickers import day_field, default_name, pick
from tui.shell.state import UiState
from tui.text.listing import Listing


def condition_form(ui: UiState, old: Condition | None = None) -> None:
    """Open the form that adds a condition, or amends `old`."""

    def act(turn: Turn, v: Values) -> Condition:
        request = v.changes(old).request(ConditionRequest)
        return amend_condition(turn, old.id, request) if old else add_condition(turn, request)

    def limit(kind: type[Named], extra: bool = True) -> Field:
        value = getattr(old, kind.noun) if old else default_name(ui, kind)
        return pick(ui, kind, value, blank="any", extra=extra and not value)

    almanac = ui.world.almanac
    seasons = [season.name for season in almanac.calendar.seasons]
    until = almanac.short(old.until) if old and old.until is not None else ""
    between = -limits.MODIFIER, limits.MODIFIER
    fields = [
        Field("label", "Label", old.label if old else "", hint="As it shows among a Save's modifiers."),
        Field("value", "Value", old.value if old else -1, hint="Such as -1 or 2.", between=between),
        limit(Region, extra=False),
        limit(Creature),
        limit(Party),
        Field("season", "Season", old.season if old else "", "pick", seasons, blank="any", extra=True),
        day_field(ui, old.day if old else None, label="From", extra=True),
        day_field(ui, key="until", label="Until", value=until, blank="no end", extra=not old),
    ]
    heading = "Amend a condition" if old else "Add a condition"
    ui.ask(Form(heading, fields, lambda v: do_or_warn(ui, lambda turn: act(turn, v)), about=[old]))


class ConditionsPage(ListPage):
    name = "Conditions"
    section = Section.RULINGS
    add_action = "add-condition"
    hints = "add edit retire search undo"

    def listing(self, world: World) -> Listing:
        return condition_listing(world)


FEATURE = Feature(
    actions=[
        Action(
            "add-condition",
            "Add condition: a standing modifier to Saves",
            condition_form,
            on=(Region, Creature, Party),
            words="new blight curse blessing house rule bonus penalty",
            listed=lambda ui: ui.world.next_id(Condition) > 1,
        )
    ],
    pages=[ConditionsPage],
    kinds=[Kind(Condition, condition_lines, condition_form, toggle_struck(CONDITIONS))],
)
