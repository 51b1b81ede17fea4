"""Forms for creatures."""

from collections.abc import Iterable

from rules.base.text import plural
from rules.chase.quarries import QUARRIES, quarry_named
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import Creature, Region
from rules.state.turn import Turn
from rules.supplies.levels import supplies_in_use
from rules.world import creatures
from rules.world.bulk_counts import change_counts
from rules.world.creatures import CreatureRequest
from saves.cells import joined
from tui.features.populations.count_fields import CountFields
from tui.features.supplies.forms import amounts_field
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.pickers import MANY_HINT, biomes, edit_day_fields, name_field, notes_field, unused_name
from tui.shell.state import UiState

RARITIES = [rarity.value for rarity in Rarity]


def _habitats(ui: UiState, names: Iterable[str] = (), blank: str = "none") -> Field:
    choices = list(dict.fromkeys([*biomes(ui), *ui.names(Region), "any"]))
    return Field(
        "habitats",
        "Habitats",
        joined(names),
        "many",
        choices,
        f"Biomes or regions, which get its usual numbers. {MANY_HINT}",
        blank,
    )


def _quarry_number(name: str | None) -> int | None:
    if name is None:
        return None
    return quarry_named(name).number if name.strip() else 0


def creature_form(ui: UiState, old: Creature | None = None) -> None:
    """Open the form that adds a creature, or edits `old`, along with its counts."""

    def act(turn: Turn, v: Values) -> Creature:
        changes = v.changes(old)
        yields = changes.text("yields")
        request = changes.request(
            CreatureRequest,
            yields=None if yields is None else [*(f"{each.supply}=0" for each in old_yields), yields],
            quarry=_quarry_number(changes.text("quarry")),
        )
        today = turn.today
        new = (
            creatures.edit_creature(turn, old.name, request) if old else creatures.add_creature(turn, request)
        )
        turn.move_to(today)
        change_counts(turn, counts.typed(v, new.name))
        return new

    def submit(v: Values) -> None:
        do_or_warn(ui, lambda turn: act(turn, v), lambda done: ui.pages.show("Creatures", done.value))

    old_yields = old.yields if old else ()
    counts = CountFields(ui, Region, ui.world.homes(old) if old else ())
    seasons = list(dict.fromkeys(season.name for season in ui.world.almanac.calendar.seasons))
    fields = [
        name_field(old, check=unused_name(ui, Creature, old)),
        Field(
            "rarity",
            "Rarity",
            old.rarity if old else "",
            "pick",
            RARITIES,
            "It sets the days of a search, and the usual numbers.",
        ),
        _habitats(ui, old.habitats) if old else _habitats(ui, blank="nowhere yet"),
        *counts.fields(old),
        checkbox(
            "lair",
            "Has a lair",
            "Whether a near miss can find its lair.",
            old.lair if old else True,
            extra=False,
        ),
        Field(
            "wants",
            "Wants",
            old.wants if old else "",
            blank="nothing known",
            hint="What would serve as bait.",
        ),
        Field(
            "seasons", "Seasons", joined(old.seasons if old else ()), "many", seasons, MANY_HINT, "all year"
        ),
    ]
    if old:
        quarries = [quarry.name for quarry in QUARRIES.values()]
        linked = QUARRIES[old.quarry].name if old.quarry else ""
        hint = "A chase's kill of this quarry comes out of its count."
        fields.append(Field("quarry", "Quarry", linked, "pick", quarries, hint, "none"))
    if supplies_in_use(ui.world):
        hint = "What each kill adds to a party's supplies, as in 30 rations; 1 hides."
        fields.append(amounts_field("yields", "Yields", old_yields, hint))
    fields += [notes_field(old.notes if old else ""), *edit_day_fields(ui, old)]
    ui.ask(Form("Edit creature" if old else "Add a creature", fields, submit, about=[old]))


def creatures_form(ui: UiState, chosen: list[Creature]) -> None:
    """Open the form that edits the rarity and habitats of several creatures at once."""

    def submit(v: Values) -> None:
        request = CreatureRequest(rarity=v.maybe("rarity"), habitats=v.listed("habitats") or None)
        ui.do(creatures.edit_creatures, [creature.name for creature in chosen], request)

    fields = [
        Field("rarity", "Rarity", "", "pick", RARITIES, blank="as it is"),
        _habitats(ui, blank="as they are"),
    ]
    ui.ask(Form(f"Edit {plural(len(chosen), 'creature')}", fields, submit, about=chosen))
