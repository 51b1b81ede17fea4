"""The Topics page and its actions."""

from rules.base.refusal import Refusal
from rules.records.story import Topic
from rules.state.campaign import World
from rules.story.topics import close_topic
from tui.features.topics.forms import topic_form
from tui.features.topics.wording import topic_lines, topic_listing
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing
from tui.text.story import MissingTopic


class TopicsPage(ListPage):
    name = "Topics"
    section = Section.JOURNAL
    add_action = "add-topic"
    hints = "add edit note close-topic search import"
    sheet_kind = "topics"
    words = "people npcs factions places quests threads wiki"

    def listing(self, world: World) -> Listing:
        return topic_listing(world)


def _close(ui: UiState) -> None:
    topic = ui.subject
    if not isinstance(topic, Topic):
        raise Refusal("Only a topic can be closed. Move to one first.")
    ui.do(close_topic, topic.name, not topic.closed)


def _make(ui: UiState, missing: MissingTopic) -> None:
    ui.require_today()
    topic_form(ui, name=missing.name)


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.JOURNAL,
            16,
            "add-topic",
            "Add topic: a person, faction, place or quest",
            topic_form,
            words="new create npc villain thread",
        ),
        Action(
            HelpSection.JOURNAL,
            17,
            "close-topic",
            "Close or reopen a topic: only open ones are on Today",
            _close,
            label="close",
            on=(Topic,),
            words="resolve finish done",
        ),
    ],
    pages=[TopicsPage],
    kinds=[
        Kind(Topic, topic_lines, topic_form, retire_named, history=True),
        Kind(
            MissingTopic,
            lambda campaign, missing, past: [
                f"Nothing is called {missing.name} yet. Enter makes it a topic."
            ],
            go_to=_make,
            heading="A link to nothing",
        ),
    ],
)
