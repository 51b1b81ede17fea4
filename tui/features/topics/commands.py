"""Commands for topics."""

from rules.records.story import Topic
from rules.schedule.clocks import tick_clock
from rules.state.campaign import World
from rules.story import topics
from rules.story.topics import TopicRequest
from tui.cli.base import Answer, Reply, Session, reply
from tui.cli.json_output import Json, fields_of
from tui.cli.named import named_commands
from tui.cli.options import EARLIER_DAY, EDIT_DAY, NOTES, RENAME, arg, opt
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


def topic_json(world: World, topic: Topic) -> Json:
    return fields_of(topic, "name kind notes retired segments filled") | {"open": not topic.closed}


topic = named_commands(
    Topic, "People, factions, places and quests.", "Osk", topic_listing, topic_lines, topic_json
)


@topic.subcommand("topic add Osk --kind person", arg("name"), _KIND, NOTES, *_CLOCK, EARLIER_DAY)
def add_topic(session: Session, request: TopicRequest) -> Answer:
    """Add a topic. [[Its name]] in any text links to it."""
    return session.ledger.do(topics.add_topic, request)


@topic.subcommand(
    'topic edit Osk --name "Baron Osk"', arg("old", metavar="NAME"), RENAME, _KIND, NOTES, *_CLOCK, EDIT_DAY
)
def edit_topic(session: Session, old: str, request: TopicRequest) -> Answer:
    """Change or rename a topic. Links to it go on working."""
    return session.ledger.do(topics.edit_topic, old, request)


@topic.subcommand("topic close Osk", arg("name"), EARLIER_DAY)
def close_topic(session: Session, name: str, on: str | None) -> Answer:
    """Close a topic. It leaves Today and keeps its page."""
    return session.ledger.do(topics.close_topic, name, True, on)


@topic.subcommand("topic reopen Osk", arg("name"), EARLIER_DAY)
def reopen_topic(session: Session, name: str, on: str | None) -> Answer:
    """Open a closed topic again."""
    return session.ledger.do(topics.close_topic, name, False, on)


@topic.subcommand(
    "topic tick Osk",
    arg("name"),
    opt("--by", "N", "How many segments. A negative number winds it back.", default=1),
    EARLIER_DAY,
)
def tick(session: Session, name: str, by: int, on: str | None) -> Reply:
    """Tick a topic's clock."""
    done = session.ledger.do(tick_clock, name, by, on)
    now = session.ledger.campaign.require(Topic, done.value.topic)
    return reply(done, id=done.value.id, filled=now.filled, segments=now.segments)
