"""What correcting a hunt and correcting a chase have in common."""

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.state.turn import Turn


class Contradiction(Refusal):
    """A correction that later events rest against. The GM must say what becomes of them."""

    def __init__(self, events: list[str]) -> None:
        super().__init__(
            f"That contradicts what followed: {'; '.join(events)}. "
            "Either strike that out, or keep it as played and amend only the dice.",
            field="settle strike, settle keep",
        )
        self.events = events


def strikes(turn: Turn, contradicted: list[str], settle: str | None) -> bool:
    """Whether play is to follow the corrected roll."""
    choice = choose("way to settle", settle, {"strike": True, "keep": False}) if settle else None
    if contradicted and choice is None:
        raise Contradiction([turn.campaign.render(event) for event in contradicted])
    return not contradicted or bool(choice)


def settled_text(contradicted: list[str], struck: bool) -> str:
    return (
        f". {'Struck out' if struck else 'Kept as played'}: {'; '.join(contradicted)}" if contradicted else ""
    )
