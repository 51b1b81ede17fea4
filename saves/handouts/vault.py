"""The players' edition of the vault, made from what one party knows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from rules.players.view import Knowledge, Passage, Story
from saves.exports.chat import without_live_links
from saves.exports.formats import markdown_text
from saves.exports.wikilinks import FileStems, note_text, section, wikilink
from saves.handouts.outline import Outline, sheet_outline, story_outline


class _Notes:
    def __init__(self, sheet: Knowledge, whole: Story, names: FileStems) -> None:
        regions = [sheet.region, *(region for met in sheet.creatures for region in met.regions)]
        regions += [lair.region for lair in sheet.lairs] + [lesson.region for lesson in sheet.lessons]
        creatures = [met.creature for met in sheet.creatures] + [lair.creature for lair in sheet.lairs]
        self.nouns = dict.fromkeys(creatures, "creature") | dict.fromkeys(filter(None, regions), "region")
        self.nouns[sheet.party] = "party"
        self.stems = {name: names.new(name, noun) for name, noun in self.nouns.items()}
        longest_first = "|".join(map(re.escape, sorted(self.stems, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)({longest_first})(?!\w)")
        self._passages: dict[str, list[Passage]] = defaultdict(list)
        for passage in whole.passages:
            for name in dict.fromkeys(self._names.findall(passage.text)):
                self._passages[name].append(passage)

    def _linked(self, text: str) -> str:
        parts = enumerate(self._names.split(text))
        return "".join(
            wikilink(self.stems[part], part) if place % 2 else markdown_text(without_live_links(part))
            for place, part in parts
        )

    def _item(self, lead: str, text: str) -> str:
        return f"**{self._linked(lead)}:** {self._linked(text)}" if lead else self._linked(text)

    def outline_note(self, title: str, outline: Outline, properties: Mapping[str, object]) -> str:
        blocks = [self._linked(" ".join(outline.opening))]
        for heading, items in outline.sections:
            blocks += section(without_live_links(heading), (self._item(*item) for item in items))
        return note_text(title, properties, blocks)

    def thing_note(self, name: str) -> str:
        history = section("History", (self._item(each.day.date, each.text) for each in self._passages[name]))
        return note_text(name, {"name": name, "type": self.nouns[name]}, history)


def players_notes(
    sheet: Knowledge, whole: Story, evenings: Mapping[int, Story]
) -> Iterator[tuple[str, Callable[[], str]]]:
    """Yield each note's path in the vault, and a function that gives its text. `evenings` is by number."""
    names = FileStems()
    stems = {number: names.new(f"Evening {number}", "evening") for number in evenings}
    story_stem = names.new("The story so far", "story")
    notes = _Notes(sheet, whole, names)
    yield (
        f"Evenings/{story_stem}.md",
        partial(notes.outline_note, story_stem, story_outline(whole), {"type": "story"}),
    )
    for number, story in evenings.items():
        first = (story.since or story.until).number
        properties = {"type": "evening", "number": number, "from": first, "to": story.until.number}
        yield (
            f"Evenings/{stems[number]}.md",
            partial(notes.outline_note, stems[number], story_outline(story), properties),
        )
    for name, noun in notes.nouns.items():
        if noun == "party":
            text = partial(notes.outline_note, name, sheet_outline(sheet), {"name": name, "type": noun})
            yield f"Parties/{notes.stems[name]}.md", text
        else:
            yield f"{noun.capitalize()}s/{notes.stems[name]}.md", partial(notes.thing_note, name)
