"""Forms that correct a chase, and striking one out."""

from dataclasses import replace
from functools import partial

from rules.base.text import plural
from rules.chase.dice import TypedRoll
from rules.chase.outcome import result_text
from rules.chase.quarries import QUARRIES
from rules.chase.recalculation import RollCorrection, tactic_of, void_use
from rules.chase.steps import abandon_chase
from rules.corrections import chases
from rules.corrections.chases import CHASES, ChaseCorrection, amend_chase
from rules.corrections.contradictions import Contradiction
from rules.records.chase import Chase, Event, Hunter, Strike
from rules.records.world import Region
from tui.features.chase import forms
from tui.features.chase.forms import ask_next_step, glory_form
from tui.features.dice.forms import refuse_unlikely_roll, typed_roll
from tui.kit.dialogs import Option, offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import amend_or_ask, ask_if_contradicted, do_or_warn, toggle_struck
from tui.shell.pickers import pick, pick_many
from tui.shell.state import UiState
from tui.text.lines import Line, Span, title

_DICE = Field(
    "dice",
    "Dice",
    hint="The dice as they truly fell, or their total. Nothing is rerolled.",
    blank="as they were",
)
_VOID_LABELS = {use: label for label, use in forms.VOID_USES.items()}


def _attack_fields(ui: UiState, chase: Chase, strike: Strike, leader: Hunter) -> list[Field]:
    tactic = tactic_of(strike, leader)
    quarries = [QUARRIES[number].name for number in reversed(chase.quarries)]
    return [
        Field("quarry", "Quarry", QUARRIES[strike.quarry].name, "pick", quarries, extra=True),
        replace(forms.weapon_field(ui, chase), value=tactic.weapon, hint="", blank="", extra=True),
        *forms.leader_fields(ui, chase, leader.name),
        replace(forms.VOID, value=_VOID_LABELS.get(tactic.void or "", "")),
        replace(forms.BONUS, value=tactic.bonus),
        replace(forms.RAISES, value=tactic.raises or ""),
        replace(forms.HOW, value="thrown" if tactic.thrown else "mounted" if tactic.mounted else "on foot"),
        replace(forms.ARROW, value=tactic.arrow),
        replace(_DICE, key="damage", label="Damage", extra=True),
    ]


def _roll_fields(ui: UiState, chase: Chase, name: str) -> list[Field]:
    roll = chase.rolls[name]
    bonus = replace(forms.BONUS, value=roll.bonuses.once)
    if name == "damage":
        return [bonus]
    leader = ui.world_on(chase.day).require(Hunter, roll.hunter)
    if chase.strike and name == "attack":
        return _attack_fields(ui, chase, chase.strike, leader)
    void = _VOID_LABELS.get(void_use(roll, leader.ranks["hunting"]), "")
    return [*forms.leader_fields(ui, chase, leader.name), replace(forms.VOID, value=void), bonus]


def _correction(v: Values, chase: Chase) -> RollCorrection:
    changes = v.changes(chase)
    thrown, mounted = forms.thrown_and_mounted(v) if "how" in changes.keys else (None, None)
    return changes.request(
        RollCorrection,
        typed=typed_roll(v),
        leader=changes.text("leader") or None,
        void=(forms.void_of(v) or "") if "void" in changes.keys else None,
        thrown=thrown,
        mounted=mounted,
        raises=(v.number("raises") or 0) if "raises" in changes.keys else None,
        damage=TypedRoll.parse(v["damage"]),
    )


def _outcome_lines(ui: UiState, chase: Chase) -> list[Line]:
    return [*forms.chase_summary(ui, chase), title(ui.world.render(result_text(chase)))]


def _roll_form(ui: UiState, chase: Chase, name: str) -> None:
    def preview(v: Values) -> list[Line]:
        fix = _correction(v, chase)
        if fix == RollCorrection():
            return _outcome_lines(ui, chase)
        try:
            return _outcome_lines(ui, ui.ledger.preview(amend_chase, chase.id, name, fix).value)
        except Contradiction as contradiction:
            return [
                Span(f"That contradicts {' and '.join(contradiction.events)}. You will be asked.", "warn")
            ]

    def submit(v: Values) -> None:
        fix = _correction(v, chase)

        def amend(how: str | None) -> None:
            do_or_warn(
                ui, lambda turn: amend_chase(turn, chase.id, name, fix, how), partial(ask_next_step, ui)
            )

        tried = ui.ledger.preview(amend_chase, chase.id, name, fix, "keep").value
        if fix.typed.given:
            refuse_unlikely_roll(v, tried.rolls[name])
        if chase.strike and set(tried.quarries) - set(chase.quarries):
            offer(
                ui,
                "That tracks a better quarry",
                [],
                ("Choose again", "strike out what followed", lambda: amend("strike")),
                ("Keep it as played", "only the roll on record changes", lambda: amend("keep")),
            )
        else:
            ask_if_contradicted(ui, amend)

    fields = [_DICE, *_roll_fields(ui, chase, name)]
    ui.ask(Form(f"Amend the {name} roll", fields, submit, "Amend", preview=preview, slow=True, about=[chase]))


def _details_form(ui: UiState, chase: Chase, start: str) -> None:
    def submit(v: Values) -> None:
        fix = v.changes(chase).request(ChaseCorrection)
        amend_or_ask(ui, lambda turn, settle: chases.edit_chase(turn, chase.id, fix, settle))

    that_day = [each.name for each in ui.world.active(Event) if each.day == chase.day]
    newcomer, its_day = (
        "A newcomer takes over the rolls of one who leaves.",
        "One of its day. Delete it for none.",
    )
    fields = [
        pick_many(ui, Hunter, "hunters", "Hunters", chase.hunters, hint=newcomer),
        pick(ui, Region, chase.region, blank="none", hint="Any kill moves with it.", extra=True),
        pick(ui, Event, chase.event, blank="none", choices=that_day, hint=its_day, extra=True),
    ]
    if chase.strike:
        fields.append(
            replace(forms.ANIMAL, value=chase.strike.animal, blank=QUARRIES[chase.strike.quarry].name)
        )
    ui.ask(Form(f"Amend chase {chase.id}", fields, submit, "Amend", start=start, about=[chase]))


_strike_out = toggle_struck(CHASES)


def end_chase(ui: UiState, chase: Chase) -> None:
    """Abandon a chase that is under way, strike out one that is over, or restore one that is struck out."""
    if chase.in_progress and not chase.retired:
        ui.do(abandon_chase, chase.id)
    else:
        _strike_out(ui, chase)


def edit_chase(ui: UiState, chase: Chase) -> None:
    """Ask which roll or detail of a chase to amend."""
    more = {"track": "dice, leader, Void", "attack": "dice, quarry, weapon, leader, Void", "damage": "dice"}
    options: list[Option] = [
        (name.capitalize(), f"{roll.total}: its {more[name]} or bonus", partial(_roll_form, ui, chase, name))
        for name, roll in chase.rolls.items()
    ]
    if chase.taken and chase.solo:
        options.append(("Glory", plural(chase.glory, "point"), lambda: ui.ask(glory_form(ui, chase))))
    details = partial(_details_form, ui, chase)
    if chase.strike:
        options.append(("Animal", "your name for it", partial(details, "animal")))
    options += [
        ("Event", "move it into one, or out", partial(details, "event")),
        ("Hunters", "who was in it", partial(details, "hunters")),
        ("Where", "another region", partial(details, "region")),
        ("Strike it out", "what it spent and took comes back", lambda: _strike_out(ui, chase)),
    ]
    offer(ui, "Amend what?", forms.chase_summary(ui, chase), *options, about=[chase])
