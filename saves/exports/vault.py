"""The GM's vault: a note for each evening, topic, creature, region and party."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from rules.base.links import links_in
from rules.base.record import Named, day_ref, escape_refs, name_ref, tag
from rules.derived.order import FOREVER, entry_number
from rules.records.story import Topic
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.deeds import Deed, join_forages
from rules.story.links import text_of
from rules.story.selection import deeds_between, is_plain_note
from rules.story.sightings import last_sighting, sighting_text, unique_state
from rules.supplies.levels import full_level_text, levels
from rules.world.evenings import EveningSpan, evening_spans
from rules.world.note_subjects import tag_of
from rules.world.notes import waiting_prep
from rules.world.places import place_of, place_text
from saves.exports.formats import markdown_text
from saves.exports.linked_text import LinkedText
from saves.exports.wikilinks import FileStems, note_text, section, wikilink
from saves.local_time import local_date

_FOLDERS: dict[type[Named], str] = {
    Region: "Regions",
    Creature: "Creatures",
    Party: "Parties",
    Topic: "Topics",
}


class _Vault:
    """It reads the story once, and sorts each deed to the notes that show it."""

    def __init__(self, world: World, past: Past) -> None:
        self.world, self.past = world, past
        self.things = [
            thing for kind in _FOLDERS for thing in sorted(world.all(kind), key=lambda each: each.id)
        ]
        self.spans = evening_spans(world)
        names = FileStems()
        self.evening_stems = [names.new(f"Evening {span.evening.id}", "evening") for span in self.spans]
        self.stems = {tag_of(thing): names.new(thing.name, thing.noun) for thing in self.things}
        self.linked = LinkedText(world, self.stems)
        self._lines: dict[object, str] = {}
        self.by_tag: dict[str, list[Deed]] = defaultdict(list)
        self.by_evening: dict[int, list[Deed]] = defaultdict(list)  # by place in `spans`
        index, starts = world.index(), [span.start for span in self.spans]
        for deed in deeds_between(world, -FOREVER, world.day):
            self.by_evening[bisect_right(starts, index.order(deed.record, deed.step)) - 1].append(deed)
            self._file_under_tags(deed)
        for note in waiting_prep(world):
            self._file_under_tags(Deed(note.day, f"Prep: {escape_refs(note.text)}", note))

    def _file_under_tags(self, deed: Deed) -> None:
        targets = (self.linked.links.target(link, deed.record) for link in links_in(text_of(deed.record)))
        for each in {*deed.record.tags, *(tag_of(target) for target in targets if target)}:
            self.by_tag[each].append(deed)

    def _story(self, heading: str, deeds: list[Deed]) -> list[str]:
        def line(deed: Deed) -> str:
            key = deed.day, deed.text, type(deed.record), deed.record.id
            if key not in self._lines:  # a deed shows in several notes
                date = markdown_text(self.world.almanac.short(deed.day))
                self._lines[key] = f"**{date}:** {self.linked.deed(deed)}"
            return self._lines[key]

        notes = [deed for deed in deeds if is_plain_note(deed.record)]
        events = join_forages(deed for deed in deeds if not is_plain_note(deed.record))
        return [*section(heading, map(line, events)), *section("Notes", map(line, notes))]

    def _properties(self, thing: Named) -> dict[str, object]:
        world = self.world
        match thing:
            case Topic():
                clock = f"{thing.filled} of {thing.segments}" if thing.segments else None
                return {"kind": thing.kind, "closed": thing.closed, "clock": clock}
            case Region():
                return {"biome": thing.biome, "terrain": thing.terrain, "river": thing.river}
            case Party():
                place = place_of(world, thing.id)
                return {"size": thing.size, "place": place_text(world, place)}
            case Creature():
                state = unique_state(world, thing)
                return {"rarity": thing.rarity, "alive": world.total(thing), "state": state and state.text}
        return {}

    def _facts(self, thing: Named) -> list[str]:
        world, text = self.world, self.linked.journal_text
        if isinstance(thing, Region):
            game = world.game(thing.id)
            return section("Game", (text(f"{name_ref(each)}: {stock.count:,}") for each, stock in game))
        if isinstance(thing, Party):
            kept = levels(world, thing.id)
            return section("Supplies", (markdown_text(full_level_text(level)) for level in kept))
        if not isinstance(thing, Creature):
            return []
        seen = last_sighting(world, thing)
        last_seen = [text(f"Last seen on {day_ref(seen.day)}, {sighting_text(seen)}.")] if seen else []
        return [*last_seen, *section("Lives in", (text(name_ref(each)) for each in world.homes(thing)))]

    def thing_note(self, thing: Named) -> str:
        properties = {"name": thing.name, "type": thing.noun, **self._properties(thing)}
        paragraphs = getattr(thing, "notes", "").split("\n\n")
        blocks = [self.linked.text(paragraph.strip(), thing) for paragraph in paragraphs]
        blocks += [*self._facts(thing), *self._story("History", self.by_tag[tag_of(thing)])]
        return note_text(thing.name, properties | {"retired": thing.retired or None}, blocks)

    def evening_note(self, place: int, span: EveningSpan) -> str:
        evening, almanac = span.evening, self.world.almanac
        last, title = span.last_day(self.world), self.linked.links.as_read(evening.title, evening)
        properties = {
            "type": "evening",
            "number": evening.id,
            "title": title,
            "date": local_date(self.past.entry(entry_number(span.start))),
            "from": evening.day,
            "to": last,
            "parties": [wikilink(self.stems[tag(Party, party)]) for party in evening.parties],
        }
        days = markdown_text(f"From {almanac.text(evening.day)}, to {almanac.text(last)}.")
        after = [f"After {wikilink(self.evening_stems[place - 1])}."] if place else []
        blocks = [" ".join([days, *after]), *self._story("What happened", self.by_evening[place])]
        return note_text(": ".join(filter(None, (f"Evening {evening.id}", title))), properties, blocks)


def vault_notes(world: World, past: Past) -> Iterator[tuple[str, Callable[[], str]]]:
    """Yield each note's path in the vault, and a function that gives its text."""
    vault = _Vault(world, past)
    for place, span in enumerate(vault.spans):
        yield f"Evenings/{vault.evening_stems[place]}.md", partial(vault.evening_note, place, span)
    for thing in vault.things:
        yield f"{_FOLDERS[type(thing)]}/{vault.stems[tag_of(thing)]}.md", partial(vault.thing_note, thing)
