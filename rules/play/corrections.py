"""What correcting a hunt and correcting a chase have in common."""

from rules.base.record import tag
from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.records.world import Stock, Take
from rules.search.doubts import alive_doubts
from rules.state.history import since
from rules.state.turn import Turn
from rules.world.populations import give_back


class Contradiction(Refusal):
    """A correction that later events rest against. The GM must say what becomes of them."""

    def __init__(self, events: list[str]) -> None:
        super().__init__(
            f"That contradicts what followed: {'; '.join(events)}. Settle it: strike that out "
            "(--settle strike), or keep it as played and mend only the dice (--settle keep)."
        )
        self.events = events


def strikes(turn: Turn, contradicted: list[str], settle: str | None) -> bool:
    """Whether play is to follow the corrected roll."""
    choice = choose("way to settle", settle, {"strike": True, "keep": False}) if settle else None
    if contradicted and choice is None:
        raise Contradiction([turn.campaign.tell(event) for event in contradicted])
    return not contradicted or bool(choice)


def settled_text(contradicted: list[str], struck: bool) -> str:
    return (
        f". {'Struck out' if struck else 'Kept as played'}: {'; '.join(contradicted)}" if contradicted else ""
    )


def untake(turn: Turn, creature: int, region: int, party: int, day: int, count: int) -> None:
    """Returns what was taken to the world, and puts back the taking that came before it."""
    give_back(turn, creature, region, count, day)
    taking = turn.campaign.get(Take, (creature, region, party))
    if taking and taking.day == day:
        entries = (entry for entry in since(turn.past, day) if entry.concerns(tag(Stock, creature)))
        earlier = next((c.before for entry in entries for c in entry.changes if c.after == taking), None)
        if isinstance(earlier, Take) and earlier.day < day:
            turn.put(earlier, day=day)
        else:
            turn.remove(taking, day=day)


def doubt_the_dead(turn: Turn, creature: int, region: int, day: int) -> None:
    for doubt in alive_doubts(turn, creature, region, day):
        turn.warn(turn.campaign.tell(f"Keep or revise hunt {doubt.hunt}: {doubt.text}."))
