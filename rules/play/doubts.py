"""The GM's ruling on a doubt: it is kept as it was played, or revised."""

from typing import NamedTuple

from rules.base.record import tag
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.play.amend_chase import revise_chase
from rules.play.amend_hunt import HuntCorrection, amend_hunt, rework
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Doubt, Fate, Hunt
from rules.search.doubts import revised
from rules.search.outcome import hunt_text
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.world.doubts import open_doubts
from rules.world.facts import available
from rules.world.takes import TakeRequest, amend_fact, retire_fact


class Doubted(NamedTuple):
    """Which doubts are meant. With nothing given, all are."""

    hunt: int | None = None
    save: int | None = None  # from 1
    chase: int | None = None
    fact: int | None = None
    cause: str | None = None

    @classmethod
    def of(cls, doubt: Doubt) -> "Doubted":
        return cls(doubt.hunt, doubt.save + 1, doubt.chase, doubt.fact, doubt.cause)


def _meant(turn: Turn, which: Doubted) -> list[Doubt]:
    doubts = [
        doubt
        for doubt in open_doubts(turn.campaign)
        if all(asked in (None, own) for asked, own in zip(which, Doubted.of(doubt), strict=True))
    ]
    if not doubts:
        what = "No Save" if which == Doubted() else "Nothing there"
        if which.hunt:
            what = f"No such Save of hunt {which.hunt}"
        raise Refusal(f"{what} is in doubt. To change a roll, amend it.")
    return doubts


def keep(turn: Turn, which: Doubted) -> list[Doubt]:
    doubts = _meant(turn, which)
    about = []
    for doubt in doubts:
        turn.remove(doubt)
        if doubt.hunt or doubt.chase:
            about.append(tag(Hunt, doubt.hunt) if doubt.hunt else tag(Chase, doubt.chase))
    text = f"Kept as played: {doubts[0].text}"
    if len(doubts) > 1:
        text = f"{plural(len(doubts), 'doubt')} settled: all kept as played"
    turn.say("amend", text, about=tuple(about))
    return doubts


def revise(turn: Turn, which: Doubted, settle: str | None = None) -> Hunt | Chase | PopulationFact:
    """Makes the first of the doubts that are meant follow the facts. No die is rolled."""
    doubt = _meant(turn, which)[0]
    turn.remove(doubt)
    if doubt.hunt:
        return _revise_hunt(turn, doubt, settle)
    if doubt.chase:
        return revise_chase(turn, doubt, settle)
    fact = find_by_id(turn.campaign, turn.past, PopulationFact, doubt.fact)
    if count := available(turn, fact):
        return amend_fact(turn, fact.id, TakeRequest(count=count))
    return retire_fact(turn, fact.id)


def _revise_hunt(turn: Turn, doubt: Doubt, settle: str | None) -> Hunt:
    old = find_by_id(turn.campaign, turn.past, Hunt, doubt.hunt)
    if doubt.cause == "short":
        count = available(turn, old)
        return amend_hunt(
            turn, old.id, HuntCorrection(count=count) if count else HuntCorrection(fate=Fate.ESCAPED)
        )
    save = revised(turn.campaign, turn.past, old, doubt.save, doubt.cause, doubt.add)
    new, text = rework(turn, old, doubt.save, save, settle)
    turn.say("amend", f"{hunt_text(new)}, revised: {text}")
    return new
