"""Forms for the chase. Each step leads on to the next."""

from dataclasses import replace
from functools import partial

from rules import limits
from rules.chase import hunters, play, standings
from rules.chase.amend import amend_chase, rolls_of
from rules.chase.attempts import Tactic, group, offers, striking, tracking
from rules.chase.dice import Called, Pool, parse_pool, roll_text
from rules.chase.outcome import chase_lines
from rules.chase.quarries import QUARRIES, quarry_named
from rules.chase.records import SKILLS, TRAITS, Chase, Event, Hunter, Step
from rules.chase.weapons import ARROWS, WEAPONS
from rules.refusal import Refusal, within
from rules.world.records import Party, Region
from saves.cells import joined
from saves.ledger import Done
from tui.desk import Desk
from tui.dialogs.base import Option, offer
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import in_hand, pick, settling, several
from tui.wording.chase import blow_lines, chance_text, offer_lines, roll_lines, track_lines
from tui.wording.lines import Line, Span, title

_DICE = Field(
    "dice",
    "Dice",
    blank="roll for me",
    hint="Each die's final value, as in 3 7 14, or just the total that the player calls.",
)
_VOID = {"+1k1": "dice", "rank 0 as 1": "skill"}


def hunter_form(desk: Desk, old: Hunter | None = None) -> None:
    def submit(v: Values) -> None:
        edits = v.edits(wounds=v.needed, void_left=v.needed)
        ranks = [f"{key}={edits.pop(key)}" for key in hunters.UNTRAINED if key in edits]
        if old:
            done = desk.do(hunters.edit_hunter, old.name, ranks=ranks, **edits)
        else:
            done = desk.do(hunters.add_hunter, ranks=ranks, **{**edits, "name": v["name"]})
        desk.pages.show("Hunters", done.value)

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
            desk,
            Party,
            desk.campaign.the(Party, now.party).name if now.party else "",
            blank="none",
            hint="Whose recaps hold these chases.",
        ),
        Field("wounds", "Wounds", now.wounds, hint="The penalty added to every TN.", extra=True),
        Field("glory", "Glory", hunters.glory_text(now.glory), hint="Ten points make a rank.", extra=True),
        *[
            Field(
                "void_left",
                "Void left",
                now.void_left(desk.campaign.day),
                hint="Points left today.",
                extra=True,
            )
        ]
        * bool(old),
    ]
    desk.ask(Form("Edit hunter" if old else "Add a hunter", fields, submit))


def event_form(desk: Desk, old: Event | None = None) -> None:
    def submit(v: Values) -> None:
        done = (
            desk.do(standings.edit_event, old.name, **v.edits())
            if old
            else desk.do(standings.add_event, v["name"], v.maybe("region"))
        )
        desk.pages.show("Events", done.value)

    region = desk.campaign.the(Region, old.region).name if old and old.region else ""
    fields = [
        Field("name", "Name", old.name if old else "", hint="Today's chases will be proposed as part of it."),
        pick(desk, Region, region, blank="none"),
    ]
    desk.ask(Form("Edit event" if old else "Open a hunting event", fields, submit))


def _lead_on(desk: Desk, done: Done[Chase]) -> None:
    if done.value.step is not Step.OVER:
        play_chase(desk, done.value)


def chase_form(desk: Desk) -> None:
    def start(v: Values) -> None:
        _lead_on(desk, desk.do(play.start_chase, v.listed("hunters"), v.maybe("region"), v.maybe("event")))

    pick(desk, Hunter)  # refuses, with the remedy, if there are none
    event = standings.todays_event(desk.campaign)
    region = desk.campaign.the(Region, event.region).name if event and event.region else ""
    fields = [
        several(
            desk, Hunter, "hunters", "Hunters", filter(None, [in_hand(desk, Hunter)]), blank="one to three"
        ),
        pick(desk, Region, region, blank="none", hint="A kill comes out of its count.", extra=bool(region)),
        pick(desk, Event, event.name if event else "", blank="none", extra=True),
    ]
    desk.ask(Form("Begin a chase", fields, start, "Begin"))


def _effort_fields(desk: Desk, chase: Chase) -> list[Field]:
    names = [hunter.name for hunter in group(desk.campaign, chase)]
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


def _called(values: Values) -> Called:
    return Called.typed(values["dice"])


def _told(desk: Desk, chase: Chase) -> list[Line]:
    return [desk.campaign.tell(line) for line in chase_lines(chase)]


def _track_form(desk: Desk, chase: Chase) -> Form:
    return Form(
        "Track: Hunting/Perception",
        [_DICE, *_effort_fields(desk, chase)],
        lambda v: _lead_on(desk, desk.do(play.track, chase.id, _called(v), v.maybe("leader"), _void(v))),
        "Roll",
        preview=lambda v: track_lines(
            desk.campaign, chase, tracking(desk.campaign, chase, v.maybe("leader"), _void(v))
        ),
        preview_rows=10,
        slow=True,
    )


def _strike_form(desk: Desk, chase: Chase) -> Form:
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
        campaign = desk.campaign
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
        *_effort_fields(desk, chase),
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
            desk, desk.do(play.strike, chase.id, v["quarry"], tactic(v), _called(v), v.maybe("leader"))
        ),
        "Roll",
        _told(desk, chase),
        preview,
        slow=True,
        left=27,
    )


def _damage_form(desk: Desk, chase: Chase) -> Form:
    assert chase.strike
    need = title(f"Damage is {chase.strike.damage_pool}, and needs {chase.strike.damage_needed}.")
    intro = [*_told(desk, chase)[1:], need]
    return Form(
        "Damage",
        [_DICE],
        lambda v: _lead_on(desk, desk.do(play.deal_damage, chase.id, _called(v))),
        "Roll",
        intro,
    )


def _glory_form(desk: Desk, chase: Chase) -> Form:
    field = Field("points", "Points", chase.glory or 1, hint="Ten points make a rank. 0 awards none.")
    intro = [*_told(desk, chase)[1:], title("A solo kill: a chance of glory.")]
    return Form("Glory", [field], lambda v: desk.do(play.award_glory, chase.id, v["points"]), "Award", intro)


def play_chase(desk: Desk, chase: Chase) -> None:
    forms = {
        Step.TRACK: _track_form,
        Step.STRIKE: _strike_form,
        Step.DAMAGE: _damage_form,
        Step.GLORY: _glory_form,
    }
    desk.ask(forms[chase.step](desk, chase))


def edit_chase(desk: Desk, chase: Chase) -> None:
    def amend(name: str) -> None:
        def submit(v: Values) -> None:
            settling(desk, lambda how: _lead_on(desk, desk.do(amend_chase, chase.id, name, _called(v), how)))

        field = Field(
            "dice", "Dice", hint="The dice as they truly fell, or their total. Nothing is rerolled."
        )
        desk.ask(Form(f"Amend the {name} roll", [field], submit, "Amend", [roll_text(rolls_of(chase)[name])]))

    options: list[Option] = [
        (name.capitalize(), roll_text(roll), partial(amend, name)) for name, roll in rolls_of(chase).items()
    ]
    if chase.taken and chase.solo:
        options.append(("Glory", f"{chase.glory} awarded", lambda: desk.ask(_glory_form(desk, chase))))
    if not options:
        raise Refusal(f"Chase {chase.id} has no roll to amend yet.")
    offer(desk, "Amend what?", [], *options)


def roll_dice(desk: Desk, pool: Pool, called: Called, tn: int | None = None) -> None:
    roll = desk.do(play.record_roll, pool, called).value
    verdict = [title(f"TN {tn}: {'success' if roll.total >= tn else 'failure'}")] if tn is not None else []
    desk.message = [*roll_lines(roll), *verdict]


def dice_form(desk: Desk, pool: str = "", tn: str = "") -> None:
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
    desk.ask(
        Form(
            "Dice and odds",
            fields,
            lambda v: roll_dice(desk, dice(v), _called(v), v.number("tn")),
            "Roll",
            preview=preview,
            preview_rows=9,
            slow=True,
        )
    )
