"""What a reader makes of a map file, before any of it is in the campaign."""

from dataclasses import dataclass, field

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.hexes.labels import Labels
from rules.hexes.lands import Ground
from saves.imports.report import ImportReport
from saves.left_out import LeftOut

MAX_STEPS = 500_000  # along all the roads and rivers of one file

_ROADS = {"road", "roads", "highway", "trail", "trails", "track", "path", "street", "causeway", "bridge"}
_RIVERS = {"river", "rivers", "stream", "creek", "brook", "canal"}


def road_or_river(words: list[str]) -> str:
    """Return "road" or "river" if the words name one. A "river road" is a road."""
    if _ROADS.intersection(words):
        return "road"
    return "river" if _RIVERS.intersection(words) else ""


def lines_too_long() -> Refusal:
    return Refusal("The map's roads and rivers are far too long to follow. Remove those that leave the map.")


@dataclass(slots=True)
class ParsedHex:
    """One hex. A field is None where the file does not say."""

    land: str = ""
    icy: bool = False
    ground: Ground | None = None
    region: str = ""
    road: bool | None = None
    river: bool | None = None
    name: str = ""
    secret: bool | None = None
    notes: list[str] = field(default_factory=list)
    text: str = ""  # for players
    hidden: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """Return the land word for which the GM chooses a terrain."""
        return f"{self.land} (icy)" if self.icy else self.land

    def add_note(self, text: str) -> None:
        if text and text not in self.notes[-50:]:
            self.notes.append(text)

    def add_name(self, name: str, secret: bool | None) -> None:
        """Add a name. A hex has one, a public one first, and the rest go to the GM's notes."""
        name = one_line(name)
        if not name or (name, secret) == (self.name, self.secret):
            return
        if len(name) > limits.NAME:
            self.add_note(name)
            name = f"{name[: limits.NAME - 1]}…"
        if not self.name:
            self.name, self.secret = name, secret
        elif secret is False and self.secret is not False:
            self.add_note(f"Also here: {self.name}")
            self.name, self.secret = name, False
        elif secret == self.secret and len(self.name) + len(name) + 2 <= limits.NAME:
            if name not in self.name.split("; "):
                self.name = f"{self.name}; {name}"
        else:
            self.add_note(f"Also here: {name}")

    def add_line(self, line_kind: str, secret: bool = False) -> None:
        """Add a road or a river. It is hidden only if every line of its kind through the hex is."""
        if not secret:
            self.hidden = tuple(each for each in self.hidden if each != line_kind)
        elif not getattr(self, line_kind):
            self.hidden += (line_kind,)
        setattr(self, line_kind, True)


@dataclass
class ParsedMap:
    form: str  # such as "Worldographer map"
    source: str  # its file's name
    labels: Labels
    pointed: bool = False
    odd: bool | None = None  # None where the file cannot say
    miles: int | None = None
    unsuitable: str = ""  # its kind, where it is not a wilderness of hexes
    hexes: dict[int, ParsedHex] = field(default_factory=dict)
    report: ImportReport = field(default_factory=ImportReport)

    def leave_out(self, place: str, why: str, warn: bool = True) -> None:
        (self.report.problems if warn else self.report.unused).append(LeftOut(f"{self.source}, {place}", why))
