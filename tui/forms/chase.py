"""Forms for the chase. Each step leads on to the next."""

from dataclasses import replace
from functools import partial

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.chase import hunters, standings
from rules.chase import steps as play
from rules.chase.attempts import Tactic, group, offers, striking, tracking
from rules.chase.dice import Pool, TypedRoll, parse_pool, roll_text
from rules.chase.hunters import HunterRequest
from rules.chase.outcome import chase_lines
from rules.chase.quarries import QUARRIES, quarry_named
from rules.chase.standings import EventRequest
from rules.chase.weapons import ARROWS, WEAPONS
from rules.play.amend_chase import amend_chase, rolls_of
from rules.records.chase import SKILLS, TRAITS, Chase, Event, Hunter, Step
from rules.records.world import Party, Region
from saves.cells import joined
from saves.store.ledger import Done
from tui.dialogs.base import Option, offer
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import pick, selected_name, settling, several
from tui.state import UiState
from tui.wording.chase import blow_lines, chance_text, offer_lines, roll_lines, track_lines
from tui.wording.lines import Line, Span, title

_DICE = Field(
    "dice",
    "Dice",
    blank="roll for me",
    hint="Each die's final value, as in 3 7 14, or just the total that the player calls.",
)
_VOID = {"+1k1": "dice", "rank 0 as 1": "skill"}


def hunter_form(ui: UiState, old: Hunter | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        ranks = [f"{key}={v[key]}" for key in hunters.UNTRAINED if key in changes.keys]
        request = HunterRequest(
            name=changes.text("name"),
            ranks=ranks,
            emphases=changes.listed("emphases"),
            weapon=changes.text("weapon"),
            arrow=changes.text("arrow"),
            party=changes.text("party"),
            wounds=changes.number("wounds"),
            glory=changes.text("glory"),
            void_left=changes.number("void_left"),
        )
        done = ui.do(hunters.edit_hunter, old.name, request) if old else ui.do(hunters.add_hunter, request)
        ui.pages.show("Hunters", done.value)

    now = old or Hunter(id=0, name="", ranks=hunters.UNTRAINED)
    fields = [
        Field("name", "Name", now.name),
        *(Field(key, key.capitalize(), now.ranks[key], hint="A trait, 1 to 10.") for key in TRAITS),
        *(
            Field(key, key.capitalize().replace("-", " "), now.ranks[key], hint="A skill, 0 to 10.")
            for key in SKILLS
        ),
        Field(
            "emphases",
            "Emphases",
            joined(now.emphases),
            "many",
            [*SKILLS, *WEAPONS],
            "Skills or weapons with which 1s are rerolled.",
            "none",
        ),
        Field("weapon", "Weapon", now.weapon, "pick", list(WEAPONS), "The usual one."),
        Field("arrow", "Arrow", now.arrow, "pick", list(ARROWS), "The usual one.", extra=True),
        pick(
            ui,
            Party,
            ui.campaign.the(Party, now.party).name if now.party else "",
            blank="none",
            hint="Whose recaps hold these chases.",
        ),
        Field("wounds", "Wounds", now.wounds, hint="The penalty added to every TN.", extra=True),
        Field("glory", "Glory", hunters.glory_text(now.glory), hint="Ten points make a rank.", extra=True),
        *[
            Field(
                "void_left",
                "Void left",
                now.void_left(ui.campaign.day),
                hint="Points left today.",
                extra=True,
            )
        ]
        * bool(old),
    ]
    ui.ask(Form("Edit hunter" if old else "Add a hunter", fields, submit))


def event_form(ui: UiState, old: Event | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = EventRequest(name=changes.text("name"), region=changes.text("region"))
        done = ui.do(standings.edit_event, old.name, request) if old else ui.do(standings.add_event, request)
        ui.pages.show("Events", done.value)

    region = ui.campaign.the(Region, old.region).name if old and old.region else ""
    fields = [
        Field("name", "Name", old.name if old else "", hint="Today's chases will be proposed as part of it."),
        pick(ui, Region, region, blank="none"),
    ]
    ui.ask(Form("Edit event" if old else "Open a hunting event", fields, submit))


def _lead_on(ui: UiState, done: Done[Chase]) -> None:
    if done.value.step is not Step.OVER:
        play_chase(ui, done.value)


def chase_form(ui: UiState) -> None:
    def start(v: Values) -> None:
        _lead_on(ui, ui.do(play.start_chase, v.listed("hunters"), v.maybe("region"), v.maybe("event")))

    pick(ui, Hunter)  # refuses, with the remedy, if there are none
    event = standings.todays_event(ui.campaign)
    region = ui.campaign.the(Region, event.region).name if event and event.region else ""
    fields = [
        several(
            ui, Hunter, "hunters", "Hunters", filter(None, [selected_name(ui, Hunter)]), blank="one to three"
        ),
        pick(ui, Region, region, blank="none", hint="A kill comes out of its count.", extra=bool(region)),
        pick(ui, Event, event.name if event else "", blank="none", extra=True),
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


def _typed_roll(values: Values) -> TypedRoll:
    return TypedRoll.typed(values["dice"])


def _told(ui: UiState, chase: Chase) -> list[Line]:
    return [ui.campaign.tell(line) for line in chase_lines(chase)]


def _track_form(ui: UiState, chase: Chase) -> Form:
    return Form(
        "Track: Hunting/Perception",
        [_DICE, *_leader_fields(ui, chase)],
        lambda v: _lead_on(ui, ui.do(play.track, chase.id, _typed_roll(v), v.maybe("leader"), _void(v))),
        "Roll",
        preview=lambda v: track_lines(
            ui.campaign, chase, tracking(ui.campaign, chase, v.maybe("leader"), _void(v))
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
        _DICE,
    ]
    return Form(
        "Strike",
        fields,
        lambda v: _lead_on(
            ui, ui.do(play.strike, chase.id, v["quarry"], tactic(v), _typed_roll(v), v.maybe("leader"))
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
        [_DICE],
        lambda v: _lead_on(ui, ui.do(play.deal_damage, chase.id, _typed_roll(v))),
        "Roll",
        intro,
    )


def _glory_form(ui: UiState, chase: Chase) -> Form:
    field = Field("points", "Points", chase.glory or 1, hint="Ten points make a rank. 0 awards none.")
    intro = [*_told(ui, chase)[1:], title("A solo kill: a chance of glory.")]
    return Form("Glory", [field], lambda v: ui.do(play.award_glory, chase.id, v["points"]), "Award", intro)


def play_chase(ui: UiState, chase: Chase) -> None:
    forms = {
        Step.TRACK: _track_form,
        Step.STRIKE: _strike_form,
        Step.DAMAGE: _damage_form,
        Step.GLORY: _glory_form,
    }
    ui.ask(forms[chase.step](ui, chase))


def edit_chase(ui: UiState, chase: Chase) -> None:
    def amend(name: str) -> None:
        def submit(v: Values) -> None:
            settling(ui, lambda how: _lead_on(ui, ui.do(amend_chase, chase.id, name, _typed_roll(v), how)))

        field = Field(
            "dice", "Dice", hint="The dice as they truly fell, or their total. Nothing is rerolled."
        )
        ui.ask(Form(f"Amend the {name} roll", [field], submit, "Amend", [roll_text(rolls_of(chase)[name])]))

    options: list[Option] = [
        (name.capitalize(), roll_text(roll), partial(amend, name)) for name, roll in rolls_of(chase).items()
    ]
    if chase.taken and chase.solo:
        options.append(("Glory", f"{chase.glory} awarded", lambda: ui.ask(_glory_form(ui, chase))))
    if not options:
        raise Refusal(f"Chase {chase.id} has no roll to amend yet.")
    offer(ui, "Amend what?", [], *options)


def roll_dice(ui: UiState, pool: Pool, typed: TypedRoll, tn: int | None = None) -> None:
    roll = ui.do(play.record_roll, pool, typed).value
    verdict = [title(f"TN {tn}: {'success' if roll.total >= tn else 'failure'}")] if tn is not None else []
    ui.message = [*roll_lines(roll), *verdict]


def dice_form(ui: UiState, pool: str = "", tn: str = "") -> None:
    def dice(v: Values) -> Pool:
        return parse_pool(v["pool"], v.ticked("emphasis"), v.ticked("unskilled"))

    def preview(v: Values) -> list[Line]:
        if not v.maybe("pool"):
            return ["Type a pool to see its odds."]
        wanted = v.number("tn")
        ladder: list[Line] = [chance_text(dice(v), each) for each in range(10, 45, 5)]
        return (
            ladder
            if wanted is None
            else [title(chance_text(dice(v), within(wanted, 0, limits.TN, "The TN"))), "", *ladder]
        )

    fields = [
        Field("pool", "Pool", pool, hint="Rolled k kept, as in 5k3. Enter rolls it."),
        Field("tn", "TN", tn, blank="none", extra=True),
        Field("emphasis", "Emphasis", False, "tick", hint="Reroll 1s, once.", extra=True),
        Field("unskilled", "Unskilled", False, "tick", hint="10s do not explode.", extra=True),
        replace(_DICE, extra=True),
    ]
    ui.ask(
        Form(
            "Dice and odds",
            fields,
            lambda v: roll_dice(ui, dice(v), _typed_roll(v), v.number("tn")),
            "Roll",
            preview=preview,
            preview_rows=9,
            slow=True,
        )
    )
