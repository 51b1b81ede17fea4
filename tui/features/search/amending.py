"""Forms that correct a hunt, and striking one out."""

from collections.abc import Callable
from functools import partial

from rules.base.refusal import Refusal
from rules.corrections.hunts import HUNTS, HuntCorrection, amend_hunt
from rules.records.search import Band, Hunt, Stage
from rules.search.hunts import abandon_hunt
from rules.search.outcome import TypedSave, hunt_text, read_d6, save_text
from rules.search.outfit_request import split_extras
from rules.state.entries import Entry
from rules.state.history import find_by_id
from tui.features.search.forms import FATES, ask_next_step, explain_form, hunt_summary, late_field
from tui.features.search.starting import outfit_form, who_fields
from tui.features.search.wording import Searches, extras_text, hunt_listing
from tui.kit.dialogs import Chooser, Option, offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.correcting import amend_or_ask, toggle_struck
from tui.shell.pickers import count_field
from tui.shell.state import UiState
from tui.text.lines import Line, title
from tui.text.phrases import day_text


def _amend(ui: UiState, hunt: Hunt, asked: HuntCorrection) -> None:
    amend_or_ask(
        ui, lambda turn, settle: amend_hunt(turn, hunt.id, asked, settle), partial(ask_next_step, ui)
    )


def _save_form(ui: UiState, hunt: Hunt, number: int) -> None:
    def submit(v: Values) -> None:
        late = v.changes(hunt).text("late")
        typed = TypedSave.typed(v["dice"], None if late is None else split_extras(late))
        _amend(ui, hunt, HuntCorrection(save=number, typed=typed, find_die=v.maybe("die")))

    save = hunt.saves[number - 1]
    fields = [
        Field(
            "dice",
            "2d6",
            " ".join(map(str, save.dice)),
            hint="The dice as they truly fell, or their total. Nothing is rerolled.",
            check=lambda text: TypedSave.typed(text).thrown(),
        ),
        Field(
            "die",
            "d6",
            save.find_die,
            blank="not rolled",
            hint="The die after a pass.",
            extra=save.find_die is None,
            check=lambda text: read_d6(text, 1),
        ),
        late_field(extras_text(ui.world, (each for each in save.modifiers if each.cause == "late"))),
    ]
    intro: list[Line] = [ui.world.render(hunt_text(hunt)), title(ui.world.render(save_text(save)))]
    heading = f"Amend the Save of {day_text(ui.world, save.day)}"
    ui.ask(Form(heading, fields, submit, "Amend", intro, about=[hunt]))


def _fate_form(ui: UiState, hunt: Hunt) -> None:
    def submit(v: Values) -> None:
        _amend(ui, hunt, v.changes(hunt).request(HuntCorrection))

    fields = [Field("fate", "Fate", hunt.fate, "pick", FATES), count_field(hunt.count)]
    ui.ask(Form("Amend the fate", fields, submit, "Amend", hunt_summary(ui, hunt), about=[hunt]))


def _who_form(ui: UiState, hunt: Hunt) -> None:
    def submit(v: Values) -> None:
        _amend(ui, hunt, v.changes(hunt).request(HuntCorrection))

    fields = who_fields(ui, hunt, "The dice stay, and any kill moves with it.")
    ui.ask(Form("Amend who, what and where", fields, submit, "Amend", hunt_summary(ui, hunt), about=[hunt]))


_strike_out = toggle_struck(HUNTS)


def end_hunt(ui: UiState, hunt: Hunt) -> None:
    """Abandon a hunt that is under way, strike out one that is over, or restore one that is struck out."""
    hunt = find_by_id(ui.world, Hunt, hunt.id)
    if hunt.ended is None and not hunt.retired:
        ui.do(abandon_hunt, hunt.id)
    else:
        _strike_out(ui, hunt)


def edit_hunt(ui: UiState, hunt: Hunt) -> None:
    """Ask which part of a hunt to amend. Before its first Save, open its outfit directly."""
    if hunt.in_progress and not hunt.saves:
        outfit_form(ui, hunt)
        return
    options: list[Option] = []
    start = _option_for_line(ui.subject, hunt)
    for number, save in enumerate(hunt.saves, 1):
        told = ui.world.render(save_text(save))
        options.append((f"Save of day {save.day}", told, partial(_save_form, ui, hunt, number)))
    if hunt.fate:
        options.append(("The fate", f"{hunt.fate}, {hunt.count:,}", lambda: _fate_form(ui, hunt)))
    elif hunt.saves and (hunt.saves[-1].reason or hunt.saves[-1].band is Band.FUMBLE):
        options.append(("The words", "why it failed, or what came", lambda: ui.ask(explain_form(ui, hunt))))
    if hunt.stage is Stage.SEARCHING:
        options.append(
            ("The coming Save", "what they bring, and how long it takes", lambda: outfit_form(ui, hunt))
        )
    options.append(("Who, what, where", "another party, creature or region", lambda: _who_form(ui, hunt)))
    options.append(
        ("Strike it out", "it never happened; what it took comes back", lambda: _strike_out(ui, hunt))
    )
    offer(ui, "Amend what?", hunt_summary(ui, hunt)[:1], *options, start=start, about=[hunt])


def _option_for_line(subject: object, hunt: Hunt) -> int:
    """Return the position of the Save, or of the fate, that the selected journal line describes."""
    for change in reversed(subject.changes) if isinstance(subject, Entry) else ():
        before, after = change.before, change.after
        if not isinstance(after, Hunt) or after.id != hunt.id:
            continue
        was = before if isinstance(before, Hunt) else None
        if hunt.fate and after.fate and (was is None or (was.fate, was.count) != (after.fate, after.count)):
            return len(hunt.saves)
        rolled = [place for place, save in enumerate(after.saves) if not was or save not in was.saves]
        return rolled[0] if rolled and rolled[0] < len(hunt.saves) else 0
    return 0


def _choose_search(ui: UiState, searches: Searches, title: str, act: Callable[[UiState, Hunt], None]) -> None:
    ui.open(
        Chooser(ui, title, hunt_listing(ui.world, searches.hunts), partial(act, ui), about=searches.hunts)
    )


def edit_search(ui: UiState, searches: Searches) -> None:
    """Ask which of a forage's searches to amend."""
    standing = Searches([hunt for hunt in searches.hunts if not hunt.retired])
    if not standing.hunts:
        raise Refusal(f"They are all struck out. Press {ui.actions.key('retire')} to restore one first.")
    _choose_search(ui, standing, "Amend which search?", edit_hunt)


def end_search(ui: UiState, searches: Searches) -> None:
    _choose_search(ui, searches, "Strike out or restore which search?", end_hunt)
