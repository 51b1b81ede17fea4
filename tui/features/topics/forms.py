"""The form for a topic."""

from rules.records.story import Topic
from rules.story import topics
from rules.story.topics import TopicRequest
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState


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
