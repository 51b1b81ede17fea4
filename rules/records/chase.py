"""Hunters, chases and hunting events as they are saved."""

from enum import StrEnum

from msgspec import field

from rules.base.record import Dated, Named, Value, ref
from rules.base.text import and_list

TRAITS = ("perception", "reflexes", "agility", "awareness", "strength", "void")
SKILLS = ("hunting", "kyujutsu", "spears", "knives", "animal-handling")
DAMAGE = "damage"  # a standing bonus may apply to this, as to a skill
NAMESAKES = {"boar": 4, "hart": 5}  # creatures that are quarries by name, unless the GM links others


class Hunter(Named, tag="hunter", frozen=True, kw_only=True):
    noun = "hunter"
    dated_edits = True

    ranks: dict[str, int]  # every trait and skill
    emphases: tuple[str, ...] = ()  # skills, or single weapons
    weapon: str = "yumi"  # the usual one
    arrow: str = "willow leaf"
    party: int = 0
    wounds: int = 0  # added to every TN
    glory: int = 0  # whole points, ten to a rank
    void_day: int = 0  # the last day on which Void points were spent
    void_spent: int = 0
    weapons: tuple[str, ...] = ()  # all that are carried, the usual one first
    bonuses: dict[str, str] = field(default_factory=dict)  # by skill, or for damage
    facts: tuple[int, ...] = ()  # the creatures that they have a hunting Fact about
    harpy: bool = False

    @property
    def is_specialist(self) -> bool:
        """Tell whether they bring a bonus to their party's searches."""
        return self.harpy or bool(self.facts)

    @property
    def carried(self) -> tuple[str, ...]:
        """Return the weapons that are listed, if any. Format 1 saved one weapon, a yumi by default."""
        return self.weapons or (() if self.weapon == "yumi" else (self.weapon,))

    def void_left(self, day: int) -> int:
        return max(0, self.ranks["void"] - (self.void_spent if day == self.void_day else 0))


def hunter_names(hunters: tuple[int, ...]) -> str:
    """Return a list such as "A, B and C", as journal text."""
    return and_list([ref(Hunter, hunter) for hunter in hunters])


class Die(Value, frozen=True):
    value: int  # with its explosions: a 10 and then a 4 is 14
    kept: bool = False
    rerolled: bool = False  # it first showed 1, under an emphasis


class Bonuses(Value, frozen=True):
    """Each as it is written, such as +1k0+2."""

    standing: str = ""  # the hunter's own
    once: str = ""


NO_BONUSES = Bonuses()


class Roll(Value, frozen=True):
    pool: str
    total: int
    dice: tuple[Die, ...] = ()  # empty where only the total was called out
    bonus: int = 0  # the others' ranks
    hunter: int = 0
    void: bool = False
    unskilled: bool = False
    bonuses: Bonuses = NO_BONUSES  # already in the pool and the total


class Strike(Value, frozen=True):
    quarry: int
    weapon: str
    tn: int
    attack: Roll
    raises: int = 0
    damage_pool: str = ""  # empty where the quarry needs no damage
    damage_needed: int = 0
    damage: Roll | None = None
    animal: str = ""  # the GM's name for the quarry
    arrow: str = ""
    wounds: int | None = None  # the leader's, as counted in the TN. Format 1 did not save them
    bare_damage: str = ""  # the pool before bonuses and the Ten Dice Rule
    damage_bonuses: Bonuses = NO_BONUSES

    @property
    def hit(self) -> bool:
        return self.attack.total >= self.tn


class Step(StrEnum):
    TRACK = "track"
    STRIKE = "strike"
    DAMAGE = "damage"
    GLORY = "glory"  # a solo kill waits for the GM's award
    OVER = "over"


class Chase(Dated, tag="chase", frozen=True):
    noun = "chase"

    day: int
    hunters: tuple[int, ...]
    region: int = 0
    event: int = 0
    step: Step = Step.TRACK
    track: Roll | None = None
    wounds: int = 0  # the tracker's, on the day
    quarries: tuple[int, ...] = ()
    strike: Strike | None = None
    taken: bool = False
    creature: int = 0  # the creature whose count it lowered
    glory: int = 0
    parties: tuple[int, ...] = ()  # each hunter's on the day, or 0
    traced: tuple[int, ...] = ()  # for each of the quarries, the creature that left the tracks, or 0
    missing: tuple[int, ...] = ()  # the creatures that left no tracks, as none was left
    game: int = 0  # the creature that was struck at
    scaled: bool = False  # its glory came from the event's scale, and follows it

    @property
    def live(self) -> bool:
        return self.step is not Step.OVER and not self.retired

    @property
    def party_ids(self) -> tuple[int, ...]:
        return tuple(filter(None, self.parties))

    @property
    def rolls(self) -> dict[str, Roll]:
        """Return the rolls that were made, by name."""
        rolls = {"track": self.track}
        if self.strike:
            rolls |= {"attack": self.strike.attack, "damage": self.strike.damage}
        return {name: roll for name, roll in rolls.items() if roll}

    @property
    def steps(self) -> tuple[str, ...]:
        ending = () if self.in_progress else ("end",)
        return (*self.rolls, *ending, *(("glory",) if self.glory else ()))

    def claims(self) -> dict[str, object]:
        claims: dict[str, object] = {"what": (self.hunters, self.region), **self.rolls}
        if self.strike:
            claims["strike"] = self.strike.quarry, self.strike.weapon, self.strike.animal
        if self.taken:
            claims["kill"] = self.creature
        if self.glory:
            claims["glory"] = self.glory
        return claims

    @property
    def solo(self) -> bool:
        return len(self.hunters) == 1

    @property
    def in_progress(self) -> bool:
        return self.step in (Step.TRACK, Step.STRIKE, Step.DAMAGE)

    @property
    def caption(self) -> str:
        return f"Chase {self.id} ({hunter_names(self.hunters)})"


class Event(Named, tag="event", frozen=True, kw_only=True):
    """Many chases on one day, as at a court hunt."""

    noun = "event"

    day: int
    region: int = 0
    entrants: tuple[int, ...] = ()
    scale: tuple[int, ...] = ()  # points of glory for a solo kill, by quarry from the smallest
    animals: tuple[str, ...] = ()  # what each quarry is called here

    def animal(self, quarry: int) -> str:
        return self.animals[quarry - 1] if self.animals else ""
