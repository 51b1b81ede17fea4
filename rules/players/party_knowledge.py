"""The records that a party may know of, as they stood on its own day."""

from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from rules.base.record import Dated, Named
from rules.base.text import without_asides
from rules.derived.order import FOREVER, end_of
from rules.derived.places import Whereabouts
from rules.hexes.picture import Tile
from rules.map.atlas import Atlas
from rules.players.view import Day
from rules.records.travel import Place
from rules.records.world import Note, Party, Raid
from rules.state.campaign import Campaign
from rules.state.earlier import world_on
from rules.state.turn import Past
from rules.travel.fog import seen_hexes
from rules.weather.days import weather_on
from rules.world.inheritance import ancestor_changes, known_to
from rules.world.notes import notes_for
from rules.world.places import place_of, whereabouts

D = TypeVar("D", bound=Dated)


class PartyKnowledge:
    def __init__(
        self, campaign: Campaign, past: Past, party: int, day: int | None = None, live: bool = False
    ) -> None:
        """Read what a party knows on its own day, or knew on the earlier `day`.

        A `live` view is one that changes without the GM asking for it.
        """
        self.past, self._live = past, live
        self.today = campaign.party_day(party) if day is None else day
        self.world = world_on(campaign, self.today)
        self.party = self.world.require(Party, party)
        self._days: dict[int, Day] = {}

    @cached_property
    def place(self) -> Place:
        return place_of(self.world.now, self.party.id, self.today)

    @cached_property
    def seen(self) -> set[int]:
        return seen_hexes(self.world.now, self.party.id, self.today)

    def weather(self, day: int) -> str:
        """Return the weather where they were on one of their days, or "" if weather was off."""
        world = self.world
        if not 0 <= day <= self.today or (weather := weather_on(world, day)) is None:
            return ""
        if region := place_of(world.now, self.party.id, day).region:
            weather = weather_on(world, day, region)
        return str(weather)

    @cached_property
    def _whereabouts(self) -> Whereabouts:
        return whereabouts(self.world, end_of(self.today))

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self.world)

    def has_found(self, key: int) -> bool:
        return key in self._whereabouts.found.get(self.party.id, ())

    def tile(self, key: int) -> Tile | None:
        """Return a hex as they know it, or None if it is not on their map."""
        tile = self._atlas.public_tile(key, self.has_found(key)) if key in self.seen else None
        if tile and key in self._whereabouts.visited.get(self.party.id, ()):
            return tile._replace(visited=True)
        return tile

    def day(self, number: int) -> Day:
        if number not in self._days:
            self._days[number] = Day(number, self.world.almanac.text(number))
        return self._days[number]

    def name(self, kind: type[Named], number: int) -> str:
        return self.world.now.require(kind, number).name

    def deeds(self, kind: type[D], first: int = -FOREVER) -> list[D]:
        """Return the party's own records, earliest first. Notes come from `notes` instead."""
        records = self.past.index().during(kind, first, self.today, self.party.id)
        return [then for record in records if (then := record.on(self.today))]

    def inherited_records(self, kind: type[D]) -> list[D]:
        """Return its own records, and those of the parties that it split from or took in."""
        return known_to(self.world.now, kind, self.party.id, -FOREVER, self.today)

    def notes(self, first: int = -FOREVER) -> list[Note]:
        """Return the notes that the party may read, without the GM's asides."""
        shared = notes_for(self.world.now, self.party.id, first, self.today)
        notes = (replace(note, text=without_asides(note.text)) for note in shared)
        return [note for note in notes if note.text and not self._waits_for_gm(note)]

    def _waits_for_gm(self, note: Note) -> bool:
        """Tell whether it is a road encounter of their present day, which the GM has yet to confirm.

        A command prints the encounter, so a handout that the GM then asks for need not wait.
        """
        waits = note.held and (self._live or note.in_form)
        return waits and note.day == self.world.now.party_day(self.party.id)

    def raids(self) -> list[Raid]:
        """Return the raids that it knows of, as its forebears did. A siege may end after its day."""
        now, party = self.world.now, self.party.id
        index, forebears = now.index(), ancestor_changes(now, party, self.today)

        def is_known(raid: Raid) -> bool:
            told = (change for change in forebears if change.party in raid.told)
            return raid.is_known_to(party) or any(
                index.moment(raid) < index.moment(change) for change in told
            )

        raids = (raid for raid in now.all(Raid) if raid.day <= self.today and not raid.retired)
        return sorted(filter(is_known, raids), key=lambda raid: (raid.day, raid.id))
