"""Commands for topics."""

from typing import Any

from rules.records.story import Topic
from rules.story import topics
from rules.story.topics import TopicRequest
from tui.cli.base import LATE, NOTES, RENAME, Json, Reply, Session, arg, command, fields_of, opt, reply
from tui.cli.dated import EDIT_DAY
from tui.cli.named import named_group
from tui.features.topics.wording import topic_lines, topic_listing

_KIND = opt("--kind", "WORD", "Any word, such as person, faction, place or quest.")


def topic_json(topic: Topic) -> Json:
    return fields_of(topic, "name kind notes retired") | {"open": not topic.closed}


topic = named_group(
    Topic, "People, factions, places and quests.", "Osk", topic_listing, topic_lines, lambda _: topic_json
)


@command("topic add Osk --kind person", arg("name"), _KIND, NOTES, LATE, under=topic)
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
    EDIT_DAY,
    under=topic,
)
def edit_topic(session: Session, old: str, **fields: Any) -> Reply:
    """Change or rename a topic. Links to it go on working."""
    return reply(session.ledger.do(topics.edit_topic, old, TopicRequest(**fields)))


@command("topic close Osk", arg("name"), LATE, under=topic)
def close_topic(session: Session, name: str, on: str | None) -> Reply:
    """Close a topic. It leaves Today and keeps its page."""
    return reply(session.ledger.do(topics.close_topic, name, True, on))


@command("topic reopen Osk", arg("name"), LATE, under=topic)
def reopen_topic(session: Session, name: str, on: str | None) -> Reply:
    """Open a closed topic again."""
    return reply(session.ledger.do(topics.close_topic, name, False, on))
