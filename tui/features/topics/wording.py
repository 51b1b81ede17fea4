"""The list of topics, and a topic's page."""

from rules.base.text import name_order
from rules.calendar.repeats import repeat_text
from rules.play.upcoming import upcoming_events
from rules.records.story import Topic
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.links import Links
from rules.world.scheduled import Due, chance_note, clock_driver
from tui.text.chart import clock_spans
from tui.text.lines import Line, key_values, muted, section, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import history_lines, name_cell


def topic_listing(world: World) -> Listing:
    """Return the topics, the open ones first."""

    def cells(topic: Topic) -> list[Line]:
        return [
            name_cell(topic),
            topic.kind,
            muted("closed") if topic.closed else clock_spans(topic) or "open",
            links.as_read(topic.notes, topic),
        ]

    links = Links(world)
    topics = sorted(world.all(Topic), key=lambda each: (each.retired, each.closed, name_order(each.name)))
    empty = "No topics yet. A topic is a page for a person, faction, place or quest."
    return Listing(("Topic", "Kind", "State", "Notes"), topics, cells, empty)


def _clock_facts(world: World, topic: Topic) -> list[tuple[str, Line]]:
    if not topic.segments:
        return []
    driver = clock_driver(world, topic.id) if world is world.now else None
    ticks = repeat_text(driver.repeat) + chance_note(driver.move) if driver and driver.move else ""
    return [("Clock", clock_spans(topic)), ("Ticks", ticks)]


def _coming_lines(world: World, topic: Topic) -> list[Line]:
    """Return when a topic's clock fills, and the raids that are scheduled as its doing."""
    rows = []
    for day, text, subject in upcoming_events(world, 0, ()):
        is_its_clock = isinstance(subject, Topic) and subject.id == topic.id
        if is_its_clock or (isinstance(subject, Due) and subject.move.by.topic == topic.id):
            rows.append((world.almanac.short(day), world.render(text)))
    return section("Coming up", key_values(*rows))


def topic_lines(world: World, topic: Topic, past: Past | None) -> list[Line]:
    """Return a topic's detail page."""
    return [
        title(topic.name),
        *key_values(
            ("Kind", topic.kind),
            ("State", "closed" if topic.closed else "open"),
            *_clock_facts(world, topic),
        ),
        *(["", topic.notes] if topic.notes else []),
        *_coming_lines(world, topic),
        *pinned_lines(world, topic),
        *history_lines(world, past, topic),
    ]
