"""Settings for the places where the rule texts are silent or can be read two ways."""

from typing import NamedTuple

from rules.base import limits
from rules.base.record import Record
from rules.base.refusal import check_range, parse_int
from rules.base.text import choose, name_key

CLIMATES = ("temperate", "cold", "arid", "tropical")


class Rulings(Record, tag="rulings", frozen=True, rename="kebab"):
    dated_edits = True

    crowd: str = "ladder"
    month_days: int = 30
    week_days: int = 7
    river_miles_per_day: int = 0
    regrowth: str = "off"
    lair_days: str = "full"
    reduction: str = "subtract"
    miles_per_day: int = 24
    travel_encounters: int = 0
    out_of_season: int = 0
    depleted: int = 0
    foul_weather: int = 0
    weather: str = "off"
    climate: str = "temperate"


class Ruling(NamedTuple):
    name: str  # as commands take it
    title: str
    values: tuple[str, ...] | range
    reason: str
    zero: str = ""  # the word for 0
    travel: bool = False  # it matters only once parties travel
    weather: bool = False  # it matters only while weather is on

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    def value(self, rulings: Rulings) -> str | int:
        value: str | int = getattr(rulings, self.field)
        return value or self.zero or 0

    def parse(self, text: str) -> str | int:
        """Return the value for a typed setting, or refuse one that this ruling cannot take."""
        if self.zero and name_key(text) == self.zero:
            return 0
        if isinstance(self.values, range):
            return check_range(parse_int(text, self.name), self.values[0], self.values[-1], self.name)
        return choose(f"{self.name} ruling", text, {value: value for value in self.values})


RULINGS = {
    ruling.name: ruling
    for ruling in (
        Ruling(
            "crowd",
            "How party size counts",
            ("ladder", "literal"),
            "The text gives parties of 20, 50 and 100 both a bonus and a penalty. Ladder: each step helps "
            "against common game and hinders against rare. Literal: they cancel, and only 10 counts.",
        ),
        Ruling(
            "month-days",
            "Days in a month of the rules",
            range(1, 1001),
            "The text says “a month” with no length. This sets the legendary and unique search times, "
            "how long a raid or a rival counts, and how often game regrows.",
        ),
        Ruling(
            "week-days",
            "Days in a week of the rules",
            range(1, 1001),
            "The text says “a week” with no length. This sets the search time for a rare creature.",
        ),
        Ruling(
            "river-miles-per-day",
            "Miles a day along a river",
            range(1001),
            "A river adds 5 miles, but the text gives no pace. At 0 the miles add no days. "
            "At N they add 5 × the terrain's multiplier / N days, rounded up.",
        ),
        Ruling(
            "regrowth",
            "Game regrows each month",
            ("off", "on"),
            "The text never restores game. When on, common, uncommon and rare creatures regain a tenth of "
            "capacity each month. An emptied region waits up to six months, and needs a survivor elsewhere.",
        ),
        Ruling(
            "lair-days",
            "Days of a search at a known lair",
            ("full", "half"),
            "The text gives a known lair +1, and no less time. Half: a search takes half its days, "
            "rounded up, where the party knows the lair.",
        ),
        Ruling(
            "reduction",
            "Damage needed in the chase",
            ("subtract", "exceed"),
            "The chase asks for 15 damage past Reduction. Subtract: the boar needs 16 and the hart 18. "
            "Exceed: 15 is enough for either.",
        ),
        Ruling(
            "out-of-season",
            "Penalty out of season",
            range(limits.MODIFIER + 1),
            "The text names the season only as a reason for a failure. At N, a Save has -N when its day is "
            "outside the creature's seasons.",
        ),
        Ruling(
            "depleted",
            "Penalty where game is depleted",
            range(limits.MODIFIER + 1),
            "The text makes the last of a kind as easy to find as the first. At N, a Save has -N where the "
            "count is a quarter of its capacity or less.",
        ),
        Ruling(
            "weather",
            "Weather",
            ("off", "on"),
            "When on, each day has weather, drawn from the campaign's seed, the climate and the season.",
        ),
        Ruling(
            "climate",
            "Climate",
            CLIMATES,
            "The climate of every region that has none of its own.",
            weather=True,
        ),
        Ruling(
            "foul-weather",
            "Penalty in foul weather",
            range(limits.MODIFIER + 1),
            "At N, a Save has -N when more than half the days just searched were foul. It needs weather on.",
            weather=True,
        ),
        Ruling(
            "miles-per-day",
            "Miles travelled in a day",
            range(1, limits.PACE + 1),
            "The text gives terrain a cost in miles, but no pace. A journey takes its cost over this, "
            "rounded up, unless the party has a pace of its own.",
            travel=True,
        ),
        Ruling(
            "travel-encounters",
            "Road encounters, 1 day in",
            range(1001),
            "At N, each day on the road has one chance in N of an encounter from the table of that region's "
            "biome, which halts the advance.",
            zero="off",
            travel=True,
        ),
    )
}
