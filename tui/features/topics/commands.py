"""Commands for topics."""

from typing import Any

from rules.records.story import Topic
from rules.schedule.clocks import tick_clock
from rules.story import topics
from rules.story.topics import TopicRequest
from tui.cli.base import EARLIER_DAY, NOTES, RENAME, Json, Reply, Session, arg, command, fields_of, opt, reply
from tui.cli.dated import EDIT_DAY
from tui.cli.named import named_group
from tui.features.topics.wording import topic_lines, topic_listing

_KIND = opt("--kind", "WORD", "Any word, such as person, faction, place or quest.")
_CLOCK = (
    opt("--clock", "N", "The segments of its clock, from 2 to 20. 0 is no clock."),
    opt(
        "--repeat",
        "RULE",
        "The clock ticks by itself, such as weekly or “every 10 days”. “never” stops that.",
    ),
    opt("--chance", "CHANCE", "The chance that it ticks each time, such as 1/3."),
)


def topic_json(topic: Topic) -> Json:
    return fields_of(topic, "name kind notes retired segments filled") | {"open": not topic.closed}


topic = named_group(
    Topic, "People, factions, places and quests.", "Osk", topic_listing, topic_lines, lambda _: topic_json
)


@command("topic add Osk --kind person", arg("name"), _KIND, NOTES, *_CLOCK, EARLIER_DAY, under=topic)
def add_topic(session: Session, **fields: Any) -> Reply:
    """Add a topic. [[Its name]] in any text links to it."""
    done = session.ledger.do(topics.add_topic, TopicRequest(**fields))
    return reply(done, name=done.value.name)


@command(
    'topic edit Osk --name "Baron Osk"',
    arg("old", metavar="NAME"),
    RENAME,
    _KIND,
    NOTES,
    *_CLOCK,
    EDIT_DAY,
    under=topic,
)
def edit_topic(session: Session, old: str, **fields: Any) -> Reply:
    """Change or rename a topic. Links to it go on working."""
    return reply(session.ledger.do(topics.edit_topic, old, TopicRequest(**fields)))


@command("topic close Osk", arg("name"), EARLIER_DAY, under=topic)
def close_topic(session: Session, name: str, on: str | None) -> Reply:
    """Close a topic. It leaves Today and keeps its page."""
    return reply(session.ledger.do(topics.close_topic, name, True, on))


@command("topic reopen Osk", arg("name"), EARLIER_DAY, under=topic)
def reopen_topic(session: Session, name: str, on: str | None) -> Reply:
    """Open a closed topic again."""
    return reply(session.ledger.do(topics.close_topic, name, False, on))


@command(
    "topic tick Osk",
    arg("name"),
    opt("--by", "N", "How many segments. A negative number winds it back.", default=1),
    EARLIER_DAY,
    under=topic,
)
def tick(session: Session, name: str, by: int, on: str | None) -> Reply:
    """Tick a topic's clock."""
    done = session.ledger.do(tick_clock, name, by, on)
    now = session.ledger.campaign.require(Topic, done.value.topic)
    return reply(done, id=done.value.id, filled=now.filled, segments=now.segments)
