"""The hunts of rivals, whose Saves the program rolls from the seed and the day."""

from msgspec.structs import replace

from rules.base.draws import draw
from rules.base.record import day_ref
from rules.records.search import Band, Fate, Hunt, Stage
from rules.records.world import Creature, Party
from rules.search.hunts import ending_text, record_fate
from rules.search.outcome import hunt_after_saves, hunt_text, new_save, resolve_save
from rules.state.campaign import Campaign, World
from rules.state.day_events import DayEvent
from rules.state.turn import Turn


def rival_hunts(campaign: Campaign) -> list[Hunt]:
    """Return the hunts of rivals that have a Save to come, by number."""
    hunts = (hunt for hunt in campaign.all(Hunt) if hunt.stage is Stage.SEARCHING)
    theirs = (hunt for hunt in hunts if campaign.require(Party, hunt.party).rival)
    return sorted(theirs, key=lambda hunt: hunt.id)


def _rolled(world: World, hunt: Hunt) -> Hunt:
    """Return a hunt after its next Save, in the world of that day. With nobody left, it is given up."""
    if not world.require(Party, hunt.party).size:
        return replace(hunt, stage=Stage.OVER, ended=hunt.due, abandoned=True)
    number = draw(world.seed, f"rival {hunt.party}", hunt.due)
    first, second, find_die = (number // 6**place % 6 + 1 for place in range(3))
    save = new_save(world, hunt, (first, second))
    if save.band is Band.PASS and not save.empty:
        save = resolve_save(replace(save, find_die=find_die), world.require(Creature, hunt.creature))
    return hunt_after_saves(world, hunt, (*hunt.saves, save))


class RivalHunts:
    """Rolls rivals' Saves as the days pass. Call `store` at the end.

    A hunt is stored whole at each change, so a run of misses is held back until one matters to other play.
    """

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._hunts = {hunt.id: hunt for hunt in rival_hunts(turn.campaign)}
        self._unstored: dict[int, Hunt] = {}

    @property
    def next_day(self) -> int | None:
        return min((hunt.due for hunt in self._hunts.values()), default=None)

    def store(self) -> None:
        for number in sorted(self._unstored):
            self._turn.put(self._unstored.pop(number))

    def roll_until(self, day: int) -> list[DayEvent]:
        """Roll every Save that is due by a day which the world has reached, and return how hunts ended."""
        turn, today, events = self._turn, self._turn.today, []
        while (due := self.next_day) is not None and due <= day:
            old = next(hunt for hunt in self._hunts.values() if hunt.due == due)
            turn.move_to(due)
            world = turn.world
            hunt = self._hunts[old.id] = self._unstored[old.id] = _rolled(world, old)
            knew_lair = world.require(Party, hunt.party).knows_lair(hunt.creature, hunt.region)
            if hunt.stage is not Stage.SEARCHING:
                self.store()
                events.append(self._end(self._hunts.pop(hunt.id)))
            elif hunt.saves[-1].lair and not knew_lair:
                self.store()
        turn.move_to(today)
        return events

    def _end(self, hunt: Hunt) -> DayEvent:
        turn, when = self._turn, day_ref(self._turn.today)
        if hunt.stage is not Stage.FOUND:
            why = f"gave up after {len(hunt.saves):,} Saves" if hunt.abandoned else "none is left there"
            if not turn.world.require(Party, hunt.party).size:
                why = "nobody is left to hunt"
            return DayEvent("rival", f"{hunt_text(hunt)}: {why} ({when})")
        if turn.world.require(Creature, hunt.creature).rarity.worldwide:
            return DayEvent(
                "rival", f"{hunt_text(hunt)}: found it. Say its fate (hunt {hunt.id})", halts=True
            )
        hunt = record_fate(turn, hunt, Fate.KILLED, 1)
        return DayEvent("rival", f"{ending_text(turn.world, hunt)} ({when})")


def roll_overdue_saves(turn: Turn) -> list[DayEvent]:
    """Roll the Saves that a rival would have made by now, as when its hunt is entered late."""
    hunts = RivalHunts(turn)
    events = hunts.roll_until(turn.campaign.day)
    hunts.store()
    return events
