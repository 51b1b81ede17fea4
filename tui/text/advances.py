"""Text for the passing of days: who is behind, what an advance passed, and what happened nearby."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules.base.text import plural
from rules.play.nearby import deeds_passed
from rules.play.upcoming import passed_events
from rules.records.world import Party
from rules.state.campaign import World
from rules.story.deeds import Deed
from tui.text.lines import Line, key_values, muted
from tui.text.phrases import record_names

if TYPE_CHECKING:
    from rules.play.clock import Advanced

_MOST = 12  # deeds


def party_names(world: World, parties: Iterable[int]) -> str:
    return ", ".join(record_names(world, Party, parties))


def behind_text(world: World, day: int) -> str:
    """Return how far a day is behind the world's, or "" if it is not."""
    behind = world.now.day - day
    return f"{plural(behind, 'day')} behind" if behind > 0 else ""


def deed_lines(world: World, deeds: Sequence[Deed]) -> list[Line]:
    """Return a dated line for each deed, or for the latest if there are many."""
    lines = key_values(*((world.almanac.short(deed.day), world.render(deed.text)) for deed in deeds[-_MOST:]))
    return lines if len(deeds) <= _MOST else [muted(f"{len(deeds) - _MOST:,} earlier, and then:"), *lines]


def passed_nearby(world: World, *advances: "Advanced") -> list[Deed]:
    """Return what other parties did nearby in the days advanced over. Only a party that is behind has any."""
    deeds: list[Deed] = []
    for advanced in advances:
        if advanced.from_behind:
            parties, day = advanced.moved
            passed = deeds_passed(world, parties, day - advanced.days, day)
            told = set(deeds)
            deeds += [deed for deed in passed if deed not in told]
    return sorted(deeds, key=lambda deed: deed.day)


def deeds_json(world: World, deeds: Iterable[Deed]) -> list[dict[str, object]]:
    return [{"day": deed.day, "text": world.render(deed.text)} for deed in deeds]


def nearby_lines(world: World, deeds: Sequence[Deed]) -> list[Line]:
    return [f"Nearby, {world.almanac.short(deed.day)}: {world.render(deed.text)}" for deed in deeds]


def passed_texts(world: World, *advances: "Advanced") -> list[str]:
    """Return the festivals, new seasons, ends of penalties and rivals' misses in the days advanced over."""
    spans = dict.fromkeys((each.moved.day - each.days, each.moved.day) for each in advances)
    events = dict.fromkeys((each.day, each.text) for span in spans for each in passed_events(world, *span))
    return [world.render(text) for _, text in events]


def passed_lines(texts: list[str]) -> list[Line]:
    return [f"Meanwhile: {'; '.join(texts)}"] if texts else []


def passage_lines(world: World, *advances: "Advanced") -> list[Line]:
    """Return what the days advanced over held, and what other parties did nearby in them."""
    return [
        *passed_lines(passed_texts(world, *advances)),
        *nearby_lines(world, passed_nearby(world, *advances)),
    ]
