"""Forms that correct a chase, and striking one out."""

from functools import partial

from rules.chase.dice import TypedRoll, roll_text
from rules.chase.steps import abandon_chase
from rules.play.amend_chase import amend_chase, move_chase, retire_chase
from rules.records.chase import Chase
from rules.records.world import Region
from tui.features.chase.forms import glory_form, lead_on
from tui.features.dice.forms import typed_roll
from tui.kit.dialogs import Option, offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import correct
from tui.shell.pickers import pick, settling
from tui.shell.state import UiState


def _amend(ui: UiState, chase: Chase, name: str, typed: TypedRoll, how: str | None) -> None:
    correct(ui, lambda turn: amend_chase(turn, chase.id, name, typed, how), partial(lead_on, ui))


def _roll_form(ui: UiState, chase: Chase, name: str) -> None:
    def submit(v: Values) -> None:
        amend = partial(_amend, ui, chase, name, typed_roll(v))
        tried = ui.ledger.preview(amend_chase, chase.id, name, typed_roll(v), "keep").value
        if chase.strike and set(tried.quarries) - set(chase.quarries):
            offer(
                ui,
                "That tracks a better quarry",
                [],
                ("Choose again", "strike out what followed", lambda: amend("strike")),
                ("Keep it as played", "only the roll on record changes", lambda: amend("keep")),
            )
        else:
            settling(ui, amend)

    field = Field("dice", "Dice", hint="The dice as they truly fell, or their total. Nothing is rerolled.")
    ui.ask(Form(f"Amend the {name} roll", [field], submit, "Amend", [roll_text(chase.rolls[name])]))


def _region_form(ui: UiState, chase: Chase) -> None:
    def submit(v: Values) -> None:
        correct(ui, lambda turn: move_chase(turn, chase.id, v["region"]))

    region = ui.campaign.the(Region, chase.region).name if chase.region else ""
    field = pick(ui, Region, region, blank="none", hint="Any kill moves with it.")
    ui.ask(Form("Amend where it was", [field], submit, "Amend"))


def _strike_out(ui: UiState, chase: Chase) -> None:
    correct(ui, lambda turn: retire_chase(turn, chase.id, not chase.retired))


def end_chase(ui: UiState, chase: Chase) -> None:
    """One that is under way is given up, one that is over is struck out, and one struck out is restored."""
    if chase.afoot and not chase.retired:
        ui.do(abandon_chase, chase.id)
    else:
        _strike_out(ui, chase)


def edit_chase(ui: UiState, chase: Chase) -> None:
    options: list[Option] = [
        (name.capitalize(), roll_text(roll), partial(_roll_form, ui, chase, name))
        for name, roll in chase.rolls.items()
    ]
    if chase.taken and chase.solo:
        options.append(("Glory", f"{chase.glory} awarded", lambda: ui.ask(glory_form(ui, chase))))
    options.append(("Where", "another region", lambda: _region_form(ui, chase)))
    options.append(("Strike it out", "what it spent and took comes back", lambda: _strike_out(ui, chase)))
    offer(ui, "Amend what?", [], *options)
