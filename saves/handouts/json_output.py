"""A story or a sheet as JSON. Scripts rely on the keys: add to them, and change none."""

from collections.abc import Iterable
from typing import Any

from rules.hexes.picture import Picture
from rules.players.view import Knowledge, Passage, Story


def _dated(passages: Iterable[Passage]) -> list[dict[str, Any]]:
    return [{"day": passage.day.number, "text": passage.text} for passage in passages]


def story_json(story: Story) -> dict[str, Any]:
    """Return a recap as a JSON object."""
    return {
        "party": story.party,
        "since": story.since and story.since.number,
        "day": story.until.number,
        "items": [step._asdict() for step in story.steps],
        "passages": _dated(story.passages),
        "weather": [step._asdict() for step in story.weather],
        "last_evening": story.last_evening and story_json(story.last_evening),
    }


def sheet_json(sheet: Knowledge, picture: Picture | None) -> dict[str, Any]:
    """Return what a party knows as a JSON object."""
    return {
        "party": sheet.party,
        "day": sheet.day.number,
        "date": sheet.day.date,
        "weather": sheet.weather or None,
        "region": sheet.region or None,
        "hex": sheet.hex or None,
        "doing": sheet.doing or None,
        "hexes": [picture.labels.of(key) for key in sorted(picture.tiles)] if picture else [],
        "creatures": [
            {
                "name": met.creature,
                "first": met.first.number,
                "last": met.last.number,
                "regions": list(met.regions),
            }
            for met in sheet.creatures
        ],
        "encounters": _dated(sheet.encounters),
        "places": [place._asdict() for place in sheet.places],
        "lairs": [{key: text for key, text in lair._asdict().items() if text} for lair in sheet.lairs],
        "facts": list(sheet.facts),
        "knows": list(sheet.local_knowledge),
        "bait": list(sheet.bait),
        "captives": [{"name": held.creature, "count": held.number} for held in sheet.captives],
        "supplies": [supply._asdict() for supply in sheet.supplies],
        "lessons": [lesson._asdict() | {"day": lesson.day.number} for lesson in sheet.lessons],
        "raids": _dated(sheet.raids),
        "notes": _dated(sheet.notes),
        "reminders": _dated(sheet.reminders),
    }
