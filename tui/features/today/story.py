"""The panels of the story: prep notes and open topics, and what happened last."""

from collections.abc import Iterable
from datetime import timedelta
from heapq import nsmallest

from rules.base.links import links_in
from rules.base.record import Record
from rules.derived.order import entry_number
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.world import Note
from rules.story.deeds import Deed, join_ticks
from rules.story.links import text_of
from rules.story.selection import forage_searches, last_played
from rules.world.note_subjects import tag_of
from rules.world.notes import waiting_prep
from saves.local_time import time_since
from tui.features.search.wording import Searches
from tui.features.today.rows import Briefing, Item
from tui.text.chart import clock_spans
from tui.text.lines import Line, Span, muted
from tui.text.story import deed_cell, with_links

_LONGEST_EVENING = timedelta(hours=16)


def prep_items(briefing: Briefing) -> list[Item]:
    notes = filter(briefing.concerns, waiting_prep(briefing.world))
    return [Item(note, [Span("□", "key"), with_links(briefing.links, note.text, note)]) for note in notes]


def _recently_named(briefing: Briefing) -> dict[str, int]:
    """Return a rank, by tag, for what the prep notes and the latest deeds are about or link to."""
    records: list[Record] = [*waiting_prep(briefing.world), *(deed.record for deed in briefing.latest)]
    ranks: dict[str, int] = {}
    for record in records:
        targets = (briefing.links.target(link, record) for link in links_in(text_of(record)))
        for tag in (*getattr(record, "tags", ()), *(tag_of(each) for each in targets if each)):
            ranks.setdefault(tag, len(ranks))
    return ranks


def open_topics(briefing: Briefing) -> list[Topic]:
    return [topic for topic in briefing.world.all(Topic) if not (topic.closed or topic.retired)]


def _topic_cell(briefing: Briefing, topic: Topic) -> Line:
    if topic.segments:
        return [f"{topic.name} ", *clock_spans(topic)]
    return [topic.name, muted(f"  {topic.kind}" if topic.kind else "")]


def topic_items(briefing: Briefing) -> list[Item]:
    """Return the open topics: those with clocks, those that came up last, and then the newest."""
    topics = open_topics(briefing)
    ranks = _recently_named(briefing) if topics else {}
    shown = nsmallest(
        briefing.most_rows,
        topics,
        lambda topic: (not topic.segments, ranks.get(tag_of(topic), len(ranks)), -topic.id),
    )
    return [Item(topic, [muted("·"), _topic_cell(briefing, topic)]) for topic in shown]


def _deed_item(briefing: Briefing, deed: Deed) -> Item:
    world, subject = briefing.world, deed.record
    searches = forage_searches(world, subject) if isinstance(subject, Hunt) else []
    text = deed_cell(world, briefing.links, deed)
    if isinstance(subject, Note) and not subject.table:
        text.insert(0, Span("Note: ", "key"))
    lead = "·" if briefing.on_screen else world.almanac.short(deed.day)
    return Item(Searches(searches) if len(searches) > 1 else subject, [muted(lead), text])


def _with_ticks_joined(newest_first: Iterable[Deed]) -> list[Deed]:
    return join_ticks(list(newest_first)[::-1])[::-1]


def recent_story(briefing: Briefing) -> tuple[str, list[Item]]:
    """Return a heading and the latest deeds. Of an evening that is over, the notable ones come first."""
    heading, deeds = "Lately", briefing.latest
    if played := last_played(briefing.world, briefing.parties):
        span, own = played
        began = briefing.past.entry(entry_number(span.start))
        is_over = span.following is not None or time_since(began) > _LONGEST_EVENING
        heading = "Last time" if is_over else "This evening"
        heading += (
            f": {briefing.links.as_read(span.evening.title, span.evening)}" if span.evening.title else ""
        )
        first = sorted(join_ticks(own), key=lambda deed: not (is_over and deed.minor))[::-1][
            : briefing.most_rows
        ]
        earlier = _with_ticks_joined(deed for deed in deeds if deed not in own)[
            : briefing.most_rows - len(first)
        ]
        items = [_deed_item(briefing, deed) for deed in first]
        if earlier:
            items.append(Item(None, [muted("Earlier")]))
        return heading, items + [_deed_item(briefing, deed) for deed in earlier]
    return heading, [_deed_item(briefing, deed) for deed in _with_ticks_joined(deeds)[: briefing.most_rows]]
