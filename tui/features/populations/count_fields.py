"""Counts within another form: a creature's by region, or a region's by creature."""

from collections.abc import Sequence

from rules.base import limits
from rules.base.refusal import Refusal
from rules.records.world import Creature, Region
from rules.state.campaign import World
from rules.world.bulk_counts import TypedCount
from tui.features.populations.wording import stock_cell
from tui.kit.fields import Field, Values
from tui.shell.pickers import MANY_HINT, pick_many
from tui.shell.state import UiState
from tui.text.lines import fit, plain, width_of
from tui.text.rolled_counts import rolled_count

_ROWS = 8  # those with a field of their own. The rest are picked by name
_LABEL = 20
_SIGNS = "8 sets the count, +2 is an arrival and -2 a take."


def _count_field(key: str, label: str, now: str) -> Field:
    label = label if width_of(label) <= _LABEL else plain(fit(label, _LABEL))
    between = -limits.COUNT, limits.COUNT
    return Field(key, label, hint=_SIGNS, blank=now, extra=True, between=between, resolve=rolled_count)


def _now(world: World, creature: Creature | None, region: Region | None) -> str:
    stock = world.stock(creature, region.id) if creature and region else None
    if not (creature and stock):
        return "none"
    return f"{stock_cell(stock).text}{' in the world' if creature.rarity.worldwide else ''}"


class CountFields:
    """A field for each of the `known`, which have a count already, and one pair of fields for any others."""

    def __init__(
        self, ui: UiState, kind: type[Creature] | type[Region], known: Sequence[Creature | Region]
    ) -> None:
        self._ui, self._kind = ui, kind
        self._shown = list(known[:_ROWS])

    def fields(self, owner: Creature | Region | None) -> list[Field]:
        def now(other: Creature | Region | None) -> str:
            pair = owner, other
            creature = next((each for each in pair if isinstance(each, Creature)), None)
            return _now(ui.world, creature, next((x for x in pair if isinstance(x, Region)), None))

        ui, lead = self._ui, "In" if self._kind is Region else "Game:"
        fields = [_count_field(f"count {each.id}", f"{lead} {each.name}", now(each)) for each in self._shown]
        if len(self._shown) >= len(ui.names(self._kind)):
            return fields
        if self._kind is Region:
            label = "Also in" if fields else "Count in"
        else:
            label = "More game" if fields else "Game"
        others = pick_many(ui, self._kind, "others", label, extra=True, hint=MANY_HINT)
        others.remark = lambda name: now(ui.world.find(self._kind, name)) if owner else ""
        return [*fields, others, _count_field("count", "How many", "in each of those")]

    def typed(self, values: Values, owner: str) -> list[TypedCount]:
        """Return the counts that were typed. `owner` is the current name of the form's own record."""
        pairs = [(each.name, values[f"count {each.id}"]) for each in self._shown]
        others = values.listed("others")
        if others and not values.maybe("count"):
            raise Refusal(f"“How many” is empty. Give the count for {others[0]}. {_SIGNS}", field="count")
        if values.maybe("count") and not others:
            raise Refusal(
                f"“How many” is filled in, but no {self._kind.noun} is. Name one in the field above it.",
                field="count",
            )
        pairs += [(name, values["count"]) for name in others]
        given = [(name, text) for name, text in pairs if text.strip()]
        if self._kind is Region:
            return [TypedCount(owner, name, text) for name, text in given]
        return [TypedCount(name, owner, text) for name, text in given]
