"""The steps of a search after setting out. Each step leads on to the next."""

from rules.base import limits
from rules.records.search import Fate, Hunt, Stage
from rules.records.world import Creature, Region
from rules.search import hunts
from rules.search.outcome import encounter_table, hunt_text, save_text
from rules.search.plan import coming_save
from saves.store.ledger import Done
from tui.features.encounters.wording import table_rows
from tui.features.search.wording import odds_lines
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import correct
from tui.shell.state import UiState
from tui.text.lines import Line, title

FATES = [fate.value for fate in Fate]
_REASONS = (
    "The weather turned",
    "The trail went cold",
    "It has moved on",
    "A predator scattered the game",
    "The locals misled them",
)
_ROLL = "Type the real dice, or press Enter to have them rolled."


def so_far(ui: UiState, hunt: Hunt) -> list[Line]:
    tell = ui.campaign.tell
    return [tell(hunt_text(hunt)), *([title(tell(save_text(hunt.saves[-1])))] if hunt.saves else [])]


def lead_on(ui: UiState, done: Done[Hunt]) -> None:
    if done.value.live and done.value.stage is not Stage.SEARCHING:
        play_hunt(ui, done.value)


def _save_form(ui: UiState, hunt: Hunt) -> Form:
    def odds(values: Values) -> list[Line]:
        return odds_lines(
            ui.campaign, coming_save(ui.campaign, ui.past, ui.campaign.get(Hunt, hunt.id) or hunt)
        )

    return Form(
        "The Save",
        [
            Field(
                "dice",
                "2d6",
                blank="roll for me",
                hint="Type the real dice, as in 3 4, or press Enter to have them rolled. "
                "To change a modifier first, back out and edit the hunt.",
            )
        ],
        lambda v: lead_on(ui, ui.do(hunts.roll_save, hunt.id, v.maybe("dice"), pause=True)),
        "Roll",
        so_far(ui, hunt)[:1],
        odds,
        preview_rows=len(coming_save(ui.campaign, ui.past, hunt).modifiers) + 8,
    )


def _find_die_form(ui: UiState, hunt: Hunt) -> Form:
    miss = "its lair" if ui.campaign.the(Creature, hunt.creature).lair else "nothing"
    return Form(
        "The 4-in-6",
        [Field("die", "d6", blank="roll for me", hint=_ROLL)],
        lambda v: lead_on(ui, ui.do(hunts.roll_save, hunt.id, find_die=v.maybe("die"))),
        "Roll",
        [*so_far(ui, hunt), f"1 to 4 finds the creature, and 5 or 6 finds {miss}."],
    )


def _encounter_form(ui: UiState, hunt: Hunt) -> Form:
    table = encounter_table(ui.campaign, ui.campaign.the(Region, hunt.region))
    return Form(
        "What came?",
        [
            Field(
                "roll",
                table.dice if table else "Roll",
                blank="roll for me",
                hint=f"{_ROLL} Give their total.",
                between=(-limits.COUNT, limits.COUNT),
            )
        ],
        lambda v: lead_on(ui, ui.do(hunts.roll_save, hunt.id, encounter_roll=v.number("roll"))),
        "Roll",
        so_far(ui, hunt),
        lambda _: table_rows(table)[:40] if table else [],
        preview_rows=14,
    )


def _fate_form(ui: UiState, hunt: Hunt) -> Form:
    world = ui.world_on(hunt.saves[-1].day)
    alive = world.alive(world.the(Creature, hunt.creature), hunt.region)
    fields = [
        Field(
            "fate",
            "It was",
            "",
            "pick",
            FATES,
            "Killed and captured lower the count. Esc leaves this for after the fight.",
        ),
        Field(
            "count", "How many", 1, hint=f"{alive:,} live there.", extra=alive <= 1, between=(1, limits.COUNT)
        ),
    ]
    return Form(
        "Found it",
        fields,
        lambda v: correct(ui, lambda turn: hunts.finish_hunt(turn, hunt.id, v["fate"], v.needed("count"))),
        "Record",
        so_far(ui, hunt),
        choice_rows=4,
    )


def explain_form(ui: UiState, hunt: Hunt) -> Form:
    failed = bool(hunt.saves[-1].reason)
    hint = (
        "The world gives no reason. Pick or write what they learn."
        if failed
        else "This biome has no encounter table. Their recap tells what you write."
    )
    return Form(
        "Why did they fail?" if failed else "What came?",
        [
            Field(
                "text",
                "Reason" if failed else "It was",
                "",
                "open",
                _REASONS * failed,
                hint,
                "leave it unsaid",
            )
        ],
        lambda v: ui.do(hunts.explain_hunt, hunt.id, v["text"]),
        "Record",
        so_far(ui, hunt),
    )


def play_hunt(ui: UiState, hunt: Hunt) -> None:
    forms = {
        Stage.SEARCHING: _save_form,
        Stage.FIND_DIE: _find_die_form,
        Stage.ENCOUNTER: _encounter_form,
        Stage.FOUND: _fate_form,
        Stage.UNTOLD: explain_form,
    }
    ui.ask(forms[hunt.stage](ui, hunt))
