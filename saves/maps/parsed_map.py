"""What a reader makes of a map file, before any of it is in the campaign."""

from dataclasses import dataclass, field

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.hexes.labels import Labels
from rules.hexes.lands import Ground

MAX_STEPS = 500_000  # along all the roads and rivers of one file

_ROADS = {"road", "roads", "highway", "trail", "trails", "track", "path", "street", "causeway", "bridge"}
_RIVERS = {"river", "rivers", "stream", "creek", "brook", "canal"}


def road_or_river(words: list[str]) -> str:
    """Whether the words speak of a road or a river. A "river road" is a road."""
    if _ROADS.intersection(words):
        return "road"
    return "river" if _RIVERS.intersection(words) else ""


def lines_too_long() -> Refusal:
    return Refusal("The map's roads and rivers are far too long to follow. Remove those that leave the map.")


@dataclass(slots=True)
class ParsedHex:
    """One hex. None is what the file does not say."""

    land: str = ""
    icy: bool = False
    ground: Ground | None = None
    region: str = ""
    road: bool | None = None
    river: bool | None = None
    name: str = ""
    secret: bool | None = None
    notes: list[str] = field(default_factory=list)
    hidden: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """What the GM chooses a terrain for."""
        return f"{self.land} (icy)" if self.icy else self.land

    def note(self, text: str) -> None:
        if text and text not in self.notes[-50:]:
            self.notes.append(text)

    def call(self, name: str, secret: bool | None) -> None:
        """A hex has one name, and a public one comes first. The rest go to the GM's notes."""
        name = one_line(name)
        if not name or (name, secret) == (self.name, self.secret):
            return
        if len(name) > limits.NAME:
            self.note(name)
            name = f"{name[: limits.NAME - 1]}…"
        if not self.name:
            self.name, self.secret = name, secret
        elif secret is False and self.secret is not False:
            self.note(f"Also here: {self.name}")
            self.name, self.secret = name, False
        elif secret == self.secret and len(self.name) + len(name) + 2 <= limits.NAME:
            if name not in self.name.split("; "):
                self.name = f"{self.name}; {name}"
        else:
            self.note(f"Also here: {name}")

    def lay(self, course: str, secret: bool = False) -> None:
        """A road or a river. It is hidden only if every line of its kind through the hex is."""
        if not secret:
            self.hidden = tuple(each for each in self.hidden if each != course)
        elif not getattr(self, course):
            self.hidden += (course,)
        setattr(self, course, True)


@dataclass
class ParsedMap:
    form: str  # such as "Worldographer map"
    labels: Labels
    hexes: dict[int, ParsedHex]
    pointed: bool = False
    odd: bool | None = None  # None where the file cannot say
    miles: int | None = None
    unfit: str = ""  # its kind, where it is not a wilderness of hexes
    source: str = ""
    readings: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
