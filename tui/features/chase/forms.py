"""Forms for the steps of a chase."""

from collections.abc import Callable
from dataclasses import replace

from rules.base.refusal import Refusal
from rules.chase import steps
from rules.chase.attack_rolls import Tactic
from rules.chase.best_choices import best_attack, best_track_roll, hunters_of, offers, usual_quarry
from rules.chase.bonuses import normalize_bonus
from rules.chase.dice import parse_pool
from rules.chase.odds import chance
from rules.chase.outcome import animal_at, chase_lines
from rules.chase.quarries import QUARRIES, quarry_named
from rules.chase.recalculation import with_damage_bonus
from rules.chase.weapons import ARROWS, WEAPONS
from rules.records.chase import Chase, Step
from rules.state.turn import Turn
from saves.store.ledger import Done
from tui.features.chase.wording import attack_lines, offer_lines, track_lines
from tui.features.dice.forms import DICE, refuse_unlikely_roll, typed_roll
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, Span, percent, title

VOID_USES = {"+1k1": "dice", "rank 0 as 1": "skill"}
VOID = Field(
    "void", "Void", "", "pick", list(VOID_USES), "Spend one of the leader's Void points.", "none", extra=True
)
BONUS = Field(
    "bonus",
    "Bonus",
    hint="For this roll alone, as in +1k0 or +2. A flat bonus is added to a total that you type.",
    blank="none",
    extra=True,
    check=normalize_bonus,
)
RAISES = Field("raises", "Raises", blank="none", hint="Each is +5 TN and +1k0 damage.", extra=True)
_WAYS = ("on foot", "thrown", "mounted")
HOW = Field(
    "how",
    "How",
    "",
    "pick",
    _WAYS,
    "A spear or a knife may be thrown. The saddle suits a dai-kyu, and is +10 TN for other bows.",
    extra=True,
)
ARROW = Field("arrow", "Arrow", "", "pick", list(ARROWS), blank="the usual", extra=True)
ANIMAL = Field("animal", "Animal", hint="Your name for it, such as pheasant.", blank="the quarry", extra=True)


def ask_next_step(ui: UiState, done: Done[Chase]) -> None:
    if done.value.live:
        play_chase(ui, done.value)


def leader_fields(ui: UiState, chase: Chase, leader: str = "") -> list[Field]:
    """Return the field for the leader, or nothing for a solo hunter."""
    names = [hunter.name for hunter in hunters_of(ui.world, chase)]
    hint = "Who rolls. The others add their ranks."
    if chase.solo:
        return []
    return [Field("leader", "Leader", leader, "pick", names, hint, "the best", extra=True)]


def weapon_field(ui: UiState, chase: Chase) -> Field:
    """Return the field for the weapon, with those that the hunters carry listed first."""
    carried = [weapon for hunter in hunters_of(ui.world, chase) for weapon in hunter.carried]
    return Field(
        "weapon",
        "Weapon",
        "",
        "pick",
        list(dict.fromkeys([*carried, *WEAPONS])),
        "Enter keeps the usual one. You can type the attack's total at once.",
        "their best" if carried else "the usual",
        remark=lambda weapon: "carried" if weapon in carried else "",
    )


def void_of(values: Values) -> str | None:
    return VOID_USES.get(values["void"], values.maybe("void"))


def thrown_and_mounted(values: Values) -> tuple[bool, bool]:
    return values["how"] == "thrown", values["how"] == "mounted"


def chase_summary(ui: UiState, chase: Chase) -> list[Line]:
    return [ui.world.render(line) for line in chase_lines(chase)]


def _roll(ui: UiState, values: Values, name: str, action: Callable[[Turn], Chase]) -> None:
    """Save a roll. Typed dice are previewed first, so that an unlikely total is queried."""
    ui.require_today()
    if typed_roll(values).given:
        refuse_unlikely_roll(values, ui.ledger.preview(action).value.rolls[name])
    ask_next_step(ui, ui.do(action))


def _track_form(ui: UiState, chase: Chase) -> Form:
    def how(v: Values) -> tuple[str | None, str | None, str]:
        return v.maybe("leader"), void_of(v), v["bonus"]

    return Form(
        "Track: Hunting/Perception",
        [DICE, *leader_fields(ui, chase), VOID, BONUS],
        lambda v: _roll(ui, v, "track", lambda turn: steps.track(turn, chase.id, typed_roll(v), *how(v))),
        "Roll",
        preview=lambda v: track_lines(
            ui.world_on(chase.day), chase, best_track_roll(ui.ledger.campaign, chase, *how(v))
        ),
        preview_rows=10,
        slow=True,
        about=[chase],
    )


def _tactic(v: Values) -> Tactic:
    return Tactic(
        v.maybe("weapon"),
        *thrown_and_mounted(v),
        v.maybe("arrow"),
        v.number("raises") or 0,
        void_of(v),
        v["bonus"],
    )


def _strike_form(ui: UiState, chase: Chase) -> Form:
    """Return the Strike form. The tracking roll is in the preview, to leave room for five quarries."""
    tracks = chase_summary(ui, chase)

    def preview(v: Values) -> list[Line]:
        campaign = ui.ledger.campaign
        try:
            chosen = attack_lines(
                best_attack(campaign, chase, quarry_named(v["quarry"]), v.maybe("leader"), _tactic(v))
            )
        except Refusal as refusal:
            chosen = [Span(str(refusal), "warn")]
        found = offers(campaign, chase, normalize_bonus(v["bonus"]))
        return [*tracks, "", *chosen, "", title("Chance to take each"), *offer_lines(found)]

    def submit(v: Values) -> None:
        def strike(turn: Turn) -> Chase:
            leader = v.maybe("leader")
            return steps.strike(
                turn, chase.id, v["quarry"], _tactic(v), typed_roll(v), leader, animal=v["animal"]
            )

        _roll(ui, v, "attack", strike)

    usual = usual_quarry(ui.ledger.campaign, ui.world_on(chase.day), chase, None, Tactic())
    in_reach_first = sorted(chase.quarries, key=lambda number: (number > usual.number, -number))
    quarry = Field(
        "quarry",
        "Quarry",
        "",
        "pick",
        [QUARRIES[number].name for number in in_reach_first],
        "One strike: a miss ends the chase.",
        remark=lambda name: animal_at(ui.world, chase, quarry_named(name).number),
    )
    extras = [*leader_fields(ui, chase), VOID, BONUS, RAISES, HOW, ARROW, ANIMAL]
    fields = [quarry, weapon_field(ui, chase), DICE, *extras]
    return Form(
        "Strike", fields, submit, "Roll", preview=preview, preview_rows=17, slow=True, left=27, about=[chase]
    )


def _damage_form(ui: UiState, chase: Chase) -> Form:
    strike = chase.strike
    assert strike

    def preview(v: Values) -> list[Line]:
        pool, needed = with_damage_bonus(strike, v["bonus"]).damage_pool, strike.damage_needed
        return [
            title(f"Damage is {pool}, and needs {needed}."),
            f"Chance: {percent(chance(parse_pool(pool), needed))}",
        ]

    def submit(v: Values) -> None:
        _roll(
            ui, v, "damage", lambda turn: steps.deal_damage(turn, chase.id, typed_roll(v), bonus=v["bonus"])
        )

    fields = [DICE, replace(BONUS, value=strike.damage_bonuses.once)]
    return Form("Damage", fields, submit, "Roll", chase_summary(ui, chase)[1:], preview, about=[chase])


def glory_form(ui: UiState, chase: Chase) -> Form:
    """Return the form that awards glory for a solo kill."""
    points = 1 if chase.step is Step.GLORY else chase.glory
    field = Field("points", "Points", points, hint="Ten points make a rank. 0 awards none.")
    intro = [*chase_summary(ui, chase)[1:], title("A solo kill: a chance of glory.")]
    return Form(
        "Glory",
        [field],
        lambda v: ui.do(steps.award_glory, chase.id, v["points"]),
        "Award",
        intro,
        about=[chase],
    )


def play_chase(ui: UiState, chase: Chase) -> None:
    """Open the form for a chase's next step."""
    forms = {
        Step.TRACK: _track_form,
        Step.STRIKE: _strike_form,
        Step.DAMAGE: _damage_form,
        Step.GLORY: glory_form,
    }
    ui.ask(forms[chase.step](ui, chase))
