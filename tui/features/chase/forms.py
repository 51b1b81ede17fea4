"""Forms for the chase."""

from rules.base.refusal import Refusal
from rules.chase import standings, steps
from rules.chase.attempts import Tactic, group, offers, striking, tracking
from rules.chase.outcome import chase_lines
from rules.chase.quarries import QUARRIES, quarry_named
from rules.chase.weapons import ARROWS, WEAPONS
from rules.records.chase import Chase, Event, Hunter, Step
from rules.records.world import Region
from saves.store.ledger import Done
from tui.features.chase.wording import blow_lines, offer_lines, track_lines
from tui.features.dice.forms import DICE, typed_roll
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import day_field, pick, selected_name, several
from tui.shell.state import UiState
from tui.text.lines import Line, Span, title

_VOID = {"+1k1": "dice", "rank 0 as 1": "skill"}


def lead_on(ui: UiState, done: Done[Chase]) -> None:
    if done.value.live:
        play_chase(ui, done.value)


def chase_form(ui: UiState) -> None:
    def start(v: Values) -> None:
        lead_on(
            ui,
            ui.do(steps.start_chase, v.listed("hunters"), v.maybe("region"), v.maybe("event"), v.maybe("on")),
        )

    pick(ui, Hunter)  # refuses, with the remedy, if there are none
    event = standings.todays_event(ui.campaign)
    region = ui.campaign.the(Region, event.region).name if event and event.region else ""
    fields = [
        several(
            ui, Hunter, "hunters", "Hunters", filter(None, [selected_name(ui, Hunter)]), blank="one to three"
        ),
        pick(ui, Region, region, blank="none", hint="A kill comes out of its count.", extra=bool(region)),
        pick(ui, Event, event.name if event else "", blank="none", extra=True),
        day_field(ui, extra=True),
    ]
    ui.ask(Form("Begin a chase", fields, start, "Begin"))


def _leader_fields(ui: UiState, chase: Chase) -> list[Field]:
    names = [hunter.name for hunter in group(ui.campaign, chase)]
    leader = Field(
        "leader",
        "Leader",
        "",
        "pick",
        names,
        "Who rolls. The others add their ranks.",
        "the best",
        extra=True,
    )
    void = Field(
        "void", "Void", "", "pick", list(_VOID), "Spend one of the leader's Void points.", "none", extra=True
    )
    return [*[leader] * (len(names) > 1), void]


def _void(values: Values) -> str | None:
    return _VOID.get(values["void"], values.maybe("void"))


def _told(ui: UiState, chase: Chase) -> list[Line]:
    return [ui.campaign.tell(line) for line in chase_lines(chase)]


def _track_form(ui: UiState, chase: Chase) -> Form:
    return Form(
        "Track: Hunting/Perception",
        [DICE, *_leader_fields(ui, chase)],
        lambda v: lead_on(ui, ui.do(steps.track, chase.id, typed_roll(v), v.maybe("leader"), _void(v))),
        "Roll",
        preview=lambda v: track_lines(
            ui.world_on(chase.day), chase, tracking(ui.campaign, chase, v.maybe("leader"), _void(v))
        ),
        preview_rows=10,
        slow=True,
    )


def _strike_form(ui: UiState, chase: Chase) -> Form:
    def tactic(v: Values) -> Tactic:
        return Tactic(
            v.maybe("weapon"),
            v.ticked("thrown"),
            v.ticked("mounted"),
            v.maybe("arrow"),
            v.number("raises") or 0,
            _void(v),
        )

    def preview(values: Values) -> list[Line]:
        campaign = ui.campaign
        try:
            chosen = blow_lines(
                striking(
                    campaign, chase, quarry_named(values["quarry"]), values.maybe("leader"), tactic(values)
                )
            )
        except Refusal as refusal:
            chosen = [Span(str(refusal), "warn")]
        return [*chosen, "", title("Chance to take each"), *offer_lines(offers(campaign, chase))]

    fields = [
        Field(
            "quarry",
            "Quarry",
            "",
            "pick",
            [QUARRIES[number].name for number in reversed(chase.quarries)],
            "One strike: a miss ends the chase.",
        ),
        Field(
            "weapon",
            "Weapon",
            "",
            "pick",
            list(WEAPONS),
            "Tab reaches the leader, Void and raises.",
            "the usual",
        ),
        *_leader_fields(ui, chase),
        Field("raises", "Raises", blank="none", hint="Each is +5 TN and +1k0 damage.", extra=True),
        Field("thrown", "Thrown", False, "tick", hint="A spear or a knife.", extra=True),
        Field(
            "mounted",
            "Mounted",
            False,
            "tick",
            hint="It suits a dai-kyu, and is +10 TN for other bows.",
            extra=True,
        ),
        Field("arrow", "Arrow", "", "pick", list(ARROWS), blank="the usual", extra=True),
        DICE,
    ]
    return Form(
        "Strike",
        fields,
        lambda v: lead_on(
            ui, ui.do(steps.strike, chase.id, v["quarry"], tactic(v), typed_roll(v), v.maybe("leader"))
        ),
        "Roll",
        _told(ui, chase),
        preview,
        slow=True,
        left=27,
    )


def _damage_form(ui: UiState, chase: Chase) -> Form:
    assert chase.strike
    need = title(f"Damage is {chase.strike.damage_pool}, and needs {chase.strike.damage_needed}.")
    intro = [*_told(ui, chase)[1:], need]
    return Form(
        "Damage",
        [DICE],
        lambda v: lead_on(ui, ui.do(steps.deal_damage, chase.id, typed_roll(v))),
        "Roll",
        intro,
    )


def glory_form(ui: UiState, chase: Chase) -> Form:
    field = Field("points", "Points", chase.glory or 1, hint="Ten points make a rank. 0 awards none.")
    intro = [*_told(ui, chase)[1:], title("A solo kill: a chance of glory.")]
    return Form("Glory", [field], lambda v: ui.do(steps.award_glory, chase.id, v["points"]), "Award", intro)


def play_chase(ui: UiState, chase: Chase) -> None:
    forms = {
        Step.TRACK: _track_form,
        Step.STRIKE: _strike_form,
        Step.DAMAGE: _damage_form,
        Step.GLORY: glory_form,
    }
    ui.ask(forms[chase.step](ui, chase))
