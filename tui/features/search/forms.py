"""The steps of a search after setting out, and corrections to them. Each step leads on to the next."""

from functools import partial

from rules.base.refusal import Refusal
from rules.play.amend_hunt import amend_fate, amend_save, keep_saves, revise_save
from rules.records.search import Band, Doubt, Fate, Hunt, Stage
from rules.records.world import Creature, Region
from rules.search import hunts
from rules.search.doubts import open_doubts
from rules.search.outcome import encounter_table, hunt_text, save_text
from rules.search.plan import prospect
from rules.state.history import recall
from saves.store.ledger import Done
from tui.features.encounters.wording import table_rows
from tui.features.search.setting_out import refit_form
from tui.features.search.wording import doubt_lines, odds_lines
from tui.kit.dialogs import Option, offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import settling
from tui.shell.state import UiState
from tui.text.lines import Line, title
from tui.text.phrases import day_text

_FATES = [fate.value for fate in Fate]
_REASONS = (
    "The weather turned",
    "The trail went cold",
    "It has moved on",
    "A predator scattered the game",
    "The locals misled them",
)
_ROLL = "Type the real dice, or press Enter to have them rolled."


def _so_far(ui: UiState, hunt: Hunt) -> list[Line]:
    tell = ui.campaign.tell
    return [tell(hunt_text(hunt)), *([title(tell(save_text(hunt.saves[-1])))] if hunt.saves else [])]


def _lead_on(ui: UiState, done: Done[Hunt]) -> None:
    if done.value.stage not in (Stage.SEARCHING, Stage.OVER):
        play_hunt(ui, done.value)


def _save_form(ui: UiState, hunt: Hunt) -> Form:
    def odds(values: Values) -> list[Line]:
        return odds_lines(ui.campaign, prospect(ui.campaign, ui.campaign.get(Hunt, hunt.id) or hunt))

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
        lambda v: _lead_on(ui, ui.do(hunts.roll_save, hunt.id, v.maybe("dice"), pause=True)),
        "Roll",
        _so_far(ui, hunt)[:1],
        odds,
        preview_rows=len(prospect(ui.campaign, hunt).modifiers) + 8,
    )


def _find_die_form(ui: UiState, hunt: Hunt) -> Form:
    miss = "its lair" if ui.campaign.the(Creature, hunt.creature).lair else "nothing"
    return Form(
        "The 4-in-6",
        [Field("die", "d6", blank="roll for me", hint=_ROLL)],
        lambda v: _lead_on(ui, ui.do(hunts.roll_save, hunt.id, find_die=v.maybe("die"))),
        "Roll",
        [*_so_far(ui, hunt), f"1 to 4 finds the creature, and 5 or 6 finds {miss}."],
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
            )
        ],
        lambda v: _lead_on(ui, ui.do(hunts.roll_save, hunt.id, encounter_roll=v.number("roll"))),
        "Roll",
        _so_far(ui, hunt),
        lambda _: table_rows(table)[:40] if table else [],
        preview_rows=14,
    )


def _fate_form(ui: UiState, hunt: Hunt) -> Form:
    alive = ui.campaign.alive(ui.campaign.the(Creature, hunt.creature), hunt.region)
    fields = [
        Field(
            "fate",
            "It was",
            "",
            "pick",
            _FATES,
            "Killed and captured lower the count. Esc leaves this for after the fight.",
        ),
        Field("count", "How many", 1, hint=f"{alive:,} live there.", extra=alive <= 1),
    ]
    return Form(
        "Found it",
        fields,
        lambda v: ui.do(hunts.finish_hunt, hunt.id, v["fate"], v.needed("count")),
        "Record",
        _so_far(ui, hunt),
        choice_rows=4,
    )


def _explain_form(ui: UiState, hunt: Hunt) -> Form:
    failed = bool(hunt.saves[-1].reason)
    hint = (
        "The world gives no reason. Pick or write what they learn."
        if failed
        else "This biome has no encounter table."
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
        _so_far(ui, hunt),
    )


def play_hunt(ui: UiState, hunt: Hunt) -> None:
    forms = {
        Stage.SEARCHING: _save_form,
        Stage.FIND_DIE: _find_die_form,
        Stage.ENCOUNTER: _encounter_form,
        Stage.FOUND: _fate_form,
        Stage.UNTOLD: _explain_form,
    }
    ui.ask(forms[hunt.stage](ui, hunt))


def rule_on(ui: UiState, doubt: Doubt | None = None) -> None:
    """Shows a Save in doubt, and then each of the others."""
    doubts = open_doubts(ui.campaign)
    if not doubts:
        return
    first = doubt or doubts[0]

    def keep(*which: int) -> None:
        ui.do(keep_saves, *which)
        rule_on(ui)

    def revise(settle: str | None) -> None:
        ui.do(revise_save, first.hunt, first.save + 1, settle)
        rule_on(ui)

    options = [
        ("Keep it", "the Save stands as it was rolled", lambda: keep(first.hunt, first.save + 1)),
        ("Revise it", "the same dice, judged again", lambda: settling(ui, revise)),
        *[(f"Keep all {len(doubts)}", "every Save in doubt stands", lambda: keep())] * (len(doubts) > 1),
    ]
    lines = doubt_lines(ui.campaign, first, recall(ui.campaign, ui.past, Hunt, first.hunt))
    offer(ui, f"A Save in doubt ({len(doubts)} to go)", lines, *options)


def _amend_save_form(ui: UiState, hunt: Hunt, number: int) -> None:
    save = hunt.saves[number - 1]

    def submit(v: Values) -> None:
        settling(
            ui,
            lambda how: _lead_on(
                ui, ui.do(amend_save, hunt.id, number, v.maybe("dice"), v.maybe("die"), how)
            ),
        )

    fields = [
        Field(
            "dice",
            "2d6",
            "{} {}".format(*save.dice),
            hint="The dice as they truly fell. Nothing is rerolled.",
        ),
        Field(
            "die",
            "d6",
            save.find_die,
            blank="not rolled",
            hint="The die after a pass.",
            extra=save.find_die is None,
        ),
    ]
    intro: list[Line] = [ui.campaign.tell(hunt_text(hunt)), title(ui.campaign.tell(save_text(save)))]
    ui.ask(Form(f"Amend the Save of {day_text(ui.campaign, save.day)}", fields, submit, "Amend", intro))


def _amend_fate_form(ui: UiState, hunt: Hunt) -> None:
    fields = [Field("fate", "It was", hunt.fate, "pick", _FATES), Field("count", "How many", hunt.count)]
    intro = _so_far(ui, hunt)
    ui.ask(
        Form(
            "Amend the fate",
            fields,
            lambda v: ui.do(amend_fate, hunt.id, v["fate"], v.needed("count")),
            "Amend",
            intro,
        )
    )


def edit_hunt(ui: UiState, hunt: Hunt) -> None:
    options: list[Option] = [
        (
            f"Save of day {save.day}",
            ui.campaign.tell(save_text(save)),
            partial(_amend_save_form, ui, hunt, number),
        )
        for number, save in enumerate(hunt.saves, 1)
    ]
    if hunt.fate:
        options.append(("The fate", f"{hunt.fate}, {hunt.count:,}", lambda: _amend_fate_form(ui, hunt)))
    elif hunt.saves and (hunt.saves[-1].reason or hunt.saves[-1].band is Band.FUMBLE):
        options.append(("The words", "why it failed, or what came", lambda: ui.ask(_explain_form(ui, hunt))))
    if hunt.stage is Stage.SEARCHING:
        options.append(
            ("The coming Save", "what they bring, and how long it takes", lambda: refit_form(ui, hunt))
        )
    if not options:
        raise Refusal(f"Hunt {hunt.id} was given up before any roll, so there is nothing to amend.")
    if len(options) == 1:
        options[0][2]()
    else:
        offer(ui, "Amend what?", _so_far(ui, hunt)[:1], *options)
