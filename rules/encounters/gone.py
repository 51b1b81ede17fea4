"""The rows of an encounter table that cannot turn up, because a creature in them is dead or hunted out."""

from collections.abc import Collection

from rules.dice.formula import parse_dice
from rules.encounters.creatures_met import CreatureNames
from rules.records.world import Creature, Encounter, Region, Table
from rules.state.campaign import World
from rules.world.populations import is_held


class GoneRows:
    """Judges rows in one world and region. With no region, only a legend or a unique can be gone."""

    def __init__(self, world: World, region: int = 0, names: CreatureNames | None = None) -> None:
        self.world, self._region = world, region
        self._names = names or CreatureNames(world, retired=True)
        self._reasons: dict[str, str] = {}  # by a row's text

    def in_region(self, region: int) -> "GoneRows":
        return GoneRows(self.world, region, self._names)

    def creatures(self, row: Encounter) -> list[Creature]:
        """Return the creatures that a row names."""
        return [each.creature for each in self._names.find(row.text)]

    def absence(self, creature: Creature) -> str:
        """Return why a creature cannot be met, or "". One that was never counted can always be met."""
        world = self.world
        if creature.rarity.worldwide:
            if not world.stocks(creature.id) or world.total(creature):
                return ""
            return (
                f"{creature.name} is {'held captive' if is_held(world, creature) else 'gone from the world'}"
            )
        stock = world.stocks(creature.id).get(self._region)
        if stock is None or stock.count or not self._region:
            return ""
        return f"no {creature.name} is left in {world.require(Region, self._region).name}"

    def reason(self, row: Encounter, seen: Collection[int] = ()) -> str:
        """Return why a row is gone, or "". It is gone too if it points to a table with no row left."""
        if row.text not in self._reasons:
            self._reasons[row.text] = next(filter(None, map(self.absence, self.creatures(row))), "")
        if self._reasons[row.text] or not row.table:
            return self._reasons[row.text]
        target = self.world.find(Table, row.table)
        if target and not target.retired and target.id not in seen and self.all_gone(target, seen):
            return f"every row of the table {target.name} is gone"
        return ""

    def all_gone(self, table: Table, seen: Collection[int] = ()) -> bool:
        """Tell whether a table has rows that its dice can roll, and all of them are gone."""
        rows = rollable_rows(table)
        return bool(rows) and all(self.reason(row, {*seen, table.id}) for _, row in rows)


def rollable_rows(table: Table) -> list[tuple[int, Encounter]]:
    """Return each row that the table's dice can roll, with the lowest roll that gives it."""
    totals, found = parse_dice(table.dice).total_ranges, []
    for row in table.rows:
        rolls = (max(low, row.low) for low, high in totals if low <= row.high and row.low <= high)
        if (roll := next(rolls, None)) is not None:
            found.append((roll, row))
    return found
