"""The result of a Save's dice, and its wording."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import escape_refs, ref
from rules.base.refusal import Refusal
from rules.records.search import Band, Hunt, Modifier, Save, Stage
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search, read_extras
from rules.search.odds import FIND_ON, half
from rules.search.plan import coming_save, search_days
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on
from rules.world.conflicts import failure_reason
from rules.world.populations import population_of

REASONS = {
    "depleted": "the ground is hunted out",
    "rival": "someone else has been hunting it there",
    "season": "it is the wrong season",
}


def read_d6(text: str, count: int) -> tuple[int, ...]:
    """Parse typed faces, such as `3,4`, `3 4`, `3+4` or `34`."""
    if count == 2 and text.strip() in ("11", "12"):
        raise Refusal(
            f"“{text.strip()}” may be a total or two dice. Give the faces apart, as in 1,1 or 5,6, "
            "or give it as the total.",
            field="total",
        )
    faces = re.sub(r"[\s,;+/]", "", text)
    if not re.fullmatch(f"[1-6]{{{count}}}", faces):
        wanted = "two faces from 1 to 6, as in 3,4, or their total" if count == 2 else "one face from 1 to 6"
        raise Refusal(
            f"“{text[:40]}” cannot be rolled on {count}d6. Give {wanted}.",
            field="dice, total" if count == 2 else "",
        )
    return tuple(map(int, faces))


class TypedSave(NamedTuple):
    """What the players rolled for a Save. With neither dice nor a total, the program rolls."""

    dice: str | None = None
    total: int | None = None
    modifiers: Sequence[str] | None = None  # for this Save alone, as in “+1 a good plan”

    @classmethod
    def typed(cls, text: str, modifiers: Sequence[str] | None = None) -> "TypedSave":
        """Parse one field: a number up to 12 is a total, and anything else, such as 34, is two faces."""
        text = text.strip()
        if re.fullmatch("[0-9]|1[0-2]", text):
            return cls(None, int(text), modifiers)
        return cls(text or None, None, modifiers)

    @property
    def given(self) -> bool:
        return bool(self.dice or self.modifiers) or self.total is not None

    def thrown(self) -> tuple[int, ...] | None:
        """Return the two typed faces, or the typed total alone, or None if neither was given."""
        if self.total is None:
            return read_d6(self.dice, 2) if self.dice else None
        if self.dice:
            raise Refusal("Give the two dice or their total, not both.", field="dice, total")
        if not 2 <= self.total <= 12:
            raise Refusal(f"2d6 cannot total {self.total}. Give the dice added, 2 to 12, before modifiers.")
        return (self.total,)

    def late(self) -> tuple[Modifier, ...]:
        return tuple(replace(each, cause="late") for each in read_extras(self.modifiers or ()) if each.value)


def reason_to_fail(world: World, search: Search) -> str:
    """Return the reason that a Save would have, if it failed in this world."""
    population = population_of(world, search.creature.id)
    return failure_reason(world, population, search.party.id, search.region.id, world.day)


def new_save(world: World, hunt: Hunt, dice: tuple[int, ...], late: tuple[Modifier, ...] = ()) -> Save:
    """Return a hunt's next Save for these dice, in the world of its day. `late` modifiers are added."""
    planned = coming_save(world, hunt)
    empty, why = bool(planned.none_to_find), reason_to_fail(world, planned.search)
    save = Save(hunt.due, hunt.period, dice, planned.modifiers + late, 0, Band.FUMBLE, empty, why)
    return resolve_save(save, planned.search.creature)


def resolve_save(save: Save, creature: Creature) -> Save:
    """Return a Save with its total, band and result worked out from its dice and modifiers."""
    total = sum(save.dice) + save.net
    band = Band.of(total)
    found = lair = False
    reason = None
    if band is Band.FUMBLE:
        pass
    elif save.empty:
        reason = "depleted"
    elif band is Band.CRIT:
        found = lair = True
    elif band is Band.PASS and save.find_die is not None:
        found = save.find_die <= FIND_ON
        lair = not found and creature.lair
    elif band is Band.FAILURE:
        reason = save.why
    encounter = save.encounter if band is Band.FUMBLE else None
    return replace(save, total=total, band=band, found=found, lair=lair, reason=reason, encounter=encounter)


def _is_miss(save: Save) -> bool:
    if save.band is Band.FUMBLE:
        return True
    waits_for_d6 = save.band is Band.PASS and save.find_die is None
    return not (save.found or save.empty or waits_for_d6 or save.band is Band.SEVEN)


def _search_again(campaign: Campaign, hunt: Hunt) -> Hunt:
    """Return a rival's hunt after a miss or a fumble. It begins a whole new search, under the same number."""
    save = hunt.saves[-1]
    if save.empty or len(hunt.saves) >= limits.RIVAL_SAVES:
        return replace(hunt, stage=Stage.OVER, ended=save.day, abandoned=not save.empty)
    world = world_on(campaign, save.day)
    period = search_days(world, Search.of(world, hunt))
    return replace(hunt, stage=Stage.SEARCHING, period=period, due=save.day + period, ended=None)


def hunt_after_saves(campaign: Campaign, hunt: Hunt, saves: tuple[Save, ...]) -> Hunt:
    """Return the hunt with these Saves, at the stage that the last of them leads to."""
    save = saves[-1]
    hunt = replace(hunt, saves=saves, period=save.period, due=save.day, fate=None, count=0, abandoned=False)
    if campaign.require(Party, hunt.party).rival and _is_miss(save):
        return _search_again(campaign, hunt)
    stage = Stage.OVER
    if save.band is Band.FUMBLE:
        if save.encounter is None:
            from rules.world.biomes import encounter_table

            table = encounter_table(campaign, campaign.require(Region, hunt.region))
            stage = Stage.ENCOUNTER if table else Stage.UNTOLD
    elif save.empty:
        pass
    elif save.found:
        stage = Stage.FOUND
    elif save.band is Band.PASS and save.find_die is None:
        stage = Stage.FIND_DIE
    elif save.band is Band.SEVEN:
        stage, period = Stage.SEARCHING, half(save.period)
        hunt = replace(hunt, period=period, due=save.day + period)
    elif save.reason == "other" and not save.told:
        stage = Stage.UNTOLD
    return replace(hunt, stage=stage, ended=save.day if stage in (Stage.OVER, Stage.UNTOLD) else None)


def hunt_text(hunt: Hunt) -> str:
    return f"{ref(Party, hunt.party)} after {ref(Creature, hunt.creature)} in {ref(Region, hunt.region)}"


def dice_text(save: Save) -> str:
    d6 = f", d6 {save.find_die}" if save.band is Band.PASS and save.find_die and not save.empty else ""
    return f"{'+'.join(map(str, save.dice))} {save.net:+} = {save.total}, {save.band}{d6}"


def learned_text(save: Save) -> str:
    """Return what the party learned from a Save. It holds nothing that only the GM knows."""
    if save.band is Band.FUMBLE:
        return "Something found them first" + (f": {escape_refs(save.encounter)}" if save.encounter else "")
    if save.found:
        return "Found it, and its lair or territory" if save.lair else "Found it"
    if save.lair:
        return "Found its lair, but not the creature"
    if save.reason:
        why = escape_refs(save.told) or REASONS.get(save.reason)
        return f"Found nothing: {why}" if why else "Found nothing"
    if save.band is Band.SEVEN:
        return "Found tracks"
    return "On its trail" if save.find_die is None else "Came close, and found nothing"


def save_text(save: Save) -> str:
    return f"{dice_text(save)}. {learned_text(save)}"


def rolled_text(hunt: Hunt) -> str:
    """Return the last Save as a journal line. The result comes first, as a narrow screen cuts off the end."""
    save, who = hunt.saves[-1], f"{ref(Party, hunt.party)} after {ref(Creature, hunt.creature)}"
    return f"{who}: {learned_text(save)} ({dice_text(save)}; {ref(Region, hunt.region)})"


def fate_text(hunt: Hunt) -> str:
    """Return what became of a hunt's creature, as journal text."""
    count = f"{hunt.count:,} " if hunt.count > 1 else ""
    party, creature = ref(Party, hunt.party), f"{count}{ref(Creature, hunt.creature)}"
    if hunt.fate == "escaped":
        return f"{creature} escaped from {party} in {ref(Region, hunt.region)}"
    alone = " alone" if hunt.fate == "left" else ""
    return f"{party} {hunt.fate} {creature}{alone} in {ref(Region, hunt.region)}"
