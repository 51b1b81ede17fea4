"""The list of topics, and a topic's page."""

from rules.base.text import name_order
from rules.records.story import Topic
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.text.lines import Line, facts, muted, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import history_lines, name_cell


def topic_listing(campaign: Campaign) -> Listing:
    """Return the topics, the open ones first."""

    def cells(topic: Topic) -> list[Line]:
        return [name_cell(topic), topic.kind, muted("closed") if topic.closed else "open", topic.notes]

    topics = sorted(campaign.all(Topic), key=lambda each: (each.retired, each.closed, name_order(each.name)))
    empty = "No topics yet. A topic is a page for a person, faction, place or quest."
    return Listing(("Topic", "Kind", "State", "Notes"), topics, cells, empty)


def topic_lines(campaign: Campaign, topic: Topic, past: Past | None) -> list[Line]:
    return [
        title(topic.name),
        *facts(("Kind", topic.kind), ("State", "closed" if topic.closed else "open")),
        *(["", topic.notes] if topic.notes else []),
        *pinned_lines(campaign, topic),
        *history_lines(campaign, past, topic),
    ]
