"""A clock drawn as segments."""

from rules.records.story import Topic
from tui.text.lines import Span, muted


def clock_spans(topic: Topic) -> list[Span]:
    """Return a topic's clock, such as ■■·· 2/4, or nothing if it has none."""
    if not topic.segments:
        return []
    role = "bad" if topic.is_full else "warn"
    count = Span(" full", role) if topic.is_full else Span(f" {topic.filled}/{topic.segments}")
    return [Span("■" * topic.filled, role), muted("·" * (topic.segments - topic.filled)), count]
