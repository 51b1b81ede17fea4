"""The main records: regions, creatures, parties, raids, notes, reminders and encounter tables."""

from collections.abc import Hashable
from typing import Self

from msgspec.structs import replace

from rules.base.links import link_step, links_in
from rules.base.record import Dated, Named, Record, Value, stored_tag, tag
from rules.base.text import name_key
from rules.calendar.model import Calendar
from rules.calendar.repeats import Repeat
from rules.records.rarity_and_terrain import Rarity, Terrain
from rules.records.schedule import Move, Occurrence, Raider, RaidKind
from rules.records.supplies import Amount

WORLD = 0  # the "region" that holds the count of a legendary or unique creature


class Title(Record, tag="title", frozen=True):
    name: str = ""


class WorldDay(Record, tag="clock", frozen=True):
    day: int = 0


class CalendarInUse(Record, tag="reckoning", frozen=True):
    """The calendar in use, and its own day number for the campaign's day 0."""

    calendar: Calendar
    offset: int


class ActiveParties(Record, tag="evening", frozen=True):
    """The number of the latest evening, and who is playing in it."""

    number: int = 0
    parties: tuple[int, ...] = ()  # if empty, all who are on the world's day


class Region(Named, tag="region", frozen=True, kw_only=True):
    noun = "region"
    dated_edits = True

    biome: str
    terrain: Terrain
    river: bool = False
    climate: str = ""  # empty goes by the ruling
    notes: str = ""


class Creature(Named, tag="creature", frozen=True, kw_only=True):
    noun = "creature"
    dated_edits = True

    rarity: Rarity
    lair: bool = True
    wants: str = ""
    seasons: tuple[str, ...] = ()
    habitats: tuple[str, ...] = ()
    roams: tuple[int, ...] = ()  # derived: the range of a legendary or unique creature
    notes: str = ""
    quarry: int = 0  # the quarry of the chase that the GM has linked to it
    yields: tuple[Amount, ...] = ()  # what each kill adds to a party's supplies, by name

    def with_edit(self, before: Self, after: Self) -> Self:
        """Apply an edit. It sets or removes single yields, and leaves the others as they are."""
        edited = super().with_edit(before, after)
        if before.yields == after.yields:
            return edited
        changed = {name_key(each.supply) for each in set(before.yields) ^ set(after.yields)}
        yields = [each for each in self.yields if name_key(each.supply) not in changed]
        yields += [each for each in after.yields if name_key(each.supply) in changed]
        return replace(edited, yields=tuple(sorted(yields, key=lambda each: name_key(each.supply))))


class Stock(Record, tag="stock", frozen=True):
    """How many of a creature live in a region, or in the WORLD, as the facts give for the world's day."""

    creature: int
    region: int
    count: int
    capacity: int
    fixed: bool = False  # the GM set the capacity, so a higher count leaves it alone

    @property
    def key(self) -> Hashable:
        return self.creature, self.region

    @property
    def depleted(self) -> bool:
        return self.count * 4 <= self.capacity


class Lair(Value, frozen=True):
    creature: int
    region: int
    hunt: int = 0  # the hunt that found it; 0 where the GM entered it
    hex: int = 0
    edition: int = 0  # of the map


class Party(Named, tag="party", frozen=True, kw_only=True):
    noun = "party"
    dated_edits = True

    size: int
    harpy: bool = False
    facts: tuple[int, ...] = ()  # these three hold creatures
    knows: tuple[int, ...] = ()
    bait: tuple[int, ...] = ()
    lairs: tuple[Lair, ...] = ()
    notes: str = ""
    pace: int = 0  # miles a day; 0 goes by the ruling
    rival: bool = False  # the GM runs it, so it is in no group and is always on the world's day
    boats: bool = False
    unmade: bool = False  # derived: no split has made it, so it is in no list and its name is free

    @property
    def known_lairs(self) -> list[tuple[int, int]]:
        """Creature and region. A hunt entered late may have found one that they know twice over."""
        return list(dict.fromkeys((lair.creature, lair.region) for lair in self.lairs))

    def with_edit(self, before: Self, after: Self) -> Self:
        """Apply an edit. It adds, moves or removes single lairs, and leaves the others as they are."""
        lairs = {(lair.creature, lair.region): lair for lair in self.lairs}
        for key in set(before.known_lairs) - set(after.known_lairs):
            lairs.pop(key, None)
        for lair in after.lairs:
            if lair not in before.lairs and (lair.hex or not self.knows_lair(lair.creature, lair.region)):
                lairs[lair.creature, lair.region] = lair
        return replace(super().with_edit(before, after), lairs=tuple(lairs.values()))

    def knows_lair(self, creature: int, region: int) -> bool:
        return any((lair.creature, lair.region) == (creature, region) for lair in self.lairs)


class Raid(Dated, tag="raid", frozen=True):
    noun = "raid"

    region: int
    kind: RaidKind
    day: int
    until: int | None  # its last day; None while a siege runs
    notes: str = ""  # the GM's alone, even where the raid is public
    public: bool = False
    told: tuple[int, ...] = ()  # the parties that know of it even if it is not public
    by: Raider = Raider()  # the GM's alone too, as is the hex
    hex: int = 0
    edition: int = 0  # of the map

    @property
    def live(self) -> bool:
        return True

    @property
    def steps(self) -> tuple[str, ...]:
        return ("lifted",) if self.kind is RaidKind.BESIEGED and self.until is not None else ()

    @property
    def tags(self) -> tuple[str, ...]:
        raiders = {"party": self.by.party, "topic": self.by.topic}
        return (*super().tags, *(f"{kind}:{number}" for kind, number in raiders.items() if number))

    def is_known_to(self, party: int) -> bool:
        return self.public or party in self.told

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day if self.until is None else self.until

    def on(self, day: int) -> Self | None:
        if day < self.day:
            return None
        return replace(self, until=None) if self.until is not None and self.until > day else self

    def counts_on(self, day: int, month_days: int) -> bool:
        return not self.retired and self.day <= day and (self.until is None or day <= self.until + month_days)

    def lifted_by(self, day: int) -> int | None:
        """Return the day on which a siege was lifted, unless that is after this one."""
        if self.kind is RaidKind.BESIEGED and self.until is not None and self.until <= day:
            return self.until
        return None

    def claims(self) -> dict[str, object]:
        ended = {} if self.until is None else {"until": self.until}
        return {"what": (self.region, self.kind, self.day), **ended}


class Note(Dated, tag="note", frozen=True):
    noun = "note"

    day: int
    text: str
    public: bool = False
    about: tuple[str, ...] = ()  # tags, such as "region:2"
    parties: tuple[int, ...] = ()  # it is for these alone, public or not
    pinned: bool = False
    table: int = 0  # for an encounter that was kept, the table and the roll
    roll: int = 0
    prep: bool = False  # it waits on Today until it is done
    done: int | None = None  # the day
    journey: int = 0  # the one that brought the encounter
    held: bool = False  # `watch` shows that encounter once the GM confirms it, or they leave its day
    in_form: bool = False  # it came up in the UI, whose form asks about it, so handouts wait too

    @property
    def live(self) -> bool:
        return (self.pinned or self.is_waiting) and not self.retired

    @property
    def is_waiting(self) -> bool:
        return self.prep and self.done is None

    @property
    def party_ids(self) -> tuple[int, ...]:
        return self.parties

    @property
    def tags(self) -> tuple[str, ...]:
        return (*self.about, *(tag(Party, party) for party in self.parties))

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(link_step(link.name) for link in links_in(self.text)))

    def is_known_to(self, party: int) -> bool:
        return party in self.parties or (self.public and not self.parties)

    @property
    def region(self) -> int:
        """Return the first region that it is about, or 0."""
        pairs = (each.split(":") for each in self.about)
        return next((int(number) for kind, number in pairs if kind == stored_tag(Region)), 0)

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day if self.done is None else max(self.day, self.done)

    def on(self, day: int) -> Self | None:
        if day < self.day:
            return None
        return replace(self, done=None) if self.done is not None and self.done > day else self


class Reminder(Dated, tag="reminder", frozen=True):
    noun = "reminder"
    indexed = False  # a calendar may bring thousands

    text: str
    day: int
    repeat: Repeat
    public: bool = False
    stop: bool = False
    imported: bool = False  # came with a calendar file, and is removed when that is replaced
    # A scheduled item is a reminder with a move in place of text. Unless it stops, it is automatic.
    move: Move | None = None
    pending: tuple[Occurrence, ...] = ()  # those that wait for the GM, or were put off to a later day
    skipped: tuple[int, ...] = ()  # days of its repeat that were settled before they came

    @property
    def live(self) -> bool:
        return True

    def on(self, day: int) -> Self:
        return self

    @property
    def caption(self) -> str:
        return f"Scheduled item {self.id}" if self.move else super().caption

    @property
    def labelled(self) -> str:
        """Return its text for the GM, marked if players see it too."""
        return f"{self.text} (public)" if self.public else self.text


class Encounter(Value, frozen=True):
    low: int
    high: int
    text: str
    table: str = ""  # the name of a table to roll on in turn
    notes: str = ""  # for the GM alone, and never part of the result


class Table(Named, tag="table", frozen=True, kw_only=True):
    """An encounter table. A fumble rolls on the one named for the region's biome."""

    noun = "table"
    dated_edits = True

    dice: str
    rows: tuple[Encounter, ...]
    biomes: tuple[str, ...] = ()  # those that it was named for before it was renamed
    rerolls: bool = False  # a roll that no row covers is rolled again, as in Foundry
