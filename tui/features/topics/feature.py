"""The Topics page and its actions."""

from rules.records.story import Topic
from rules.state.campaign import World
from rules.story import topics
from rules.story.topics import TopicRequest
from tui.features.topics.wording import topic_lines, topic_listing
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing
from tui.text.story import MissingTopic


def topic_form(ui: UiState, old: Topic | None = None, name: str = "") -> None:
    """Open the form for a new topic, which needs only a name, or for an old one."""

    def submit(values: Values) -> None:
        request = values.changes(old).request(TopicRequest)
        if old:
            ui.do(topics.edit_topic, ui.ledger.campaign.require(Topic, old.id).name, request)
        else:
            ui.do(topics.add_topic, request)

    topic = old or Topic(id=0, name=name)
    fields = [
        Field("name", "Name", topic.name, hint="[[Its name]] in any text links to it."),
        Field(
            "kind", "Kind", topic.kind, blank="none", hint="Such as person, faction or quest.", extra=not old
        ),
        Field("notes", "Notes", topic.notes, "note", hint="For you alone.", extra=not old),
    ]
    ui.ask(Form("Edit topic" if old else "Add topic", fields, submit, about=[old]))


class TopicsPage(ListPage):
    name = "Topics"
    section = Section.JOURNAL
    add_action = "add-topic"
    hints = "add edit note dismiss search import"
    sheet_kind = "topics"
    words = "people npcs factions places quests threads wiki"

    def listing(self, world: World) -> Listing:
        return topic_listing(world)


def _make(ui: UiState, missing: MissingTopic) -> None:
    ui.require_today()
    topic_form(ui, name=missing.name)


FEATURE = Feature(
    actions=[
        Action(
            "add-topic",
            "Add topic: a person, faction, place or quest",
            topic_form,
            words="new create npc villain thread",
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
