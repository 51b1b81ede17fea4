"""The wording of searches for players. It never says why there was none to find."""

from collections.abc import Sequence

from rules.base.text import plural, sentence
from rules.players.party_knowledge import PartyKnowledge
from rules.players.view import StoryStep
from rules.records.search import Band, Fate, Hunt, Save, save_step
from rules.records.world import Creature, Party, Region

_REASONS = {
    "depleted": "it has grown scarce there",
    "rival": "someone else has been hunting it there",
    "season": "it is the wrong season",
}
_TALLIES = {
    Fate.KILLED: "killed {:,}",
    Fate.CAPTURED: "captured {:,}",
    Fate.ESCAPED: "saw {:,} escape",
    Fate.LEFT: "left {:,} alone",
}


def known_reason(save: Save) -> str:
    """Return why a Save failed, as the party knows it.

    If none was there, that is only what the GM told them.
    """
    if not save.reason:
        return ""
    return save.told or ("" if save.empty else _REASONS.get(save.reason, ""))


def _learned(save: Save) -> str:
    if save.band is Band.FUMBLE:
        return "something found them first" + (f": {save.encounter}" if save.encounter else "")
    if save.found:
        return "they found it, and its lair or territory" if save.lair else "they found it"
    if save.lair:
        return "they found its lair, but not the creature"
    if save.reason:
        return "they found nothing" + (f": {why}" if (why := known_reason(save)) else "")
    if save.band is Band.SEVEN:
        return "they found tracks"
    return "they were on its trail" if save.find_die is None else "they came close, and found nothing"


def target_text(known: PartyKnowledge, hunt: Hunt) -> str:
    return f"{known.name(Creature, hunt.creature)} in {known.name(Region, hunt.region)}"


def _fate(known: PartyKnowledge, hunt: Hunt) -> str:
    party, creature = known.name(Party, hunt.party), known.name(Creature, hunt.creature)
    if hunt.count > 1:
        creature = f"{hunt.count:,} {creature}"
    if hunt.fate is Fate.ESCAPED:
        return f"{creature} escaped from {party}"
    return f"{party} left {creature} alone" if hunt.fate is Fate.LEFT else f"{party} {hunt.fate} {creature}"


def on_date(known: PartyKnowledge, day: int, start: int) -> str:
    """Within a passage that began on `start`, the year goes without saying."""
    almanac = known.world.almanac
    return f"On {almanac.short(day).removesuffix(f' {almanac.year(start)}')}"


def hunt_steps(known: PartyKnowledge, hunt: Hunt) -> dict[str, StoryStep]:
    """Return a dated sentence for each of a hunt's steps, by the names that its `steps` gives them."""
    party, after = known.name(Party, hunt.party), target_text(known, hunt)
    if not hunt.reached:
        text = f"{party} gave up the search for {after} before it began."
        return {"end": StoryStep(hunt.ended, text)} if hunt.ended is not None and hunt.abandoned else {}
    verb = "began the search for" if hunt.journey else "set out after"
    who = f"{hunt.outfit.size:,} of {party}" if hunt.detached and hunt.outfit.size else party
    steps = {"": StoryStep(hunt.started, f"{who} {verb} {after}.")}
    for place, save in enumerate(hunt.saves):
        text = sentence(f"{on_date(known, save.day, hunt.started)} {_learned(save)}")
        steps[save_step(place)] = StoryStep(save.day, text)
    if hunt.ended is not None and hunt.fate:
        fate = _fate(known, hunt)
        if hunt.fate is Fate.ESCAPED:
            fate = f"{fate[0].upper()}{fate[1:]}"
        steps["fate"] = StoryStep(hunt.ended, f"{fate}.")
    elif hunt.ended is not None and hunt.abandoned:
        steps["end"] = StoryStep(hunt.ended, f"{on_date(known, hunt.ended, hunt.started)} they gave up.")
    return steps


def hunt_passage(known: PartyKnowledge, hunt: Hunt, start: int) -> str:
    """Return the hunt's steps as one paragraph, from the day `start`, which may be after they set out."""
    told = [step.text for step in hunt_steps(known, hunt).values() if step.day >= start]
    if hunt.reached and start != hunt.started:
        party, since = known.name(Party, hunt.party), known.day(hunt.started).date
        told.insert(0, f"{party} had been out after {target_text(known, hunt)} since {since}.")
    if hunt.in_progress:
        told.append("The search goes on.")
    return " ".join(told)


def forage_passage(known: PartyKnowledge, hunts: Sequence[Hunt]) -> str:
    """Return the searches of a forage as one paragraph."""
    first, last = hunts[0], hunts[-1]
    days = min(last.span[1], known.today) - first.started
    saves = [save for hunt in hunts for save in hunt.saves]
    told = [
        f"{known.name(Party, first.party)} foraged for {target_text(known, first)} for {plural(days, 'day')}."
    ]
    fates = [
        tally.format(count)
        for fate, tally in _TALLIES.items()
        if (count := sum(hunt.count for hunt in hunts if hunt.fate is fate))
    ]
    told.append(f"In {plural(len(hunts), 'search', 'searches')} they {' and '.join(fates) or 'took none'}.")
    if any(save.lair for save in saves):
        told.append("They found its lair or territory.")
    if lessons := dict.fromkeys(filter(None, map(known_reason, saves))):
        told.append(sentence(f"When they found nothing, they learned why: {'; '.join(lessons)}"))
    for save in saves:
        if save.band is Band.FUMBLE:
            told.append(sentence(f"{on_date(known, save.day, first.started)} {_learned(save)}"))
    if last.in_progress:
        told.append("The search goes on.")
    return " ".join(told)
