"""Later play that a corrected roll contradicts, for both hunts and chases."""

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.state.turn import Turn


class Contradiction(Refusal):
    """A refusal of a correction that contradicts later play, until the GM says what becomes of that."""

    def __init__(self, events: list[str]) -> None:
        super().__init__(
            f"That contradicts what followed: {'; '.join(events)}. "
            "Either strike that out, or keep it as played and amend only the dice.",
            field="settle strike, settle keep",
        )
        self.events = events


def should_strike_out(turn: Turn, contradicted: list[str], settle: str | None) -> bool:
    """Return whether play follows the corrected roll. Refuse if there is a contradiction and no choice."""
    choice = choose("way to settle", settle, {"strike": True, "keep": False}) if settle else None
    if contradicted and choice is None:
        raise Contradiction([turn.campaign.render(event) for event in contradicted])
    return not contradicted or bool(choice)


def contradiction_text(contradicted: list[str], struck: bool) -> str:
    """Return a sentence on what was struck out or kept as played, or ""."""
    return (
        f". {'Struck out' if struck else 'Kept as played'}: {'; '.join(contradicted)}" if contradicted else ""
    )
