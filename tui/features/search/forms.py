"""The steps of a search after setting out. Each step opens the next."""

from collections.abc import Sequence
from contextlib import suppress

from rules.base import limits
from rules.base.refusal import Refusal
from rules.encounters.gone import GoneRows
from rules.play.forage import Foraged, forage_can_continue, resume_forage
from rules.records.search import Band, Fate, Hunt, Stage
from rules.records.world import Creature, Party, Region
from rules.search import hunts
from rules.search.due import interrupted_forages
from rules.search.modifiers import read_extras
from rules.search.outcome import TypedSave, hunt_text, save_text
from rules.search.outfit_request import split_extras
from rules.search.plan import coming_save
from rules.world.biomes import encounter_table
from saves.store.ledger import Done
from tui.features.creatures.wording import found_creature_lines
from tui.features.encounters.forms import GONE_ANYWAY
from tui.features.encounters.kills import offer_last_kills
from tui.features.encounters.wording import table_rows
from tui.features.schedule.forms import offer_waiting
from tui.features.search.wording import odds_lines
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.pickers import count_field
from tui.shell.state import UiState
from tui.text.advances import passage_lines
from tui.text.lines import Line, Span, muted, title

FATES = [fate.value for fate in Fate]
_REASONS = (
    "The weather turned",
    "The trail went cold",
    "It has moved on",
    "A predator scattered the game",
    "The locals misled them",
)
_ROLL = "Type the real dice, or press Enter to have them rolled."


def hunt_summary(ui: UiState, hunt: Hunt) -> list[Line]:
    """Return who is after what, and the result of the last Save if there was one."""
    lines: list[Line] = [ui.world.render(hunt_text(hunt))]
    if hunt.saves:
        lines.append(title(ui.world.render(save_text(hunt.saves[-1]))))
    return lines


def ask_next_step(ui: UiState, done: Done[Hunt]) -> None:
    if done.value.live and done.value.stage is not Stage.SEARCHING:
        play_hunt(ui, done.value)


def _after_step(ui: UiState, done: Done[Hunt]) -> None:
    """Open whatever follows a step. A forage with real dice goes straight on to its next Save."""
    hunt = done.value
    if forage_can_continue(ui.ledger.campaign, hunt):
        report_forage(ui, ui.do(resume_forage, ui.world.require(Party, hunt.party).name), done.text)
        return
    ask_next_step(ui, done)
    if done.text:
        offer_last_kills(ui)


def report_forage(ui: UiState, done: Done[Foraged], before: str = "") -> None:
    """Report a forage, and ask for its next Save if it uses real dice. `before` is the last Save's result."""
    now = ui.ledger.campaign
    ui.pages.show("Today")
    ui.message += passage_lines(now, done.value.advanced)
    if done.value.stopped == "dice":
        hunt = done.value.hunts[-1]
        ui.ask(_save_form(ui, hunt, [muted(text) for text in (before, done.text) if text]))
    elif interrupted_forages(now, done.value.moved.parties):
        ui.message.append([Span(ui.actions.key("next"), "key"), " goes on with the forage."])
    if done.value.stopped == "scheduled":
        offer_waiting(ui)
    offer_last_kills(ui)


def late_field(text: str = "") -> Field:
    """Return the field for modifiers that apply to one Save only."""
    return Field(
        "late",
        "Modifier",
        text,
        blank="none",
        hint="For this Save alone, as in: +1 a good plan; -2 fog",
        extra=True,
        check=lambda typed: read_extras(split_extras(typed)),
    )


def _save_form(ui: UiState, hunt: Hunt, before: Sequence[Line] = ()) -> Form:
    def typed(values: Values) -> TypedSave:
        return TypedSave.typed(values["dice"], split_extras(values["late"]))

    def odds(values: Values) -> list[Line]:
        plan = coming_save(ui.world, ui.world.get(Hunt, hunt.id) or hunt)
        reading: Line = ""
        with suppress(Refusal):  # it is half typed
            plan = plan._replace(modifiers=(*plan.modifiers, *typed(values).late()))
            if dice := typed(values).thrown():
                total = sum(dice) + plan.net
                told = f"A total of {dice[0]}" if len(dice) == 1 else f"{dice[0]} and {dice[1]}"
                reading = Span(f"{told}, {plan.net:+} = {total}: {Band.of(total)}", "key")
        return [reading, *odds_lines(ui.world, plan)]

    dice = Field(
        "dice",
        "2d6",
        blank="roll for me",
        hint="Type their total, as in 9, or both dice, as in 3 4. Enter alone rolls them.",
        check=lambda text: TypedSave.typed(text).thrown(),
    )
    return Form(
        "The Save" if hunt.due == ui.world.day else f"The Save of {ui.world.almanac.short(hunt.due)}",
        [dice, late_field()],
        lambda v: _after_step(ui, ui.do(hunts.roll_save, hunt.id, typed(v), pause=True)),
        "Roll",
        [*before, *hunt_summary(ui, hunt)[:1]],
        odds,
        about=[hunt],
    )


def _find_die_form(ui: UiState, hunt: Hunt) -> Form:
    miss = "its lair" if ui.world.require(Creature, hunt.creature).lair else "nothing"
    return Form(
        "The 4-in-6",
        [Field("die", "d6", blank="roll for me", hint=_ROLL)],
        lambda v: _after_step(ui, ui.do(hunts.roll_save, hunt.id, find_die=v.maybe("die"))),
        "Roll",
        [*hunt_summary(ui, hunt), f"1 to 4 finds the creature, and 5 or 6 finds {miss}."],
        about=[hunt],
    )


def _encounter_form(ui: UiState, hunt: Hunt) -> Form:
    def submit(v: Values) -> None:
        roll, anyway = v.number("roll"), v.checked("anyway")
        _after_step(ui, ui.do(hunts.roll_save, hunt.id, encounter_roll=roll, anyway=anyway))

    world = ui.world_on(hunt.due)
    region = world.require(Region, hunt.region)
    table = encounter_table(world, region)
    rows = table_rows(world, table, [region])[:40] if table else []
    return Form(
        "What came?",
        [
            Field(
                "roll",
                table.dice if table else "Roll",
                blank="roll for me",
                hint=f"{_ROLL} Give their total.",
                between=(-limits.COUNT, limits.COUNT),
            ),
            *([GONE_ANYWAY] if table and any(map(GoneRows(world, region.id).reason, table.rows)) else []),
        ],
        submit,
        "Roll",
        hunt_summary(ui, hunt),
        lambda _: rows,
        about=[hunt],
    )


def _fate_form(ui: UiState, hunt: Hunt) -> Form:
    world = ui.world_on(hunt.saves[-1].day)
    creature = world.require(Creature, hunt.creature)
    alive = world.alive(creature, hunt.region)
    about = found_creature_lines(world, creature, world.require(Region, hunt.region))
    fields = [
        Field(
            "fate",
            "Fate",
            "",
            "pick",
            FATES,
            "Killed and captured lower the count. Esc leaves this for after the fight.",
        ),
        count_field(1, least=1, hint=f"{alive:,} live there. Dice such as 1d6 are rolled.", extra=alive <= 1),
    ]
    return Form(
        "Found it",
        fields,
        lambda v: do_or_warn(ui, lambda turn: hunts.finish_hunt(turn, hunt.id, v["fate"], v.needed("count"))),
        "Record",
        hunt_summary(ui, hunt),
        lambda _: about,
        choice_rows=4,
        left=26,
        about=[hunt],
    )


def explain_form(ui: UiState, hunt: Hunt) -> Form:
    """Return the form that asks why a hunt failed, or what came after a fumble."""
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
                _REASONS if failed else (),
                hint,
                "leave it unsaid",
            )
        ],
        lambda v: _after_step(ui, ui.do(hunts.explain_hunt, hunt.id, v["text"])),
        "Record",
        hunt_summary(ui, hunt),
        about=[hunt],
    )


def play_hunt(ui: UiState, hunt: Hunt) -> None:
    """Open the form for a hunt's next step."""
    forms = {
        Stage.SEARCHING: _save_form,
        Stage.FIND_DIE: _find_die_form,
        Stage.ENCOUNTER: _encounter_form,
        Stage.FOUND: _fate_form,
        Stage.UNTOLD: explain_form,
    }
    ui.ask(forms[hunt.stage](ui, hunt))
