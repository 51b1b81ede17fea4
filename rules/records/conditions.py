"""What the GM declares to hold over a span of days: conditions, and the weather."""

from rules.base.record import Dated


class Lasting(Dated, frozen=True, kw_only=True):
    """A record that holds from a day on, until another or for good, in one region or in all."""

    day: int
    until: int | None = None
    region: int = 0

    @property
    def live(self) -> bool:
        return True

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day if self.until is None else self.until

    def holds(self, day: int, region: int) -> bool:
        in_span = self.day <= day and (self.until is None or day <= self.until)
        return in_span and self.region in (0, region) and not self.retired


class Condition(Lasting, tag="condition", frozen=True, kw_only=True):
    """A standing modifier to Saves. A creature, party or season that is given limits it further."""

    noun = "condition"

    label: str
    value: int
    creature: int = 0
    party: int = 0
    season: str = ""


class WeatherSetting(Lasting, tag="weather", frozen=True, kw_only=True):
    """Weather that the GM has set in place of what the seed gives."""

    noun = "weather setting"

    text: str
    foul: bool = False
